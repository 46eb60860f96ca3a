"""What a notebook shows: sentences, tables and figures, in forms that `islr6 check` can compare."""

import inspect
import io
import re
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from islr6 import plotted
from islr6.path import Model

STORED_PIXELS_PER_INCH = 150
SCREEN_PIXELS_PER_INCH = 100
MARGIN = 0.05  # inches
# What some renderer would take for formatting, a link or an emoji. Inside a word, _ is safe.
MARKUP = re.compile(r"[\\`*$\[\]~\n@]|\b_|_\b|<\S|&\S|://|www\.|:\w+:")


def say(text: str) -> None:
    """Show Markdown built from variables. It may be indented like a docstring."""
    display({"text/markdown": inspect.cleandoc(text)}, raw=True)


def answer(text: str) -> None:
    """`say`, marked as the answer to a part."""
    say(f"**Answer.** {inspect.cleandoc(text)}")


def table(data: pd.DataFrame | pd.Series, formats: str | Mapping[Any, str] | None = None) -> None:
    """Show a table in full.

    `formats` is a format specification such as ",.1f", or one for each of some columns. Other
    numbers get four significant digits. Missing values are blank, and text shows as typed.
    """
    frame = data.to_frame(data.name or "") if isinstance(data, pd.Series) else data
    specs = formats if isinstance(formats, Mapping) else dict.fromkeys(frame.columns, formats)
    labels = frame.index.to_frame(index=False)
    corner = ["" if name is None else name for name in frame.index.names]
    columns = [column for part in (labels, frame) for _, column in part.items()]
    column_specs = [None] * len(corner) + [specs.get(name) for name in frame.columns]
    cells = [[_cell(v, spec) for v in c] for c, spec in zip(columns, column_specs, strict=True)]
    rule = ["--:" if column.dtype.kind in "fiu" else ":--" for column in columns]
    rows = [
        [_cell(name, None) for name in [*corner, *frame.columns]],
        rule,
        *zip(*cells, strict=True),
    ]
    say("\n".join(f"| {' | '.join(row)} |" for row in rows))


def models(fitted: Mapping[Any, Model], formats: str | None = None) -> None:
    """Show the coefficients of named models side by side, blank where a predictor is left out."""
    columns = {name: model.nonzero.reindex(model.coef.index) for name, model in fitted.items()}
    table(pd.concat(columns, axis=1, sort=False).dropna(how="all"), formats)


def figure(alt: str, *, chart: dict | None = None) -> None:
    """Show the current matplotlib figure, with a line of text for readers who cannot see it.

    `chart` is a Vega-Lite 5 specification, which takes the picture's place wherever it can run.
    """
    import matplotlib.pyplot as plt
    from matplotlib.transforms import Bbox
    from PIL import Image

    if not plt.get_fignums():
        raise ValueError(
            "There is no figure to show. Call show.figure in the cell that draws it, and in place "
            "of plt.show(), which closes the figure."
        )
    current, raw, small = plt.gcf(), io.BytesIO(), io.BytesIO()
    record = plotted.record(current)
    save = partial(current.savefig, dpi=STORED_PIXELS_PER_INCH, pil_kwargs={"compress_level": 0})
    save(raw, format="png")
    # The picture grows to hold whatever lies outside the figure, such as a legend.
    frame, drawn = current.bbox_inches.frozen(), current.get_tightbbox()
    if not all(frame.padded(MARGIN / 2).contains(*corner) for corner in drawn.corners()):
        frame, raw = Bbox.union([frame, drawn.padded(MARGIN)]), io.BytesIO()
        save(raw, format="png", bbox_inches=frame)
    plt.close(current)
    # A palette makes the file a third of the size, and drops matplotlib's version stamp.
    picture = Image.open(raw).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=0)
    picture.save(small, "png")
    width = round(frame.width * SCREEN_PIXELS_PER_INCH)
    alt = " ".join(alt.split())
    outputs: dict = {"image/png": small.getvalue(), "text/plain": alt}
    if chart:
        outputs["application/vnd.vegalite.v5+json"] = chart
    metadata = {"image/png": {"alt": alt, "width": width}, plotted.KEY: record}
    display(outputs, metadata=metadata, raw=True)


def number(value: Any, digits: int = 4) -> str:
    """`value` to so many significant digits. Whole digits are never cut.

    >>> [number(x) for x in (109428.69, 0.05629004, 2.5, 1e10, -0.0, 7)]
    ['109,429', '0.05629', '2.500', '1.000e+10', '0', '7']
    """
    if isinstance(value, Integral):
        return f"{value:,}"
    if value == 0 or not np.isfinite(value):
        return f"{value + 0:g}"
    scientific = f"{value:.{digits - 1}e}"
    exponent = int(scientific.partition("e")[2])
    return f"{value:,.{max(0, digits - 1 - exponent)}f}" if -5 <= exponent < 10 else scientific


def code(name: Any) -> str:
    """A name as inline code, which Markdown and MathJax leave exactly as typed.

    >>> code("price ($)")
    '`price ($)`'
    """
    text = " ".join(str(name).splitlines()) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if len(fence) > 1 else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def names(items: Iterable, empty: str = "none") -> str:
    """Names as inline code, in an English list.

    >>> names(["Hits", "Walks", "CRBI"])
    '`Hits`, `Walks` and `CRBI`'
    """
    return join(map(code, items), empty)


def join(items: Iterable, empty: str = "none") -> str:
    """An English list.

    >>> join([3, 7]), join([])
    ('3 and 7', 'none')
    """
    *most, last = [str(item) for item in items] or [empty]
    return f"{', '.join(most)} and {last}" if most else last


def count(n: int, noun: str, plural: str | None = None) -> str:
    """A count and its noun.

    >>> count(1, "predictor"), count(6, "predictor")
    ('1 predictor', '6 predictors')
    """
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def _cell(value: Any, spec: str | None) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value) is True:
        return ""
    if isinstance(value, Real):
        text = format(value, spec) if spec else number(value)
        return text.lstrip("-") if re.fullmatch(r"-[0.]+%?", text) else text
    text = str(value)
    return (code(text) if MARKUP.search(text) else text).replace("|", r"\|")
