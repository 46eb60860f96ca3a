"""Plots against the tuning value: they work for any path."""

from collections.abc import Mapping
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from islr6 import selection_criteria
from islr6.path import ModelPath
from islr6.plots.theme import (
    BLUE,
    GREY,
    INK,
    PALETTE,
    RED,
    WIDTH,
    axes,
    legend,
    literal,
    with_commas,
)
from islr6.validation import CrossValidation

Marks = float | Mapping[str, float] | None

AXIS_LABELS = {
    "size": "Number of predictors",
    "components": "Number of components",
    "lambda": "Penalty λ",
}
MOST_ROWS = 40


def coefficients(path: ModelPath, mark: Marks = None, ax: Axes | None = None) -> Axes:
    """The standardised coefficients along a path, with the six largest named.

    `mark` is the chosen tuning value, or a dictionary from labels to such values. With a mark,
    "largest" means at the first one.
    """
    ax, slopes, marks = axes(ax), path.standardised, _as_marks(mark)
    size = slopes.abs().mean()
    if marks:
        nearest = np.abs(path.values - next(iter(marks.values()))).argmin()
        size = slopes.iloc[nearest].abs() + 1e-6 * size
    named = size.index[np.argsort(-(size / (size.max() or 1)).round(12), kind="stable")[:6]]
    others = ax.plot(slopes.index, slopes.drop(columns=named), color=GREY, linewidth=0.9)
    lines = {
        literal(name): ax.plot(slopes[name], color=colour)[0]
        for name, colour in zip(named, PALETTE, strict=False)
    }
    if others:
        lines[f"{len(others)} more"] = others[0]
    legend(ax, lines | _draw_marks(ax, marks), outside=True)
    ax.set(title=path.method, ylabel="Coefficient per SD of the predictor")
    _tuning_axis(ax, path.index)
    return ax


def membership(path: ModelPath, mark: Marks = None, ax: Axes | None = None) -> Axes:
    """Which predictors are in each model, those that stay longest on top (40 at most)."""
    selected = path.selected
    order = np.argsort(-selected.sum().to_numpy(), kind="stable")[:MOST_ROWS]
    ax = axes(ax, height=1.2 + 0.2 * len(order))
    models, rows = np.nonzero(selected.to_numpy()[:, order])
    ax.scatter(path.values[models], rows, s=min(50, 1000 / len(path)), marker="s", color=BLUE)
    ax.set_yticks(range(len(order)), [literal(name) for name in selected.columns[order]])
    shown = f" (first {len(order)} of {selected.shape[1]})" if selected.shape[1] > MOST_ROWS else ""
    ax.set(title=f"{path.method}: who is in{shown}", ylim=(len(order) - 0.4, -0.6))
    legend(ax, _draw_marks(ax, _as_marks(mark)), outside=True)
    _tuning_axis(ax, path.index)
    return ax


def curves(
    scores: pd.Series | pd.DataFrame,
    ylabel: str | None = None,
    ax: Axes | None = None,
    mark_best: bool = True,
) -> Axes:
    """A score against the tuning value, or one curve per column, with each optimum ringed.

    The optimum is the lowest point, or the highest where the score is an R².
    """
    ax = axes(ax)
    frame = scores.to_frame() if isinstance(scores, pd.Series) else scores
    ylabel = str(frame.columns[0]) if ylabel is None and frame.shape[1] == 1 else ylabel
    lines, looks = {}, zip(cycle(PALETTE), cycle("os^Dv"), cycle(["-", "--", "-.", ":"]))
    for (name, score), (colour, marker, style) in zip(frame.items(), looks, strict=False):
        score = score.dropna()
        line = ax.plot(score, color=colour, marker=marker if len(score) <= 30 else "", ls=style)[0]
        label = literal(name)
        if mark_best:
            best = selection_criteria.optimum(score.rename(ylabel))
            ring = RED if frame.shape[1] == 1 else colour
            circle = ax.plot(best, score[best], "o", ms=12, mfc="none", mec=ring, mew=1.6)[0]
            label += f" (best at {best:.4g})"
            if frame.shape[1] == 1:
                line, label = circle, f"Best at {best:.4g}"
        lines[label] = line
    if mark_best or frame.shape[1] > 1:
        legend(ax, lines)
    ax.set(ylabel=literal(ylabel or ""), ymargin=0.09)  # room for a ring at either end
    _tuning_axis(ax, frame.index)
    return ax


def criteria(path: ModelPath, first: int = 1) -> Figure:
    """Cp, AIC, BIC and adjusted R² along a path, a panel each.

    The `first` models are left out, since their large errors would flatten the rest, but never
    one that a criterion chooses.
    """
    scores = selection_criteria.criteria(path)
    chosen = [selection_criteria.optimum(score) for _, score in scores.items()]
    first = min(first, *path.index.get_indexer(chosen))
    figure, panels = plt.subplots(2, 2, figsize=(WIDTH, 5), sharex=True, layout="constrained")
    for ax, (_, score) in zip(panels.flat, scores.iloc[first:].items(), strict=True):
        curves(score, ax=ax)
    for ax in panels[0]:
        ax.set(xlabel="")
    figure.suptitle(path.method, x=0.01, ha="left", weight="bold")
    return figure


def cv_curve(cv: CrossValidation, ax: Axes | None = None, units: str | None = None) -> Axes:
    """Cross-validated MSE with bars of one standard error, and the two usual choices.

    `units` are those of the MSE, for the axis label.
    """
    ax = axes(ax)
    size = 4.5 if len(cv.mse) <= 30 else 3
    ax.errorbar(cv.mse.index, cv.mse, cv.se, fmt="o", ms=size, color=BLUE, ecolor=GREY, lw=1)
    ax.axhline(cv.mse[cv.best] + cv.se[cv.best], color=INK, linewidth=0.6)
    marks = {f"Minimum: {cv.best:.4g}": cv.best, f"One-SE rule: {cv.one_se:.4g}": cv.one_se}
    ax.margins(y=0.05)
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + 0.14 * (high - low))  # headroom for the legend
    lines = _draw_marks(ax, marks, top=0.86)
    ax.legend(lines.values(), lines, loc="upper center", ncols=2, borderaxespad=0, columnspacing=1)
    ax.set(title=cv.path.method, ylabel="CV MSE" + (f" ({literal(units)})" if units else ""))
    _tuning_axis(ax, cv.mse.index)
    return ax


def _as_marks(mark: Marks) -> Mapping[str, float]:
    if mark is None or isinstance(mark, Mapping):
        return mark or {}
    return {f"Chosen: {mark:.4g}": mark}


def _draw_marks(ax: Axes, marks: Mapping[str, float], top: float = 1) -> dict[str, Line2D]:
    looks = cycle([(INK, "--"), (RED, ":"), (INK, "-.")])
    return {
        literal(label): ax.axvline(value, ymax=top, color=colour, linestyle=style, linewidth=1.4)
        for (label, value), (colour, style) in zip(marks.items(), looks, strict=False)
    }


def _tuning_axis(ax: Axes, values: pd.Index) -> None:
    ax.set_xlabel(AXIS_LABELS.get(values.name, literal(values.name or "")))
    if values.name == "lambda" and values.min() > 0:
        ax.set_xscale("log")
    elif values.name == "lambda" and values.max() > 0:
        ax.set_xscale("symlog", linthresh=values[values > 0].min())
    elif values.dtype.kind in "iu":
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    with_commas(ax.yaxis)
