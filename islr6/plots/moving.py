"""Figures that move: the reader turns a knob, and several panels follow it.

A figure is described once and drawn twice. The site and JupyterLab draw it with Vega-Lite, which
needs no kernel, because everything is computed beforehand. GitHub, paper and exported pages get a
still picture of the starting position from matplotlib, which says how to make it move.
"""

import re
from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from islr6 import show
from islr6.plots import vega_lite
from islr6.plots.panels import Axis, Control, Mark, Panel
from islr6.plots.theme import WIDTH, literal, with_commas

__all__ = ["Axis", "Panel", "figure"]

POINTS_PER_PIXEL = 0.72
CHARACTERS_PER_LINE = 96
HOW_TO_MOVE = "This is a still. To move it, run the notebook in JupyterLab, or open the website."


def figure(
    panels: Sequence[Panel | Sequence[Panel]],
    states: pd.DataFrame,
    *,
    controls: Mapping[str, str],
    start: Mapping[str, Any],
    readout: str,
    alt: str,
) -> None:
    """Show panels that follow the reader's controls.

    Args:
        panels: The figure's columns, from left to right. A list within it is a stack of panels.
        states: A row for every setting of the controls, which are the levels of its index. A level
            of evenly spaced numbers becomes a slider, and a level of words a set of buttons.
        controls: The label of each level.
        start: Where each control starts. A slider starts at its nearest value.
        readout: A sentence or two above the panels, filled from the current row of `states` as
            `str.format` would.
        alt: What the figure shows, for readers who cannot see it.

    For example, to move the slope of a line::

        states = pd.DataFrame(index=pd.Index([0, 0.5, 1], name="slope"))
        panel = moving.Panel("A line", moving.Axis("x", 0, 1), moving.Axis("y", 0, 1))
        panel.line("x", "slope * x", pd.DataFrame({"x": [0, 1]}))
        moving.figure(
            [panel],
            states,
            controls={"slope": "Slope"},
            start={"slope": 0.5},
            readout="The slope is {slope}.",
            alt="A line through the origin.",
        )
    """
    if not set(controls) == set(start) == set(states.index.names):
        raise ValueError(
            f"controls and start must each name the levels of the index of states, which are "
            f"{list(states.index.names)}. They name {list(controls)} and {list(start)}."
        )
    knobs = [
        Control.of(states.index.unique(name), controls[name], start[name]) for name in controls
    ]
    rows = _in_order(states, knobs)
    rows["readout"] = [_filled(readout, row) for row in rows.to_dict("records")]
    columns = [[column] if isinstance(column, Panel) else list(column) for column in panels]

    first = np.ravel_multi_index([k.start for k in knobs], [len(k.values) for k in knobs])
    chart = vega_lite.chart(columns, rows, knobs, alt)
    _draw_still(columns, rows.to_dict("records")[first], knobs)
    show.figure(alt, chart=chart)


def _in_order(states: pd.DataFrame, knobs: list[Control]) -> pd.DataFrame:
    """The states as plain rows, with the last control changing fastest."""
    settings = pd.MultiIndex.from_product([knob.values for knob in knobs])
    if len(states) != len(settings) or states.index.has_duplicates:
        raise ValueError(
            f"states needs one row for each of the {len(settings)} settings of the controls, and "
            f"it has {len(states)} rows for {states.index.nunique()} of them."
        )
    return settings.to_frame(index=False).merge(states.reset_index(), how="left")


def _filled(readout: str, row: dict) -> str:
    # Without its rounding error, a value such as 0.125 is written alike on every machine.
    clean = {k: float(f"{v:.9g}") if isinstance(v, float) else v for k, v in row.items()}
    text = re.sub(r"(?<=\s)-(?=\d)", "−", " ".join(readout.format_map(clean).split()))
    return fill(text, CHARACTERS_PER_LINE)


def _draw_still(columns: list[list[Panel]], state: dict, knobs: list[Control]) -> None:
    stacked = max(map(len, columns)) > 1
    still = plt.figure(figsize=(WIDTH, 5.2 if stacked else 4.6))
    still.set_layout_engine("constrained", rect=(0, 0.06, 1, 0.94))
    # As a bare artist the notice stays out of the figure's record, which is about the data.
    still.add_artist(Text(0.01, 0.02, HOW_TO_MOVE, size=9.5, style="italic"))
    still.suptitle(literal(state["readout"]), x=0.01, ha="left", fontsize=9.5)
    grid = still.add_gridspec(1, len(columns))
    for place, column in enumerate(columns):
        stack = grid[place].subgridspec(len(column), 1)
        for row, panel in enumerate(column):
            ax = still.add_subplot(stack[row])
            for mark in panel.marks:
                _draw_mark(ax, mark, _visible(mark, state, knobs))
            _draw_frame(ax, panel)


def _visible(mark: Mark, state: dict, knobs: list[Control]) -> pd.DataFrame:
    """A mark's rows at one setting, with a column for each of its formulas."""
    rows = mark.data
    for knob in mark.followed(knobs):
        rows = rows[knob.places(rows) == knob.start]
    rows = rows.reset_index(drop=True)
    known = state | dict(rows.items())
    values = {
        role: pd.eval(str(formula), engine="python", resolvers=[known])
        for role, formula in mark.formulas.items()
    }
    shown = pd.DataFrame({"where": True, "by": 0} | values, rows.index)
    return shown[shown["where"].astype(bool)]


def _draw_mark(ax: Axes, mark: Mark, rows: pd.DataFrame) -> None:
    size = mark.size * POINTS_PER_PIXEL
    look: dict = {"color": mark.colour, "alpha": mark.opacity, "zorder": 2}
    stroke: dict = look | {"lw": size, "ls": (0, (3, 2.5)) if mark.broken else "-"}
    if mark.kind == "line":
        for _, line in rows.groupby("by", sort=False):
            ax.plot(line["x"], line["y"], **stroke)
    elif mark.kind == "region":
        ax.fill(rows["x"], rows["y"], linewidth=0, **look)
    elif mark.kind == "segments":
        ax.plot(rows[["x", "x2"]].T, rows[["y", "y2"]].T, solid_capstyle="butt", **stroke)
    elif mark.kind == "dots":
        ring: dict = {"mfc": "none", "mew": 1.3} if mark.broken else {"mew": 0}
        ax.plot(rows["x"], rows["y"], "o", markersize=size, **look, **ring)
    else:
        right, up = mark.side
        place: dict = {
            "xytext": (right * vega_lite.GAP * POINTS_PER_PIXEL, up * vega_lite.GAP * 0.5),
            "textcoords": "offset points",
            "ha": ["right", "center", "left"][right + 1],
            "va": ["top", "center", "bottom"][up + 1],
            "path_effects": [withStroke(linewidth=3, foreground="white")],
        }
        for row in rows.itertuples():
            ax.annotate(literal(mark.text), (row.x, row.y), size=size, **place, **look)


def _draw_frame(ax: Axes, panel: Panel) -> None:
    ax.set_title(literal(panel.title))
    for letter, axis, drawn in [("x", panel.x, ax.xaxis), ("y", panel.y, ax.yaxis)]:
        ax.set(**{f"{letter}scale": "log" if axis.log else "linear"})
        ax.set(**{f"{letter}label": literal(axis.title), f"{letter}lim": (axis.low, axis.high)})
        if axis.ticks:
            drawn.set_ticks(list(axis.ticks), [literal(name) for name in axis.ticks.values()])
            drawn.set_ticks([], minor=True)
        else:
            with_commas(drawn)
    if panel.square:
        ax.set_box_aspect(1)
