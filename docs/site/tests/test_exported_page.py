"""The page that `islr6 export` writes works in a browser with no network, and on paper."""

import io
import subprocess
import sys

from pypdf import PdfReader

NOTEBOOK = r"""# %% [markdown]
# # My homework
#
# It costs \$5 or \$6, and $\hat\beta = y / (1 + \lambda)$.
#
# $$
# \begin{aligned} a &= \lVert \beta \rVert_1 \cr &\lt \boldsymbol{s} \end{aligned}
# $$

# %%
import matplotlib.pyplot as plt

from islr6 import show

plt.plot([1, 2])
show.figure("A rising line.")
print(*range(100), "end")
"""


def test_it_is_typeset_offline_and_prints_whole(browser, tmp_path):
    script = tmp_path / "homework.py"
    script.write_text(NOTEBOOK, encoding="utf-8")
    for command in "run", "export":
        subprocess.run([sys.executable, "-m", "islr6", command, script], check=True)

    address, seen = script.with_suffix(".html").as_uri(), []
    with browser.new_context(offline=True) as window:
        page = window.new_page()
        page.on("request", lambda sent: sent.url.startswith("data:") or seen.append(sent.url))
        page.on("console", lambda said: seen.append(said.text))
        page.goto(address)
        inline, displayed = (f.bounding_box() for f in page.locator("svg.formula").all())
        assert 10 < inline["height"] < displayed["height"] < 100
        assert page.locator("script").count() == 0
        assert page.get_by_alt_text("A rising line.").evaluate("image => image.naturalWidth") > 0
        printed = " ".join(
            sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages
        )
    assert seen == [address]
    assert "It costs $5 or $6" in printed and "98 99 end" in " ".join(printed.split())
