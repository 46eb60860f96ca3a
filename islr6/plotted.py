"""A small record of what a matplotlib figure plots, which does not depend on its pixels.

The record maps a part, such as "panel 1 lines", to one line of text. Words are kept as they are.
Numbers are reduced to their count and a weighted sum, written as `count:sum±tolerance`.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

KEY = "islr6/plotted"  # in an output's metadata
# A point may move by this share of its axis: far less than a pixel, and more than solvers differ.
UNSEEN = 1e-6
# Numbers with a large offset carry a rounding error of this share of their size.
OFFSET_ERROR = 1e-11


@np.errstate(all="ignore")  # a logarithmic axis may hold a zero
def record(figure: Any) -> dict[str, str]:
    """The lines, points, bars, images and text of each panel."""
    if any(ax.name == "3d" for ax in figure.axes):
        figure.draw_without_rendering()  # only then are its points given a place on the page
    parts = {"figure text": _words(_headings(figure))}
    panels = [panel for top in figure.axes for panel in (top, *top.child_axes)]
    for number, ax in enumerate(panels, 1):
        parts |= {f"panel {number} {kind}": text for kind, text in _panel(ax)}
    return {name: text for name, text in parts.items() if text}


def changed(old: dict[str, str], new: dict[str, str]) -> list[str]:
    """The parts in which two records differ by more than rounding error."""
    return [
        name
        for name in sorted(old.keys() | new.keys())
        if old.get(name) != new.get(name)
        and (name.endswith("text") or not _close(old.get(name, ""), new.get(name, "")))
    ]


def _close(old: str, new: str) -> bool:
    before, after = (
        np.array(text.replace(":", " ").replace("±", " ").split(), float).reshape(-1, 3)
        for text in (old, new)
    )
    return before.shape == after.shape and all(
        a[0] == b[0] and abs(a[1] - b[1]) <= max(a[2], b[2])
        for a, b in zip(before, after, strict=True)
    )


def _panel(ax: Any) -> Iterator[tuple[str, str]]:
    from matplotlib.category import StrCategoryLocator
    from matplotlib.offsetbox import AnchoredText
    from matplotlib.ticker import FixedLocator

    limits = np.reshape([ax.get_xlim(), ax.get_ylim()], (2, 2)).T
    spans = np.ptp(ax.transScale.transform(limits), axis=0)
    places: dict[str, list] = defaultdict(list)
    values: dict[str, list] = defaultdict(list)
    for kind, points, transform in _places(ax):
        places[kind].append(transform.transform(np.reshape(points, (-1, 2))))
    for kind, array in (*_details(ax), *_values(ax)):  # stored "groups" have this order
        values[kind].append(_filled(array).ravel())
    # In the axes' own scale, a logarithmic axis is judged as it is seen. Polar axes have none.
    to_screen = ax.transLimits + ax.transAxes if hasattr(ax, "transLimits") else ax.transData
    for kind, arrays in places.items():
        points = to_screen.inverted().transform(np.concatenate(arrays))
        yield kind, " ".join(map(_sum, points.T, spans))
    for kind, arrays in values.items():
        yield kind, _sum(np.concatenate(arrays))

    sides = ("left", "center", "right") if hasattr(ax, "get_title") else ()  # not a secondary axis
    texts = [ax.get_title(side) for side in sides]
    for axis in (ax.xaxis, ax.yaxis):
        texts += [axis.get_label_text(), axis.get_scale().replace("linear", "")]
        texts += ["reversed"] * bool(axis.get_inverted())
        # Ticks that matplotlib chose depend on the room that the fonts leave.
        if isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
            texts += [label.get_text() for label in axis.get_ticklabels()]
    legends = [child for child in ax.get_children() if hasattr(child, "legend_handles")]
    cells = [cell.get_text() for table in ax.tables for cell in table.get_celld().values()]
    boxes = [box.txt for box in _visible(ax.get_children()) if isinstance(box, AnchoredText)]
    texts += [text.get_text() for text in _visible([*ax.texts, *cells, *boxes])]
    yield "text", _words([*texts, *_legend_texts(legends)])


def _places(ax: Any) -> Iterator[tuple[str, Any, Any]]:
    """Where things are, each with the transform that takes its points to the screen."""
    from matplotlib.collections import LineCollection, QuadMesh
    from matplotlib.patches import FancyArrowPatch

    for line in _visible(ax.lines):
        yield "lines", line.get_xydata(), line.get_transform()
    for patch in _visible(ax.patches):
        if not isinstance(patch, FancyArrowPatch):  # whose shape is in pixels
            yield "bars and shapes", patch.get_path().vertices, patch.get_transform()
    for group in _visible(ax.collections):
        if isinstance(group, QuadMesh):
            yield "images", group.get_coordinates(), group.get_transform()
        elif group.get_offset_transform().contains_branch(ax.transData):
            yield "points", _filled(group.get_offsets()), group.get_offset_transform()
        else:
            kind = "segments and error bars" if isinstance(group, LineCollection) else "areas"
            for path in group.get_paths():
                yield kind, path.vertices, group.get_transform()
    for image in _visible(ax.images):
        yield "images", np.reshape(image.get_extent(), (2, 2)).T, ax.transData
    for text in _visible(ax.texts):
        # An annotation's words may be moved to where they fit, so only its target counts.
        if getattr(text, "xycoords", None) == "data":
            x, y = text.xy
            yield "labels", [text.convert_xunits(x), text.convert_yunits(y)], ax.transData
        elif not hasattr(text, "xycoords") and text.get_transform() == ax.transData:
            yield "labels", text.get_unitless_position(), ax.transData


def _values(ax: Any) -> Iterator[tuple[str, Any]]:
    """Numbers that are shown by colour, size or an arrow, or that set the scale or the view."""
    for artist in _visible([*ax.images, *ax.collections]):
        if artist.get_array() is not None:
            yield "colour values", artist.get_array()
            yield "groups", artist.get_array().shape
            yield "colour scale", artist.get_clim()[:: -1 if artist.cmap.name.endswith("_r") else 1]
        elif len(artist.get_facecolor()) > 1:
            yield "colours", artist.get_facecolor()
        if hasattr(artist, "get_sizes") and len(artist.get_sizes()) > 1:
            yield "sizes", artist.get_sizes()
        if hasattr(artist, "U"):
            yield "arrows", [artist.U, artist.V]
    if not ax.get_autoscalex_on():
        yield "x limits", ax.get_xlim()
    if not ax.get_autoscaley_on():
        yield "y limits", ax.get_ylim()


def _details(ax: Any) -> Iterator[tuple[str, Any]]:
    """Which things belong together or stand out, and the scales by which they are read."""
    from matplotlib.collections import PathCollection
    from matplotlib.colors import to_rgba
    from matplotlib.ticker import FixedLocator

    # Colours and markers depend on the theme, so only which of them are the same is kept.
    lines = _visible(ax.lines)
    yield "groups", _pattern([to_rgba(line.get_color()) for line in lines])
    yield "groups", [len(line.get_xydata()) for line in lines]
    yield "groups", _pattern([patch.get_facecolor() for patch in _visible(ax.patches)])
    for group in _visible(ax.collections):
        if isinstance(group, PathCollection):
            yield "groups", [len(_filled(group.get_offsets()))]
            yield "groups", _pattern([np.ravel(path.vertices) for path in group.get_paths()])
            if group.get_array() is None:
                yield "groups", _pattern(group.get_edgecolor())
    for axis in (ax.xaxis, ax.yaxis):
        if isinstance(axis.get_major_locator(), FixedLocator):
            yield "ticks", axis.get_majorticklocs()
    for text in _visible(ax.texts):
        # With no words, an annotation is an arrow, and both of its ends count.
        if not text.get_text() and getattr(text, "anncoords", None) == "data":
            yield "arrow tails", text.get_unitless_position()
    if ax.name == "3d":
        yield "z limits", ax.get_zlim()


def _pattern(looks: Any) -> list[int]:
    numbers: dict[tuple, int] = {}
    return [numbers.setdefault(tuple(look), len(numbers)) for look in looks]


def _sum(numbers: np.ndarray, span: float | None = None) -> str:
    # Unequal weights make the sum depend on the order. RandomState's stream is frozen.
    weights = np.random.RandomState(0).uniform(1, 2, len(numbers))
    known = np.isfinite(numbers)
    numbers, weights = numbers[known], weights[known]
    if not len(numbers):
        return "0:0±0"
    span = np.ptp(numbers) if span is None else span
    tolerance = np.sqrt(len(numbers)) * UNSEEN * span + OFFSET_ERROR * np.abs(numbers).sum()
    return f"{len(numbers)}:{(weights * numbers).sum():.13g}±{tolerance:.1g}"


def _headings(figure: Any) -> list[str]:
    texts = [text.get_text() for text in _visible(figure.texts)] + _legend_texts(figure.legends)
    return texts + [text for part in figure.subfigs for text in _headings(part)]


def _legend_texts(legends: list) -> list[str]:
    return [t.get_text() for key in _visible(legends) for t in (key.get_title(), *key.get_texts())]


def _filled(array: Any) -> np.ndarray:
    return np.ma.filled(np.ma.asarray(array, float), np.nan)


def _visible(artists: Any) -> list:
    return [artist for artist in artists if artist.get_visible()]


def _words(texts: list[str]) -> str:
    return " | ".join(filter(None, texts))
