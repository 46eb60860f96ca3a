"""Write a moving figure in Vega-Lite 5, the version that JupyterLab draws.

Each control is a parameter, and `now` is the row of the states that they pick. Tables are stored
as CSV, which takes a tenth of the room that JSON does in a notebook.
"""

import ast
import json
from typing import Any

import pandas as pd

from islr6._core.inputs import check_complete
from islr6.plots.panels import Axis, Control, Formula, Mark, Panel
from islr6.plots.theme import INK

FUNCTIONS = {"abs", "sqrt", "sin", "cos"}
ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
RELATIONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
GAP = 7  # pixels from a point to its label
PANEL_WIDTH, PANEL_HEIGHT = 280, 270
HALO = {"stroke": "white", "strokeWidth": 4, "strokeJoin": "round"}  # parts a label from lines
THEME = {
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "title": {"anchor": "start", "color": INK, "fontSize": 14, "frame": "group"},
    "axis": {
        "domainColor": "#CCCCCC",
        "gridColor": "#EBEBEB",
        "ticks": False,
        "tickCount": 4,
        "labelColor": INK,
        "labelFontSize": 12,
        "labelPadding": 5,
        "labelFlush": False,
        "titleColor": INK,
        "titleFontSize": 13,
        "titleFontWeight": "normal",
    },
}


def chart(
    columns: list[list[Panel]], states: pd.DataFrame, controls: list[Control], alt: str
) -> dict:
    """The whole specification. `states` has a row per setting, the last control fastest."""
    writer = _Writer(states, controls)
    stacks = [{"vconcat": [writer.panel(p, len(stack)) for p in stack]} for stack in columns]
    # Vega-Lite drops a table that no mark draws, so an empty layer holds on to the states.
    keeper = {"data": writer.stored(states[sorted(writer.used)], "states"), "mark": "point"}
    stacks[0]["vconcat"][0]["layer"].append(keeper | {"transform": [{"filter": "false"}]})

    row = "0"
    for control in controls:
        row = f"({row}) * {len(control.values)} + place_{control.name}"
    now = [
        {"name": "now", "expr": f"data('states')[{row}]"},
        {"name": "readout", "expr": "now.readout"},
    ]
    lines = 1 + int(states["readout"].str.count("\n").max())
    # Blank lines keep the room of the longest readout, so that the controls never shift.
    padded = (
        f"slice(split(readout + {json.dumps(lines * (chr(10) + chr(160)))}, '\\n'), 0, {lines})"
    )
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "description": " ".join(alt.split()),
        "usermeta": {"embedOptions": {"actions": False, "renderer": "svg"}},
        "background": "white",
        "config": THEME,
        "title": {"text": {"expr": padded}, "fontWeight": "normal", "fontSize": 13, "offset": 14},
        "params": [*(param for control in controls for param in _params(control)), *now],
        "hconcat": stacks,
        "datasets": writer.tables,
    }


def _params(control: Control) -> list[dict]:
    """The control itself, and the place of its setting among its values."""
    name = f"set_{control.name}"
    if control.values.dtype.kind in "fiu":
        values = [_number(value) for value in control.values.to_numpy().round(12)]
        step = _number((values[-1] - values[0]) / (len(values) - 1))
        last = round(values[0] + step * (len(values) - 1), 12)  # or a rounded step could miss it
        bind = {"input": "range", "min": values[0], "max": last, "step": step}
        place = f"round(({name} - ({values[0]})) / {step})"
        start: Any = values[control.start]
    else:
        words = [str(value) for value in control.values]
        bind = {"input": "radio", "options": words}
        place, start = f"indexof({json.dumps(words)}, {name})", words[control.start]
    return [
        {"name": name, "value": start, "bind": bind | {"name": f"{control.label} "}},
        {"name": f"place_{control.name}", "expr": place},
    ]


