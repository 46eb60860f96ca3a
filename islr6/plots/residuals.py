"""The diagnostic figure: seven views of one model's residuals."""

import textwrap

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from scipy.special import ndtri

from islr6._core.inputs import Table
from islr6._core.tolerances import largest_first, tie_margin
from islr6.path import Model
from islr6.plots.theme import BLUE, GREEN, INK, ORANGE, RED, WIDTH, literal, with_commas
from islr6.residuals import Residuals

PANELS: list = [["fit", "residuals", "spread"], ["normal", "histogram", "leverage"], ["order"] * 3]
MARKS = [(RED, "D"), (ORANGE, "s"), (GREEN, "^")]


def diagnostics(
    model: Model, X: Table, y: Table, title: str | None = None, units: str | None = None
) -> Figure:
    """Seven panels on the residuals of `model`, which was fitted to X and y.

    Three rows are marked throughout: those with the largest Cook's distance or, where that is
    undefined, the largest residuals. A panel that needs least squares says so if the model is
    something else. `units` are those of the response.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> len(diagnostics(islr6.step(X, y), X, y, units="mpg").axes)
    7
    """
    residuals = Residuals.of(model, X, y)
    rows, n = residuals.table, len(residuals.values)
    fitted, raw = rows["Fitted"].to_numpy(), residuals.values
    has_scale = rows["Standardised"].notna().any()
    scaled = rows["Standardised"].to_numpy() if has_scale else raw
    suffix = ("\n" if len(units) > 8 else " ") + f"({literal(units)})" if units else ""
    fitted_label, raw_label = f"Fitted{suffix}", f"Residual{suffix}"
    scaled_label = "Standardised residual" if has_scale else raw_label
    marked = _largest(rows["Cook's distance" if has_scale else "Residual"].abs())

    figure = plt.figure(figsize=(WIDTH, 7.2), layout="constrained")
    panels = figure.subplot_mosaic(PANELS, height_ratios=[1, 1, 0.7])

    def scatter(panel: str, x: np.ndarray, y: np.ndarray, *labels: str) -> Axes:
        ax = panels[panel]
        size, alpha = np.clip(60 / n**0.5, 1.5, 4.5), np.clip(15 / n**0.5, 0.2, 0.8)
        ax.plot(x, y, "o", color=BLUE, ms=size, mew=0, alpha=alpha, rasterized=True)
        for row, (colour, marker) in zip(marked, MARKS, strict=False):
            ax.plot(x[row], y[row], marker, color=colour, ms=6, zorder=4)
        ax.set(title=labels[0], xlabel=labels[1], ylabel=labels[2])
        ax.margins(0.03 if panel == "order" else 0.07, 0.1)
        return ax

    observed = rows["Observed"].to_numpy()
    ax = scatter("fit", fitted, observed, "Observed and fitted", fitted_label, f"Observed{suffix}")
    ax.axline((fitted.mean(), fitted.mean()), slope=1, color=INK, lw=0.8)
    ax = scatter("residuals", fitted, raw, "Residuals and fitted", fitted_label, raw_label)
    _trend(ax, fitted, raw)
    root, root_label = np.sqrt(np.abs(scaled)), "√|Std. residual|" if has_scale else "√|Residual|"
    ax = scatter("spread", fitted, root, "Scale-location", fitted_label, root_label)
    _trend(ax, fitted, root)

    quantiles = _normal_quantiles(scaled)
    ax = scatter("normal", quantiles, scaled, "Normal Q-Q", "Normal quantile", scaled_label)
    low, high = np.nanquantile(scaled, [0.25, 0.75])
    ax.axline((0, (low + high) / 2), slope=(high - low) / (2 * ndtri(0.75)), color=INK, lw=0.8)
    panels["histogram"].hist(raw, "sturges", color=BLUE)
    panels["histogram"].set(title="Histogram", xlabel=raw_label, ylabel="Rows")
    if has_scale:
        leverage = rows["Leverage"].to_numpy()
        ax = scatter("leverage", leverage, scaled, "Leverage", "Leverage", scaled_label)
        ax.set_xlim(0, 1.08 * leverage.max())
        _cooks_contours(ax, n - residuals.spare)
    else:
        reason = "needs least squares" if residuals.basis is None else "the fit is perfect"
        ax = panels["leverage"]
        ax.text(0.5, 0.5, f"Leverage is left out:\n{reason}", ha="center", va="center")
        ax.set_axis_off()
    scatter("order", np.arange(1, n + 1), raw, "Residuals in row order", "Position", raw_label)

    for name, ax in panels.items():
        if name in ("residuals", "order") or (name == "leverage" and has_scale):
            ax.axhline(0, color=INK, lw=0.8)
        _ticks(ax, name)
    heading = literal(title or model.path.method)
    if has_scale and (exact := (rows["Leverage"] == 1).sum()):
        heading += f"\nThe standardised panels omit rows of leverage 1 ({exact:,} of {n:,})"
    figure.suptitle(heading, x=0.01, ha="left", weight="bold")
    _name_rows(figure, rows.index[marked], "Cook's distance" if has_scale else "residual")
    return figure


