"""`check` accepts what every route through exercises 8, 9 and 10 prints, given that route's rows.

The numbers are read as a student would copy them: from the stored outputs, with the digits shown.
"""

import json
import re
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from scikit_learn_route import code_cells, run

from islr6.r import Stream

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
NUMBER = r"(-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?)"
EX08, EX09, EX10 = "ex08_polynomial_selection", "ex09_college_applications", "ex10_test_error"


class Page:
    """All that a notebook or a script printed."""

    def __init__(self, text):
        self.text = text

    @classmethod
    def of(cls, folder, name):
        if folder == "R":
            return cls((NOTEBOOKS / folder / f"{name}.txt").read_text(encoding="utf-8"))
        cells = json.loads((NOTEBOOKS / folder / f"{name}.ipynb").read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        forms = [{"text/plain": output.get("text"), **output.get("data", {})} for output in outputs]
        return cls("\n\n".join("".join(f.get("text/markdown") or f["text/plain"]) for f in forms))

    def after(self, words):
        return Page(self.text[self.text.index(words) :])

    def numbers(self, where):
        """The numbers at the first place like `where`, which has {} for each and ... for text."""
        pattern = re.escape(where).replace(r"\{\}", NUMBER).replace(r"\.\.\.", ".*?")
        found = re.search(pattern.replace(r"\ ", r"\s+"), self.text, flags=re.DOTALL)
        assert found, f"Nothing that is printed reads {where!r}."
        return [number.replace(",", "") for number in found.groups()]

    def names(self, start, end):
        """The predictors that are named between these words."""
        return re.findall(r"X[\d^²³⁴⁵⁶⁷⁸⁹¹⁰]*", self.after(start).text.partition(end)[0])

    def tables(self, header):
        """For each Markdown table of models under this header, the slopes of each model."""
        for table in re.findall(re.escape(header) + r"\n.*\n((?:\|.*\n?)+)", self.text):
            rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
            names, *models = zip(*rows[1:], strict=True)  # without the intercept
            yield [{k: v for k, v in zip(names, model, strict=True) if v} for model in models]


def accepts(check, part, page=None, where=None, keywords="", **given):
    """Assert that `given` is right, with the numbers at `where` for the `keywords`."""
    if page:
        given |= dict(zip(keywords.split(), page.numbers(where), strict=True))
    verdict = check(part, **given)
    assert verdict.status == "right", f"{part} {given}: {verdict}"


def drawn_by_scikit_learn(name, until):
    """The notebook's variables once it has made its draws. The slow tuning is left out."""
    return run(code_cells(name), until=until, GridSearchCV=Mock())


def test_the_lesson_of_exercise_8(checker):
    check, page = checker(), Page.of("exercises", EX08)
    accepts(check, "8a", page, "predictor has mean {} and SD {}", "x_mean x_sd")

    best, forward, backward, best7 = page.tables("| Cp | BIC | Adjusted R² |")
    for part, (cp, bic, adjr2) in {"8c": best, "8f": best7}.items():
        accepts(check, part, cp_size=len(cp), bic_size=len(bic), adjr2_size=len(adjr2))
    accepts(check, "8c", bic_terms=list(best[1]))
    accepts(check, "8d", forward_terms=list(forward[1]), backward_terms=list(backward[1]))
    accepts(check, "8d", forward_cp_terms=list(forward[0]), backward_cp_terms=list(backward[0]))

    lassos = page.tables("| At λ = 0.1 | Minimum | One-SE rule |")
    parts = [("8e", "X", "chooses λ = {}"), ("8f", "X⁷", "At λ = {} in glmnet")]
    for (part, term, where), (fixed, tuned, _) in zip(parts, lassos, strict=True):
        accepts(check, part, page, where, "chosen", fixed_slope=fixed[term], terms=list(tuned))


def test_exercise_8_in_scikit_learn(checker):
    page, drawn = Page.of("scikit-learn", EX08), drawn_by_scikit_learn(EX08, until="folds")
    check = checker(**drawn)
    accepts(check, "8a", page, "X has mean {} and standard deviation (SD) {}", "x_mean x_sd")
    accepts(check, "8b", page, "Y has mean {}", "y_mean")
    forward, backward, forward7 = (
        page.after(f"Answer ({part})").names("Y =", "True powers") for part in "cdf"
    )
    accepts(check, "8d", forward_cp_terms=forward, backward_cp_terms=backward)
    accepts(check, "8f", forward_cp_terms=forward7)
    for part, start in {"8e": "Answer (e)", "8f": "For the lasso"}.items():
        terms = page.after(start).names("Y =", "True powers")
        accepts(check, part, page.after(start), "alpha = {}", "chosen", terms=terms)


def test_exercise_8_in_r(checker):
    check, page = checker(), Page.of("R", EX08)
    accepts(check, "8a", page, "Mean {} ... SD {}", "x_mean x_sd")

    sizes = "Cp chooses size {}...BIC chooses size {}...R2 chooses size {}"
    for part in "cf":
        subsets = page.after(f"({part}) Best subset")
        accepts(check, f"8{part}", subsets, sizes, "cp_size bic_size adjr2_size")
    accepts(check, "8c", bic_terms=page.names("BIC", "Adjusted"))
    for search in "forward", "backward":
        printed = page.after(f"(d) {search.capitalize()}")
        accepts(check, "8d", **{f"{search}_terms": printed.names("BIC", "Adjusted")})
        accepts(check, "8d", **{f"{search}_cp_terms": printed.names("Cp", "BIC")})

    for part, term in {"e": "X", "f": "X^7"}.items():
        lasso = page.after(f"({part}) The lasso")
        rows = re.findall(rf"^(X\S*) +{NUMBER} +{NUMBER}", lasso.text, flags=re.MULTILINE)[:10]
        given = {
            "fixed_slope": next(fixed for name, fixed, _ in rows if name == term),
            "terms": [name for name, _, tuned in rows if float(tuned)],
        }
        accepts(check, f"8{part}", lasso, "at the minimum: {}", "chosen", **given)


def test_the_lesson_of_exercise_9(checker):
    check, page = checker(), Page.of("exercises", EX09)
    accepts(check, "9a", page, "{} colleges to train on and {} to test on", "n_train n_test")
    accepts(check, "9b", page, "Least squares has a test MSE of {}", "test_mse")

    both = "test MSE of {}...test MSE is {}"
    for part, start in {
        "9c": "Ridge stays...chooses λ = {}",
        "9d": "With the lasso...chooses λ = {}",
        "9e": "PCR's bet...chooses M = {}",
        "9f": "lowest error is at M = {}",
    }.items():
        accepts(check, part, page, f"{start}...{both}", "chosen test_mse fixed_mse")
    counts = "With the lasso, {} of...λ = {}...test MSE of {}...exactly {} slopes"
    accepts(check, "9d", page, counts, "n_nonzero chosen test_mse fixed_nonzero")

    mse, r2 = page.after("| Test R² |").numbers("| Least squares | {} | {} |")
    accepts(check, "9b", test_mse=mse)
    accepts(check, "9g", test_r2=r2)

    for part, name in {"9c": "Ridge", "9d": "Lasso", "9e": "PCR", "9f": "PLS"}.items():
        accepts(check, part, page, name + " in R | {} | ... | {} |", "chosen test_mse")


def test_exercise_9_in_scikit_learn(checker):
    page, drawn = Page.of("scikit-learn", EX09), drawn_by_scikit_learn(EX09, until="folds")
    check = checker(**drawn)
    accepts(check, "9a", page, "{} colleges to train on and {} to test on", "n_train n_test")
    accepts(check, "9b", page, "Least squares has a test MSE of {}", "test_mse")
    for part in "cdef":
        answer = page.after(f"Answer ({part})")
        accepts(check, f"9{part}", answer, "= {}...test MSE is {}", "chosen test_mse")
    count = "Answer (d)...= {}...test MSE is {}...slopes, {} are not zero"
    accepts(check, "9d", page, count, "chosen test_mse n_nonzero")

    mse, *_, r2 = page.after("SE of gap").numbers("Least squares {} {} {} {} {}")
    accepts(check, "9b", test_mse=mse)
    accepts(check, "9g", test_r2=r2)


@pytest.mark.parametrize("pasted", [False, True], ids=["the set-up's rows", "rows pasted from R"])
def test_exercise_9_in_r(checker, pasted):
    check, page = checker(), Page.of("R", EX09)
    if pasted:  # into a notebook whose own seed draws other rows
        train = Stream(3, "Rounding").split(777, 544)[0]
        check = checker(SPLIT_SEED=17, train=train, test=np.setdiff1d(range(777), train))
    accepts(check, "9a", page, "{} colleges to train on and {} to test on", "n_train n_test")
    accepts(check, "9b", page, "Test MSE: {}", "test_mse")
    for part in "cdef":
        where = f"({part})...chosen...: {{}}...Test MSE: {{}}"
        accepts(check, f"9{part}", page, where, "chosen test_mse")
    count = "(d)...cross-validation: {}...not zero: {} of...Test MSE: {}"
    accepts(check, "9d", page, count, "chosen n_nonzero test_mse")
    accepts(check, "9g", test_r2=page.after("(g)").numbers("Least squares {} {} {}")[2])


def test_the_lesson_of_exercise_10(checker):
    check, page = checker(), Page.of("exercises", EX10)
    accepts(check, "10e", page, "MSE is lowest at size {}, where it is {}", "size test_mse")
    kept = re.findall(r"^\| (X\d+) \| \S+ \| \S+ \|", page.text, flags=re.MULTILINE)
    r2 = "R² is {} on the training rows and {}"
    accepts(check, "10f", page, r2, "train_r2 test_r2", predictors=kept)
    accepts(check, "10g", page, "distance is lowest at size {}, where it is {}", "size distance")


def test_exercise_10_in_scikit_learn(checker):
    page, drawn = Page.of("scikit-learn", EX10), drawn_by_scikit_learn(EX10, until="y_test")
    check = checker(**drawn)
    accepts(check, "10c", page, "Answer (c)...predictor, {} with 10", "train_mse")
    accepts(check, "10d", page, "Answer (d)...predictor, {} with 10", "test_mse")
    accepts(check, "10e", page, "MSE is lowest at size {}, where it is {}", "size test_mse")
    size, mse, train_r2, test_r2 = page.numbers("Best size {} {} {} {}")
    accepts(check, "10e", size=size, test_mse=mse)
    kept = page.names("It keeps", "Real")
    accepts(check, "10f", predictors=kept, train_r2=train_r2, test_r2=test_r2)
    accepts(check, "10g", page, "distance is lowest at size {}, where it is {}", "size distance")


def test_exercise_10_in_r(checker):
    check, page = checker(), Page.of("R", EX10)
    for part, keyword in {"c": "train_mse", "d": "test_mse"}.items():
        sizes, errors = page.after(f"({part})").text.splitlines()[1:3]
        by_size = dict(zip(sizes.split(), errors.split(), strict=True))
        accepts(check, f"10{part}", **{keyword: by_size["10"]})
    accepts(check, "10e", page, "lowest with {} predictors: {}", "size test_mse")
    rows = re.findall(rf"^(X\d+) +{NUMBER} +{NUMBER}$", page.text, flags=re.MULTILINE)
    kept = [name for name, _, estimate in rows if float(estimate)]
    r2 = "R-squared: {} on the training rows, {}"
    accepts(check, "10f", page, r2, "train_r2 test_r2", predictors=kept)
    accepts(check, "10g", page, "It is lowest with {} predictors: {}", "size distance")
