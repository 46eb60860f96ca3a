"""What a moving figure is made of, apart from how it is drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from islr6.plots.theme import BLUE, INK

Formula = str | float
SIDES = {"left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}


@dataclass(frozen=True)
class Axis:
    """An axis that stays still while the marks move. `ticks` maps places to their labels."""

    title: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None

    @staticmethod
    def of_names(names: Iterable) -> "Axis":
        """An upright axis with the first name at 0, on top, the second at 1, and so on."""
        ticks: dict[float, str] = dict(enumerate(map(str, names)))
        return Axis("", len(ticks) - 0.4, -0.6, ticks=ticks)


@dataclass(frozen=True)
class Control:
    """A slider or a set of buttons. `start` is a place among the `values`."""

    name: str
    label: str
    values: pd.Index
    start: int

    @staticmethod
    def of(values: pd.Index, label: str, start: Any) -> "Control":
        name = str(values.name)
        if values.dtype.kind not in "fiu":
            if start not in values:
                raise ValueError(f"{name} cannot start at {start!r}. Choose from {list(values)}.")
            return Control(name, label, values, list(values).index(start))
        values = values.sort_values()
        steps = np.diff(values)
        if len(values) < 2 or not np.allclose(steps, steps[0], atol=0):
            raise ValueError(
                f"The slider for {name} needs two or more evenly spaced values. For a geometric "
                "grid, use its logarithm."
            )
        return Control(name, label, values, int(np.abs(values - start).argmin()))

    def places(self, rows: pd.DataFrame) -> np.ndarray:
        """The place among the values of each row's setting."""
        settings = rows.index.get_level_values(self.name)
        places = self.values.get_indexer(settings)
        if (places < 0).any():
            raise ValueError(
                f"A mark has rows for {self.name} = {settings[places < 0][0]}, and states has "
                "none. Index both by the same values."
            )
        return places


@dataclass(frozen=True)
class Mark:
    """One layer of a panel. `broken` makes a line dashed and a dot hollow."""

    kind: str
    data: pd.DataFrame
    formulas: dict[str, Formula]
    colour: str
    size: float
    opacity: float = 1
    broken: bool = False
    text: str = ""
    side: tuple[int, int] = (0, 0)

    def followed(self, controls: list[Control]) -> list[Control]:
        """The controls that choose among this mark's rows."""
        return [control for control in controls if control.name in self.data.index.names]


@dataclass(frozen=True)
class Panel:
    """A pair of axes and the marks on it, which are drawn in the order they were added.

    A mark draws the rows of its `data`, or just once if it has none. Where a level of the data's
    index has the name of a control, only the rows at that control's setting are drawn.

    A position is a number, a name or a formula, such as `"(y - beta)**2"`. A name is a column of
    `data`, or else of the figure's current state. A formula may use arithmetic, `abs`, `sqrt`,
    `sin` and `cos`. `where` is a comparison that picks the rows to draw. Sizes are in pixels.
    """

    title: str
    x: Axis
    y: Axis
    square: bool = False
    marks: list[Mark] = field(default_factory=list, init=False, repr=False)

    def line(
        self,
        x: Formula,
        y: Formula,
        data: pd.DataFrame,
        colour: str = BLUE,
        *,
        by: str | None = None,
        where: str | None = None,
        width: float = 2.2,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        """Join the rows in order, with a separate line for each value of the column `by`."""
        formulas = {"x": x, "y": y, "by": by, "where": where}
        self._add("line", data, formulas, colour, width, opacity, dashed)

    def region(self, x: Formula, y: Formula, data: pd.DataFrame, colour: str = BLUE) -> None:
        """Shade the shape that the rows outline."""
        self._add("region", data, {"x": x, "y": y}, colour, 0, 0.22)

    def segments(
        self,
        start: tuple[Formula, Formula],
        end: tuple[Formula, Formula],
        data: pd.DataFrame | None = None,
        colour: str = INK,
        *,
        where: str | None = None,
        width: float = 1.2,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        """A straight line for each row, from one (x, y) to another. A wide one is a bar."""
        formulas = {"x": start[0], "y": start[1], "x2": end[0], "y2": end[1], "where": where}
        self._add("segments", data, formulas, colour, width, opacity, dashed)

    def cursor(self, x: Formula) -> None:
        """An upright line through the whole panel."""
        self.segments((x, self.y.low), (x, self.y.high))

    def dots(
        self,
        x: Formula,
        y: Formula,
        data: pd.DataFrame | None = None,
        colour: str = BLUE,
        *,
        where: str | None = None,
        size: float = 10,
        opacity: float = 1,
        hollow: bool = False,
    ) -> None:
        """A dot for each row."""
        self._add("dots", data, {"x": x, "y": y, "where": where}, colour, size, opacity, hollow)

    def label(
        self,
        text: str,
        x: Formula,
        y: Formula,
        colour: str = INK,
        side: str = "right",
        *,
        where: str | None = None,
    ) -> None:
        """Words beside a point: `side` is left, right, above, below, or two, as in "above left"."""
        if not set(side.split()) <= set(SIDES):
            raise ValueError(f"side must be made of {list(SIDES)}, not {side!r}.")
        right, up = (sum(SIDES[word][i] for word in side.split()) for i in (0, 1))
        formulas = {"x": x, "y": y, "where": where}
        self._add("label", None, formulas, colour, 13, text=text, side=(right, up))

    def _add(
        self, kind: str, data: pd.DataFrame | None, formulas: dict, *look: Any, **words: Any
    ) -> None:
        given = {role: formula for role, formula in formulas.items() if formula is not None}
        rows = pd.DataFrame(index=[0]) if data is None else data.copy()
        self.marks.append(Mark(kind, rows, given, *look, **words))
