"""Plots of finished models: one model's slopes, and several methods' errors."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from islr6.path import Model
from islr6.plots.paths import MOST_ROWS
from islr6.plots.theme import BLUE, GREY, INK, ORANGE, axes, literal, with_commas

if TYPE_CHECKING:
    from islr6.comparison import Comparison


def slopes(model: Model, ax: Axes | None = None) -> Axes:
    """One model's standardised coefficients that are not zero, largest first (40 at most)."""
    values = model.path.standardised.iloc[0][model.predictors]
    shown = f" (largest {MOST_ROWS} of {len(values)})" if len(values) > MOST_ROWS else ""
    values = values.sort_values(key=lambda v: -(v.abs() / v.abs().max()).round(12), kind="stable")
    values = values.iloc[:MOST_ROWS]
    ax, rows = axes(ax, height=1.2 + 0.22 * len(values)), range(len(values))
    ax.barh(rows, values, color=np.where(values > 0, BLUE, ORANGE).tolist())
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set_yticks(rows, [literal(name) for name in values.index])
    ax.set(title=model.path.method + shown, xlabel="Coefficient per SD of the predictor")
    ax.set_ylim(max(len(values), 1) - 0.4, -0.6)
    ax.grid(False, axis="y")
    with_commas(ax.xaxis)
    return ax


def comparison(
    result: "Comparison",
    reference: str | None = None,
    ax: Axes | None = None,
    units: str | None = None,
) -> Axes:
    """Each method's MSE less that of `reference` (by default the best), with one and two SEs."""
    reference = result.best if reference is None else reference
    table = result.table(reference)
    ax, rows = axes(ax, height=1.4 + 0.28 * len(table)), np.arange(len(table))
    gap, se = table["Difference"], table["SE of difference"]
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.hlines(rows, gap - se, gap + se, color=BLUE, linewidth=3, label="± 1 SE", zorder=3)
    ax.hlines(rows, gap - 2 * se, gap + 2 * se, color=GREY, linewidth=1.5, label="± 2 SE")
    ax.plot(gap, rows, "o", color=INK, markersize=6, zorder=4)
    ax.set_yticks(rows, [literal(name) for name in table.index])
    label = f"MSE minus that of {reference}" + (f" ({units})" if units else "")
    ax.set(title="Paired differences in held-out error", xlabel=literal(label))
    ax.set_ylim(len(table) - 0.4, -0.6)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    with_commas(ax.xaxis)
    return ax