class _Writer:
    """Writes panels, and gathers the tables and the columns of the states that they use."""

    def __init__(self, states: pd.DataFrame, controls: list[Control]) -> None:
        self.states, self.controls = states, controls
        self.tables: dict[str, str] = {}
        self.used = {"readout"}

    def panel(self, panel: Panel, stacked: int) -> dict:
        height = max(PANEL_HEIGHT // stacked, 15 * len(panel.y.ticks or {}))
        layers = []
        for mark in panel.marks:
            layer = self.layer(mark)
            halo = layer | {"mark": layer["mark"] | HALO}
            layers += [halo, layer] if mark.kind == "label" else [layer]
        return {
            "title": panel.title,
            "width": PANEL_WIDTH,
            "height": PANEL_WIDTH if panel.square else height,
            "encoding": {"x": _position("x", panel.x), "y": _position("y", panel.y)},
            "layer": layers,
        }

    def layer(self, mark: Mark) -> dict:
        own: set[str] = set()
        formulas = {role: self.expression(f, mark.data, own) for role, f in mark.formulas.items()}
        followed = mark.followed(self.controls)
        table = mark.data[sorted(own)].assign(
            **{f"_{c.name}": c.places(mark.data) for c in followed}
        )
        filters = [f"toNumber(datum._{c.name}) == place_{c.name}" for c in followed]
        filters += [formulas.pop("where")] if "where" in formulas else []
        transform: list[dict] = [{"filter": test} for test in filters]
        transform += [{"calculate": f, "as": f"__{role}"} for role, f in formulas.items()]
        channels = {"x2": "x2", "y2": "y2", "by": "detail"}
        encoding: dict = {channels[r]: {"field": f"__{r}"} for r in formulas if r in channels}
        if mark.kind in ("line", "region"):
            encoding["order"] = {"value": None}  # as given, and not from left to right
        return {
            "data": self.stored(table) if table.shape[1] else {"values": [{}]},
            "transform": transform,
            "mark": _look(mark) | {"aria": False},
            "encoding": encoding,
        }

    def expression(self, formula: Formula, data: pd.DataFrame, own: set[str]) -> str:
        """A formula in Vega's language. The columns of `data` that it reads are added to `own`."""
        if not isinstance(formula, str):
            return str(_number(formula))

        def written(node: ast.expr) -> str:
            match node:
                case ast.Constant(int() | float() as value):
                    return str(value)
                case ast.Name(name) if name in data:
                    own.add(name)
                    return _read("datum", data[name])
                case ast.Name(name) if name in self.states:
                    self.used.add(name)
                    return _read("now", self.states[name])
                case ast.Call(ast.Name(name), [inner]) if name in FUNCTIONS:
                    return f"{name}({written(inner)})"
                case ast.UnaryOp(ast.USub(), inner):
                    return f"(-{written(inner)})"
                case ast.BinOp(left, ast.Pow(), right):
                    return f"pow({written(left)}, {written(right)})"
                case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                    return f"({written(left)} {ARITHMETIC[type(op)]} {written(right)})"
                case ast.Compare(left, [relation], [right]) if type(relation) in RELATIONS:
                    return f"({written(left)} {RELATIONS[type(relation)]} {written(right)})"
            raise ValueError(
                f"Cannot draw {ast.unparse(node)!r} in the formula {formula!r}. Use arithmetic, "
                f"one comparison, {sorted(FUNCTIONS)} and the columns of the data or the states."
            )

        return written(ast.parse(formula, mode="eval").body)

    def stored(self, table: pd.DataFrame, name: str | None = None) -> dict:
        """A reference to `table`, which is kept once however many marks draw it."""
        numbers = table.select_dtypes(["number", "bool"]).astype(float)
        check_complete(numbers, "A table of the figure")
        text = table.assign(**{c: _rounded(numbers[c]) for c in numbers}).to_csv(
            index=False, lineterminator="\n"
        )
        known = {stored: key for key, stored in self.tables.items()}
        name = name or known.get(text, f"table_{len(self.tables)}")
        self.tables[name] = text
        return {"name": name, "format": {"type": "csv"}}


def _read(row: str, column: pd.Series) -> str:
    """CSV arrives as text, which + would join and not add."""
    value = f"{row}[{json.dumps(column.name)}]"
    return f"toNumber({value})" if column.dtype.kind in "fiub" else value


def _position(letter: str, axis: Axis) -> dict:
    scale: dict = {"domain": [_number(axis.low), _number(axis.high)], "nice": False}
    scale |= {"type": "log"} if axis.log else {"zero": False}
    guide: dict = {"title": axis.title or None, "format": ",~g" if axis.log else ",~r"}
    if axis.ticks:
        places, labels = [_number(place) for place in axis.ticks], list(axis.ticks.values())
        text = f"{json.dumps(labels)}[indexof({places}, datum.value)]"
        guide |= {"values": places, "labelExpr": text, "labelOverlap": False}
        guide["tickCount"] = len(places)
    return {"field": f"__{letter}", "type": "quantitative", "scale": scale, "axis": guide}


def _look(mark: Mark) -> dict:
    look = {"color": mark.colour, "opacity": mark.opacity, "clip": True}
    stroke = look | {"strokeWidth": mark.size, "strokeDash": [6, 5] if mark.broken else []}
    right, up = mark.side
    looks: dict[str, dict] = {
        "line": stroke | {"type": "line", "strokeJoin": "round"},
        "region": look | {"type": "line", "fill": mark.colour, "strokeWidth": 0},
        "segments": stroke | {"type": "rule"},
        "dots": look | {"type": "point", "size": mark.size**2, "filled": not mark.broken},
        "label": {
            "type": "text",
            "text": mark.text,
            "color": mark.colour,
            "fontSize": mark.size,
            "align": ["right", "center", "left"][right + 1],
            "baseline": ["top", "middle", "bottom"][up + 1],
            "dx": right * GAP,
            "dy": -up * GAP * 0.7,
        },
    }
    return looks[mark.kind]


def _number(value: float) -> float:
    """`value` without its rounding error, which differs from machine to machine."""
    return float(f"{value:.9g}") + 0.0


def _rounded(column: pd.Series) -> list[str]:
    """Four significant digits, finer than a pixel. What is only rounding error becomes 0."""
    noise = 1e-10 * column.abs().max()
    return [f"{float(f'{_number(v):.4g}'):.10g}" if abs(v) > noise else "0" for v in column]