def _largest(sizes: pd.Series) -> np.ndarray:
    """The positions of the three largest, with ties within rounding going to the earlier row."""
    values = sizes.fillna(0).to_numpy()
    order = largest_first(values)[: len(MARKS)]
    return order[values[order] > tie_margin(values.max())]


def _normal_quantiles(values: np.ndarray) -> np.ndarray:
    """Where each value would lie in a normal sample, as R's `qqnorm` has it."""
    ranks = pd.Series(values).rank(method="first")
    offset = 3 / 8 if ranks.count() <= 10 else 1 / 2
    return ndtri((ranks.to_numpy() - offset) / (ranks.count() + 1 - 2 * offset))


def _trend(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    """A smooth curve through the points, if x has enough different values to carry one."""
    from statsmodels.nonparametric.smoothers_lowess import lowess

    x, y = x[np.isfinite(y)], y[np.isfinite(y)]
    counts = np.unique(x, return_counts=True)[1]
    if len(counts) >= 10 and counts.max() < len(x) / 3:
        ax.plot(*lowess(y, x, it=0, delta=np.ptp(x) / 100).T, color=INK, lw=1.2, ls="--")


def _cooks_contours(ax: Axes, coefficients: int) -> None:
    """Where Cook's distance, r²h / ((1 − h) × coefficients), is 0.5 and 1, if that is in view."""
    (low, high), h = ax.get_ylim(), np.linspace(0, min(ax.get_xlim()[1], 1), 101)[1:]
    drawn = []
    for distance, style in (0.5, ":"), (1, "--"):
        r = np.sqrt(distance * coefficients * (1 - h) / h)
        if r.min() < max(high, -low):
            ax.plot(h, r, h, -r, color=INK, lw=0.8, ls=style)
            drawn.append(str(distance))
    if drawn:
        ax.set_xlabel(f"Leverage\n(curves: Cook's {', '.join(drawn)})")
    ax.set_ylim(low, high)


def _ticks(ax: Axes, panel: str) -> None:
    """Few ticks, slanted if their labels are too long for a narrow panel."""
    is_wide, steps = panel == "order", [1, 2, 5, 10]
    ax.xaxis.set_major_locator(MaxNLocator(8 if is_wide else 4, steps=steps, integer=is_wide))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=steps, integer=panel == "histogram"))
    with_commas(ax.xaxis)
    with_commas(ax.yaxis)
    labels = ax.xaxis.get_major_formatter().format_ticks(list(ax.get_xticks()))
    if not is_wide and max(map(len, labels)) > 4:
        ax.tick_params("x", labelrotation=35)


def _name_rows(figure: Figure, labels: pd.Index, measure: str) -> None:
    if len(labels):
        marks = [Line2D([], [], color=c, marker=m, ms=6, ls="") for c, m in MARKS[: len(labels)]]
        names = [literal(textwrap.fill(str(label), 24, max_lines=2)) for label in labels]
        title = f"Rows with the largest {measure}"
        figure.legend(marks, names, loc="outside lower center", ncols=3, title=title)
