"""Which files are pages, and their order. A page that is not listed here fails the build."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "_build/source"
FRONT_PAGE, API_PAGE = ROOT / "docs/index.md", ROOT / "docs/api.md"


def _files(pattern: str, names: str) -> list[Path]:
    return [ROOT / pattern.format(name) for name in names.split()]


EXERCISES = sorted(ROOT.glob("notebooks/exercises/*.ipynb"))
FOLDED = [*EXERCISES, ROOT / "notebooks/projects/math185_grahtp.ipynb"]
BOOK = {
    "": [ROOT / "notebooks/start_here.ipynb"],
    "Labs": _files(
        "notebooks/labs/{}.ipynb", "resampling hitters_subsets hitters_shrinkage hitters_components"
    ),
    "Exercises": EXERCISES,
    "Further labs": _files(
        "notebooks/labs/{}.ipynb",
        "dimension_reduction college boston mtcars_selection mtcars_shrinkage",
    ),
    "Projects": _files("notebooks/projects/{}.ipynb", "math185_grahtp your_own_data"),
    "Reference": _files("{}.md", "docs/traps data/README"),
    "Manual": [
        ROOT / "README.md",
        *_files(
            "docs/{}.md", "commands own-data api matching-r check limits-and-speed contributing"
        ),
    ],
}


def all_pages() -> list[Path]:
    found = [ROOT / "README.md", ROOT / "data/README.md", *ROOT.glob("docs/*.md")]
    return sorted([*found, *ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[!.]*/*.ipynb")])


def staged(page: Path) -> Path:
    """Where Sphinx finds the page: as in the repository, but with the front page at the top."""
    return SOURCE / ("index.md" if page == FRONT_PAGE else page.relative_to(ROOT))
