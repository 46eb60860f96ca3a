"""The look that all figures share."""

import logging
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
PALETTE = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#333333"]
BLUE, ORANGE, GREEN, RED = PALETTE[:4]
INK, GREY = PALETTE[-1], "#B3B3B3"
WIDTH = 7.5


def use_theme(labels: Iterable = ()) -> None:
    """Make the workbook's look matplotlib's default.

    `labels` are texts that the figures will show. For letters that the workbook's font lacks, such
    as Chinese, it adds whichever of this machine's fonts have them.
    """
    settings = {
        "figure.figsize": (WIDTH, 3.8),
        "figure.constrained_layout.use": True,
        "figure.constrained_layout.h_pad": 0.08,
        "figure.constrained_layout.w_pad": 0.08,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titleweight": "bold",
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-5, 9),
        "grid.color": "#EBEBEB",
        "legend.frameon": False,
        "lines.linewidth": 1.7,
        "lines.markersize": 4.5,
    }
    sns.set_theme("notebook", "whitegrid", PALETTE, "DejaVu Sans", font_scale=0.85, rc=settings)
    plt.rcParams["font.family"] = ["DejaVu Sans", *_fonts_for("".join(map(str, labels)))]
    # A letter that no font has shows as a box. These messages would store this machine's paths.
    warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from|Matplotlib currently does not")
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def _fonts_for(text: str) -> list[str]:
    usual = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    lacking = {ord(c) for c in set(text) if c.isprintable() and not usual.get_char_index(ord(c))}
    families = []
    for file in sorted(font_manager.findSystemFonts()) if lacking else []:
        with suppress(OSError, RuntimeError, NotImplementedError):  # It cannot draw every font.
            font = font_manager.get_font(file)
            found = set(filter(font.get_char_index, lacking))
            if found and "lastresort" not in font.family_name.lower().replace(" ", ""):
                font_manager.fontManager.addfont(file)
                families.append(font.family_name)
                lacking -= found
    return families


def literal(text: Any) -> str:
    """A user's text as a label that matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def axes(ax: Axes | None, height: float = 3.8) -> Axes:
    return plt.subplots(figsize=(WIDTH, height), layout="constrained")[1] if ax is None else ax


def legend(ax: Axes, lines: Mapping[str, Artist], outside: bool = False) -> None:
    if not lines:
        return
    # Among the data, a frame keeps the key's markers from passing for points.
    place: dict = {"loc": "upper left", "bbox_to_anchor": (1, 1)} if outside else {"frameon": True}
    ax.legend(list(lines.values()), list(lines), **place)


def with_commas(axis: Axis) -> None:
    """Tick labels such as 120,000, where the numbers are large."""
    if 1e4 <= max(map(abs, axis.get_view_interval())) < 1e9:
        axis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:,.10g}".replace("-", "−")))
