"""When two outputs are the same. `check` passes such outputs, and `run` keeps the stored one."""

import base64
import io
import json
import math
import re
from collections import defaultdict
from itertools import groupby

import numpy as np
from nbformat import NotebookNode
from nbval.plugin import coalesce_streams
from PIL import Image, UnidentifiedImageError

from islr6 import plotted
from islr6.workbook import tally
from islr6.workbook.report import difference

PIXELS = ("image/png", "image/jpeg")
PICTURES = (*PIXELS, "image/svg+xml", "application/pdf")
CHART = "application/vnd.vega"
WIDGET = "application/vnd.jupyter.widget-view+json"  # it holds only a random id
# Where an output comes in several forms, the first of these that differs is the one shown.
MOST_READABLE = ("text/markdown", "stdout", "stderr", "text/plain")
# Rounding error shades the edges of a line a little differently: so many levels of 255, at most,
# in at most this share of the pixels.
FAINT, FEW = 48, 0.005
# A chart's table may be rounded to four digits, and rounding error can then tip the last one.
LAST_DIGIT = 1.001e-3
ZERO = 1e-12  # in a chart, a smaller number is rounding error
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)")

# What changes by itself: a sign that the text has it, and a pattern whose first group is kept.
VOLATILE = [
    (" at 0x", r"( at 0x)[0-9a-fA-F]{6,}\b"),
    ("...", r"(\.\.\.)[ at0x]*[0-9a-fA-F]{6,}(?=>|&gt;)"),  # the same, cut short by scikit-learn
    (  # statsmodels' summaries, as text, HTML or LaTeX
        "No. Observations",
        r"((?:Date|Time):\D{1,80}?)"
        r"(?:\w{3}, \d\d \w{3} \d{4}|\d{4}-\d\d-\d\d \d\d:\d\d|\d\d:\d\d:\d\d)",
    ),
    ('"data-', r'("data-)[0-9a-f]+(?=")'),  # Altair names a table by a digest of its numbers
    ("<dc:date>", r"(<dc:date>)[^<]*"),
    ("Warning: ", r"(?m)^().*:\d+(?=: \w*Warning: )"),  # where it was raised
    ("Wall time: ", r"(?m)^(CPU times: |Wall time: ).*"),  # %time
    (" per loop ", r"(?m)^().* per loop \(mean ± std.*"),  # %timeit
    # scikit-learn times each fit: in cross_validate's result, and in a fitted or verbose search.
    ("array(", r"((?:(?:fit|score)_time'|\.\.\.me&#x27;): array\()[^)]*"),
    ("refit_time_", r'(refit_time_: float[^"]*"fitted-att-type">float</td>\s*<td>)[^<]*'),
    ("total", r"(total time=|\[\w+\] \.* ?\(.*, total=) *[\d.]+(?:s|min)"),
    # How often joblib reports its progress depends on the clock too.
    ("[Parallel(", r"(?m)^()(?:\[Parallel\(n_jobs=-?\d+\)\]: .*\n?)+"),
    ("it", r"( \[)\d\d:[\d:<?]+, +[\d.?]+(?:it/s|s/it)"),  # tqdm
]


def joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join the printed text between one display and the next, which arrives in chance pieces."""
    runs = groupby(map(NotebookNode, outputs), lambda output: output.output_type == "stream")
    stderr_last = (sorted(run, key=lambda each: each.get("name") == "stderr") for _, run in runs)
    return [output for run in stderr_last for output in coalesce_streams(run)]


def change(stored: list[NotebookNode], fresh: list[NotebookNode]) -> str:
    """Say how a cell's fresh outputs differ from the stored ones, or nothing if they agree."""
    old_figures, new_figures = figures(stored), figures(fresh)
    if len(old_figures) != len(new_figures):
        return f"draws {len(new_figures)} figure(s), but {len(old_figures)} are stored."
    recorded = all(plotted.KEY in figure.metadata for figure in old_figures)
    old, new = (_by_form(side, PICTURES if recorded else PIXELS) for side in (stored, fresh))
    for form in (*MOST_READABLE, *sorted((old.keys() - _editors_own(stored)) | new.keys())):
        if form.startswith(CHART):
            lines = _chart_change(old[form], new[form])
        else:
            before, after = ([masked(str(value)) for value in side[form]] for side in (old, new))
            lines = difference(*("\n".join(side or ["(nothing)"]) for side in (before, after)))
        if lines:
            return f"gives a different output:\n{lines}"
    if tally.records(stored) not in ([], tally.records(fresh)):
        return "has a verdict that was made at other seeds, or on other rows."
    for was, now in zip(old_figures, new_figures, strict=True):
        if plotted.KEY in was.metadata:
            then, today = was.metadata[plotted.KEY], now.metadata.get(plotted.KEY, {})
            if parts := plotted.changed(then, today):
                words = [name for name in parts if name.endswith("text")]
                shown = difference(*("\n".join(r.get(n, "") for n in words) for r in (then, today)))
                return f"draws a different figure. Changed: {', '.join(parts)}.\n{shown}".strip()
    return ""


