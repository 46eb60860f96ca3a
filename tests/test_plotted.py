"""A figure's record changes with what it plots, and with nothing else."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnchoredText
from PIL import Image

from islr6 import show
from islr6.plotted import changed, record

X = np.arange(1.0, 7.0)
Y = np.array([3.0, 1.0, 4.0, 1.5, 9.0, 2.6])
DRAWINGS = {
    "line": lambda ax, y: ax.plot(X, y),
    "line with gaps": lambda ax, y: ax.plot([*X, 7, 8], [*y, np.nan, np.inf]),
    "large offset": lambda ax, y: ax.plot(X, 1e6 + y),
    "small end of a log axis": lambda ax, y: ax.semilogy([*y * 1e-12, 1]),
    "beside zeros": lambda ax, y: (ax.plot(y), ax.scatter(X, y - y.round(1))),
    "rule": lambda ax, y: ax.axhline(y[0]),
    "points": lambda ax, y: ax.scatter(X, y),
    "one of many points": lambda ax, y: ax.scatter(range(10_000), [y[0], *range(9_999)]),
    "colours": lambda ax, y: ax.scatter(X, X, c=y),
    "sizes": lambda ax, y: ax.scatter(X, X, s=y),
    "bars": lambda ax, y: ax.barh(list("abcdef"), y),
    "error bars": lambda ax, y: ax.errorbar(X, X, y),
    "band": lambda ax, y: ax.fill_between(X, y),
    "image": lambda ax, y: ax.imshow(y.reshape(2, 3)),
    "mesh": lambda ax, y: ax.pcolormesh(y.reshape(2, 3)),
    "contours": lambda ax, y: ax.contour(y.reshape(2, 3), [2.2]),
    "arrows": lambda ax, y: ax.quiver(X, X, X, y),
    "label": lambda ax, y: ax.text(1, y[0], "a"),
    "annotation": lambda ax, y: ax.annotate("a", (1, y[0]), (0, 0), arrowprops={}),
    "limits": lambda ax, y: ax.set_xlim(0, y[0]),
    "title": lambda ax, y: ax.set_title(f"{y[0]:.1f}", loc="left"),
    "heading": lambda ax, y: ax.figure.suptitle(f"{y[0]:.1f}"),
    "legend": lambda ax, y: ax.legend(ax.plot(X), [f"{y[0]:.1f}"]),
    "ticks": lambda ax, y: ax.set_xticks([0], [f"{y[0]:.1f}"]),
    "second axis": lambda ax, y: ax.secondary_xaxis("top").set_xlabel(f"{y[0]:.1f}"),
    "inset": lambda ax, y: ax.inset_axes((0, 0, 0.5, 0.5)).plot(y),
    "marked bar": lambda ax, y: ax.bar(X, X, color=np.where(y > 8, "red", "grey")),
    "edge colours": lambda ax, y: ax.scatter(X, X, fc="none", ec=np.where(y > 8, "red", "grey")),
    "groups": lambda ax, y: [ax.scatter(part, part) for part in np.split(X, [y.argmax()])],
    "colour scale": lambda ax, y: ax.imshow([X], vmax=y[0]),
    "reversed colours": lambda ax, y: ax.imshow([X], cmap="gray" + "_r" * int(y.argmax() == 1)),
    "place of a tick": lambda ax, y: (ax.plot(X), ax.set_xticks([y[0]], ["best"])),
    "arrow's tail": lambda ax, y: ax.annotate("", (0, 0), (1, y[0]), arrowprops={}),
    "boxed text": lambda ax, y: ax.add_artist(AnchoredText(f"{y[0]:.1f}", "upper left")),
    "polar": lambda ax, y: ax.figure.add_subplot(projection="polar").plot(X, y),
}


def drawn(draw, y, **options):
    figure = Figure(**options)
    draw(figure.add_subplot(), y)
    return record(figure)


@pytest.mark.parametrize("name", DRAWINGS)
def test_other_data_change_the_record_and_rounding_error_does_not(name):
    stored = drawn(DRAWINGS[name], Y)
    noisy = Y * (1 + 1e-12 * np.random.default_rng(0).normal(size=6))
    assert not changed(stored, drawn(DRAWINGS[name], noisy, figsize=(3, 7), dpi=53))
    assert changed(stored, drawn(DRAWINGS[name], Y[::-1] * (1 + 99 * ("many" in name))))


def test_a_third_dimension_is_recorded():
    def draw(ax, z):
        ax.figure.add_subplot(projection="3d").plot(X, X, z)

    assert changed(drawn(draw, Y), drawn(draw, Y[::-1]))
    assert changed(drawn(draw, Y), drawn(draw, 2 * Y))


def test_a_part_that_only_one_record_has_is_a_change():
    full = drawn(DRAWINGS["line"], Y)
    assert changed({"panel 1 lines": full["panel 1 lines"]}, full) == ["panel 1 groups"]
    assert changed(full, {"panel 1 groups": full["panel 1 groups"]}) == ["panel 1 lines"]


def test_show_figure_holds_a_legend_that_lies_outside(monkeypatch):
    shown = []
    monkeypatch.setattr(show, "display", lambda data, **_: shown.append(data["image/png"]))
    plt.figure(figsize=(3, 2), layout="none")
    plt.plot(Y, label="a label that is much too long to fit")
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))
    show.figure("A line.")
    pixels = np.asarray(Image.open(io.BytesIO(shown[0])).convert("L"))
    assert pixels.shape[1] > 4 * show.STORED_PIXELS_PER_INCH
    assert pixels[:, -3:].min() == 255


def test_show_figure_refuses_when_the_figure_has_been_closed():
    plt.close("all")
    with pytest.raises(ValueError, match=r"in place of plt\.show"):
        show.figure("A line.")
