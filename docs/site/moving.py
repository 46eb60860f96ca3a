"""Put the figures that move on the site. static/moving.js draws them, in place of their stills."""

import json
from pathlib import Path

import vl_convert
from sphinx.application import Sphinx

CHART = "application/vnd.vegalite.v5+json"
VEGA_LITE = "5.21"


def with_chart(still: str, output_data: dict) -> str:
    """The Markdown for an output's picture, joined by its chart if it has one."""
    if CHART not in output_data:
        return still
    # Escaped, no label can end the script element or the fence.
    chart = json.dumps(output_data[CHART]).replace("<", r"\u003c")
    script = f'~~~{{raw}} html\n<script type="application/json">{chart}</script>\n~~~'
    return f"~~~~{{container}} moving\n{script}\n\n{still}\n~~~~"


def _write_vega(app: Sphinx) -> None:
    """One script with Vega, Vega-Lite and Vega-Embed, so that the site needs no network."""
    file = Path(app.outdir, "_static/vega.js")
    file.parent.mkdir(parents=True, exist_ok=True)
    bundle = vl_convert.javascript_bundle(vl_version=VEGA_LITE)
    # Outside a function, its short names would clash with those of Sphinx's scripts.
    file.write_text(f"(() => {{\n{bundle}\n}})();\n", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_css_file("moving.css")
    app.add_js_file("moving.js", loading_method="defer")
    app.connect("builder-inited", _write_vega)