def settled(stored: list[NotebookNode], fresh: list[NotebookNode]) -> list[NotebookNode]:
    """The fresh outputs, with the stored bytes wherever only noise tells the two apart."""
    for old, new in zip(stored, fresh, strict=False):
        if old.output_type != new.output_type or change([old], [new]) or not look_alike(old, new):
            continue
        if new.output_type == "stream":
            new.text = old.text
        elif "data" in new and old.data.keys() == new.data.keys():
            new.data = old.data
            if plotted.KEY in old.metadata:
                new.metadata[plotted.KEY] = old.metadata[plotted.KEY]
    return fresh


def figures(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The outputs that hold a picture."""
    return [output for output in outputs if output.get("data", {}).keys() & PICTURES]


def look_alike(old: NotebookNode, new: NotebookNode) -> bool:
    """Do the pictures in two outputs differ by no more than rounding error makes them?"""
    for form in PICTURES:
        before, after = (output.get("data", {}).get(form, "") for output in (old, new))
        if form in PIXELS:
            if not _same_pixels(base64.b64decode(before), base64.b64decode(after)):
                return False
        elif masked(before) != masked(after):
            return False
    return True


def masked(text: str) -> str:
    """The text without the parts that change from one execution to the next by themselves.

    >>> masked('<p id="T_9f3" class="x">RSS 1.5 of <Fit at 0x7f3a2c1d></p>')
    '<p id="0" class="x">RSS 1.5 of <Fit at 0x…></p>'
    """
    text = text.replace("\r\n", "\n")
    for sign, pattern in VOLATILE:
        if sign in text:
            text = re.sub(pattern, r"\1…", text)
    # The ids of HTML and SVG elements are often random, so number them as they come.
    if names := dict.fromkeys(re.findall(r'<\w[^<>]*?\sid="([\w-]+)"', text)):
        ids = {name: str(number) for number, name in enumerate(names)}
        text = re.sub(r"""(?<=[#"'])[\w-]+""", lambda word: ids.get(word[0], word[0]), text)
    return text


def _editors_own(outputs: list[NotebookNode]) -> set[str]:
    """The vendors' forms that stand beside plain text, as that of VS Code's table viewer does."""
    forms = (form for o in outputs if "text/plain" in o.get("data", {}) for form in o.data)
    return {form for form in forms if "/vnd." in form and not form.startswith(CHART)}


def _by_form(outputs: list[NotebookNode], left_out: tuple[str, ...]) -> dict[str, list]:
    """Each kind of output apart, since release 0.1.0 stored all of a cell's prints as one."""
    forms = defaultdict(list)
    for output in joined(sorted(outputs, key=lambda output: output.output_type == "stream")):
        if output.output_type == "stream":
            parts = {output.name: output.text}
        elif output.output_type == "error":
            parts = {"stderr": f"{output.ename}: {output.evalue}"}
        else:
            parts = output.data
        for form, value in parts.items():
            if form not in (*left_out, WIDGET):
                forms[form].append(value)
    return forms


def _same_pixels(old: bytes, new: bytes) -> bool:
    if old == new:
        return True
    try:
        before, after = (
            np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"), np.int16)
            for data in (old, new)
        )
    except (UnidentifiedImageError, OSError):
        return False
    if before.shape != after.shape:
        return False
    gaps = np.abs(before - after).max(axis=2)
    return bool(gaps.max() <= FAINT and np.mean(gaps > 0) <= FEW)


def _chart_change(stored: list, fresh: list) -> str:
    """How two Vega charts differ, once the numbers that agree are written alike."""
    old, new = (NUMBER.split(masked(json.dumps(side, sort_keys=True))) for side in (stored, fresh))
    for place in range(1, min(len(old), len(new)), 2):
        a, b = float(old[place]), float(new[place])
        is_rounded = (a % 1 or b % 1) and all(float(f"{each:.4g}") == each for each in (a, b))
        if math.isclose(a, b, rel_tol=LAST_DIGIT if is_rounded else plotted.UNSEEN, abs_tol=ZERO):
            new[place] = old[place]
    return difference("".join(old), "".join(new))
