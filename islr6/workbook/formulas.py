"""Draw the formulas of a page, wherever in its text JupyterLab would."""

import re
from collections.abc import Iterator
from html import escape

import ziamath
from bs4 import BeautifulSoup

# "$5 or $6" is two prices. Markdown needs the backslashes of \( and \[ doubled, and HTML does not.
FORMULA = (
    r"(?P<dollar>\\{1,2}\$)|\$\$(?P<shown>.+?)\$\$|SLASH\[(?P<bracketed>.+?)SLASH\]"
    r"|(?P<block>\\begin\{(?P<name>\w+\*?)\}.+?\\end\{(?P=name)\})|SLASH\((?P<bare>.+?)SLASH\)"
    r"|\$(?!\d[^$]*\$\d)(?P<inline>(?:(?!\n\n)[^$\\]|\\.)+)\$"
)
IN_MARKDOWN, IN_HTML = (FORMULA.replace("SLASH", slash) for slash in (r"\\\\", r"\\{1,2}"))
MACRO = r"\\(?:newcommand|DeclareMathOperator\*?|def)\{?\\\w+\}?(?:\[\d\])?\{(?:[^{}]|\{.*?\})*\}"
# What JupyterLab knows and ziamath does not, and what says the same.
RESPELT = {
    r"\\cr\b|\\\\\[[\d.]+\w\w\]": r"\\\\",
    r"\\label\{.*?\}": "",
    r"\\not\s*=": r"\\neq ",
    r"\{eqnarray\*?\}": "{align*}",
}
SIZE = 17  # in pixels, beside text of 16


def typeset(body: BeautifulSoup) -> Iterator[str]:
    """Replace each formula by a drawing, and yield a sentence for each that came out amiss."""
    macros = ""
    for text in body.select(".rendered_html, .output_latex"):
        for node in [node for node in text.strings if not node.find_parent(["pre", "code"])]:
            html, end = "", 0
            for match in re.finditer(IN_HTML, node, flags=re.DOTALL):
                html += escape(node[end : match.start()])
                end, kind = match.end(), str(match.lastgroup)
                if kind == "dollar":
                    html += "$"
                    continue
                macros += "".join(re.findall(MACRO, match[kind]))
                drawing, is_sound = _drawn(match[kind], macros, kind in ("inline", "bare"))
                html += drawing
                if not is_sound:
                    yield f"The page shows this formula partly as it was typed: {match[0]}"
            if end:
                node.replace_with(BeautifulSoup(html + escape(node[end:]), "html.parser"))


def _drawn(typed: str, macros: str, inline: bool) -> tuple[str, bool]:
    if not (tex := re.sub(MACRO, "", typed).strip()):
        return "", True
    for pattern, same in RESPELT.items():
        tex = re.sub(pattern, same, tex)
    try:
        math = ziamath.Latex(macros + tex, size=SIZE, inline=inline)
        svg = math.svg()
    except Exception:  # its parsers' errors have no common class
        return f"<code>{escape(typed)}</code>", False
    place = f"vertical-align: {math.getyofst():.1f}px" if inline else "display: block"
    label = f'class="formula" role="img" aria-label="{escape(typed)}" style="{place}"'
    return svg.replace("<svg", f"<svg {label}", 1), "\\" not in "".join(math.mathml.itertext())
