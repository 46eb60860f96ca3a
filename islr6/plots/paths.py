"""Plots against the tuning value: they work for any path."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from islr6 import selection_criteria
from islr6._core.inputs import check_choice
from islr6._core.tolerances import largest_first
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
MOST_MARKERS = 30  # with more points than this, markers and error bars run together


def coefficients(
    path: ModelPath, mark: Marks = None, ax: Axes | None = None, named: Sequence | None = None
) -> Axes:
    """The standardised coefficients along a path, with the six largest named.

    `mark` is the chosen tuning value, or a dictionary from labels to such values. With a mark,
    "largest" means at the first one. To give predictors the same colours in several figures,
    list up to seven of them in `named`.
    """
    ax, slopes, marks = axes(ax), path.standardised, _as_marks(mark)
    named = _largest(path, marks) if named is None else list(named)[: len(PALETTE)]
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
    mark_best: bool | Literal["lowest", "highest"] = True,
) -> Axes:
    """A score against the tuning value, or one curve per column, with each optimum ringed.

    The optimum is the lowest point, or the highest where the score's own name says that it is an
    R². A table's columns name its curves and not their score, so `ylabel` names that.
    `mark_best` can say outright which way is better, or be False for no rings.
    """
    check_choice(mark_best or False, "mark_best", (True, False, "lowest", "highest"))
    ax = axes(ax)
    is_table = isinstance(scores, pd.DataFrame)
    frame = scores if is_table else scores.to_frame(scores.name or ylabel or "")
    ylabel = str(frame.columns[0]) if ylabel is None and frame.shape[1] == 1 else ylabel
    lines, looks = {}, zip(cycle(PALETTE), cycle("os^Dv"), cycle(["-", "--", "-.", ":"]))
    for (name, score), (colour, marker, style) in zip(frame.items(), looks, strict=False):
        score = score.dropna()
        marker = marker if len(score) <= MOST_MARKERS else ""
        line, label = ax.plot(score, color=colour, marker=marker, ls=style)[0], literal(name)
        if mark_best:
            named = score.rename(f"{name} {ylabel}") if is_table else score
            best, is_alone = selection_criteria.optimum(named, mark_best), frame.shape[1] == 1
            ring = RED if is_alone else colour
            ax.plot(best, score[best], "o", ms=12, mfc="none", mec=ring, mew=1.6)
            label = f"Best at {best:.4g}" if is_alone else f"{label} (best at {best:.4g})"
        lines[label] = line
    if frame.shape[1] > 1:
        legend(ax, lines)
    elif mark_best:  # words alone, since a ring in the key looks like a second optimum
        ax.legend([Line2D([], [], ls="")], lines, handlelength=0, handletextpad=0, labelcolor=RED)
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
    plt.setp(panels[0], xlabel="")
    figure.suptitle(path.method, x=0.01, ha="left", weight="bold")
    return figure


def cv_curve(
    cv: CrossValidation, ax: Axes | None = None, units: str | None = None, whole: bool = False
) -> Axes:
    """Cross-validated MSE, one standard error each way, and the two usual choices.

    `units` are those of the MSE, for the axis label. Where the simplest models are so bad that
    they would hide the minimum, the curve leaves the top of the plot, unless `whole` is set.
    """
    ax, mse, se = axes(ax), cv.mse, cv.se
    if len(mse) <= MOST_MARKERS:
        ax.errorbar(mse.index, mse, se, fmt="o-", color=BLUE, ecolor=GREY, lw=1)
    else:
        ax.plot(mse, color=BLUE)
        ax.fill_between(mse.index, mse - se, mse + se, color=BLUE, alpha=0.13, lw=0)
    lowest, yardstick = mse[cv.best], se[cv.best]
    limit = ax.axhline(lowest + yardstick, color=INK, linewidth=0.7)
    ax.margins(y=0.05)
    if not whole and 0 < 8 * yardstick < mse.max() - lowest:
        ax.set_ylim(lowest - 1.5 * yardstick, lowest + 5 * yardstick)
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + 0.25 * (high - low))  # stored figures have these limits
    marks = {f"Minimum: {cv.best:.4g}": cv.best, f"One-SE rule: {cv.one_se:.4g}": cv.one_se}
    # The curve can pass through any corner of the panel, so the key stands beside it.
    legend(ax, _draw_marks(ax, marks, top=0.8) | {"Minimum + 1 SE": limit}, outside=True)
    ax.set(title=cv.path.method, ylabel="CV MSE" + (f" ({literal(units)})" if units else ""))
    _tuning_axis(ax, mse.index)
    return ax


def _largest(path: ModelPath, marks: Mapping[str, float]) -> list:
    sizes = path.standardised.abs()
    size = sizes.mean()
    if marks:  # predictors that tie here, as at zero, keep their order along the whole path
        nearest = np.abs(path.values - next(iter(marks.values()))).argmin()
        size = sizes.iloc[nearest, largest_first(size.to_numpy())]
    return size.index[largest_first(size.to_numpy())[:6]].tolist()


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
