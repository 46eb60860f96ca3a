"""Plots of finished models: their slopes, and several methods' errors."""

from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from islr6._core.tolerances import largest_first
from islr6.path import Model
from islr6.plots.paths import MOST_ROWS
from islr6.plots.theme import BLUE, GREY, INK, ORANGE, PALETTE, axes, legend, literal, with_commas

if TYPE_CHECKING:
    from islr6.comparison import Comparison


def slopes(model: Model | Mapping[str, Model], ax: Axes | None = None) -> Axes:
    """One model's standardised coefficients that are not zero, largest first (40 at most).

    A dictionary of named models is drawn side by side, in the order of the predictors.
    """
    models = {model.path.method: model} if isinstance(model, Model) else model
    values = pd.concat({name: m.standardised for name, m in models.items()}, axis=1)
    values = values.fillna(0)
    size = values.abs().max(axis=1).loc[lambda largest: largest > 0]
    shown = f" (largest {MOST_ROWS} of {len(size)})" if len(size) > MOST_ROWS else ""
    top = size.index[largest_first(size.to_numpy())[:MOST_ROWS]]
    values = values.loc[top if isinstance(model, Model) else values.index.isin(top)]

    ax, rows = axes(ax, height=1.2 + 0.22 * max(values.shape)), np.arange(len(values))
    if isinstance(model, Model):
        bars = values.iloc[:, 0]
        ax.barh(rows, bars, color=np.where(bars > 0, BLUE, ORANGE).tolist())
    else:
        height, keys = 0.8 / len(models), {}
        for i, (name, colour) in enumerate(zip(models, cycle(PALETTE))):
            ax.barh(rows - 0.4 + (i + 0.5) * height, values[name], height, color=colour, lw=0)
            keys[literal(name)] = Patch(color=colour)
        legend(ax, keys, outside=True)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set_yticks(rows, [literal(name) for name in values.index])
    title = model.path.method if isinstance(model, Model) else "Slopes"
    ax.set(title=title + shown, xlabel="Coefficient per SD of the predictor")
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
