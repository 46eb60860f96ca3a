"""Which files are pages, and their order. A page that is not listed here fails the build."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "_build/source"
FRONT_PAGE, API_PAGE = ROOT / "docs/index.md", ROOT / "docs/api.md"


def _files(pattern: str, names: str) -> list[Path]:
    return [ROOT / pattern.format(name) for name in names.split()]


EXERCISES = sorted(ROOT.glob("notebooks/exercises/*.ipynb"))
FOLDED = [*EXERCISES, ROOT / "notebooks/projects/math185_grahtp.ipynb"]
LABS = "resampling hitters_subsets hitters_shrinkage hitters_components"
APPLIED = "ex08_polynomial_selection ex09_college_applications ex10_test_error ex11_boston_crime"
BOOK = {
    "": [ROOT / "notebooks/start_here.ipynb", *_files("docs/{}.md", "summary revision")],
    "For students": _files("docs/{}.md", "commands practice why-different"),
    "Labs": _files("notebooks/labs/{}.ipynb", LABS),
    "Exercises": EXERCISES,
    "Further labs": _files(
        "notebooks/labs/{}.ipynb",
        "dimension_reduction college boston mtcars_selection mtcars_shrinkage",
    ),
    "Projects": _files("notebooks/projects/{}.ipynb", "math185_grahtp your_own_data"),
    "In scikit-learn": _files("notebooks/scikit-learn/{}.ipynb", f"hitters_lab {APPLIED}"),
    "In R": _files("notebooks/R/{}.R", f"{LABS} {APPLIED} mtcars math185_grahtp"),
    "Reference": _files("{}.md", "docs/glossary docs/traps data/README"),
    "The package": [
        ROOT / "README.md",
        *_files("docs/{}.md", "own-data api matching-r limits-and-speed"),
        ROOT / "CHANGELOG.md",
    ],
    "For teachers": _files("docs/{}.md", "teachers check"),
    "For maintainers": _files("docs/{}.md", "contributing pairs website"),
}


def all_pages() -> list[Path]:
    patterns = ["README.md", "CHANGELOG.md", "data/README.md", "docs/*.md", "notebooks/R/*.R"]
    patterns += ["notebooks/*.ipynb", "notebooks/[!.]*/*.ipynb"]
    return sorted(page for pattern in patterns for page in ROOT.glob(pattern))


def staged(page: Path) -> Path:
    """Where Sphinx finds the page: as in the repository, but with the front page at the top."""
    if page == FRONT_PAGE:
        return SOURCE / "index.md"
    return SOURCE / (page.with_suffix(".md") if page.suffix == ".R" else page).relative_to(ROOT)
