"""Sphinx's settings. `make site` runs site/build.py, which stages the pages that Sphinx reads."""

project = "islr6"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx-mathjax-offline", "api", "search", "moving"]
exclude_patterns = ["downloads"]  # the notebooks there are not pages

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"

myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_space = False  # as on GitHub, so that "$5 and $6" is not mathematics
myst_dmath_double_inline = True
myst_heading_anchors = 6
myst_heading_slug_func = "islr6.workbook.links.slug"
highlight_language = "none"

# Without `noundefined`, an unknown command is an error that the browser test can see.
mathjax3_config = {"tex": {"packages": {"[-]": ["noundefined"]}}}

default_role = "code"  # docstrings write `name`, as Markdown does
autodoc_typehints = "none"  # site/api.py says what is returned
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_inherit_docstrings = False
autodoc_default_options = {"exclude-members": "set_score_request"}  # scikit-learn adds it
toc_object_entries_show_parents = "hide"

html_theme = "sphinx_book_theme"
html_title = "islr6: a workbook for chapter 6"
html_static_path = ["site/static"]
templates_path = ["site/templates"]
html_css_files = ["workbook.css", "wide.css", "questions.css", ("print.css", {"media": "print"})]
html_js_files = ["folds.js", "wide.js", "phone.js", "questions.js"]
html_favicon = "site/static/favicon.svg"
html_copy_source = False
html_use_index = False
html_domain_indices = False
html_context = {"default_mode": "auto"}
html_theme_options = {
    "use_download_button": False,  # it would offer the staged page, not the committed notebook
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # it floats over the page, and takes taps meant for a slider
    "navbar_persistent": [],
    "footer_content_items": [],
    "toc_title": "On this page",
    "search_bar_text": "Search the workbook",
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "github-dark",
}
