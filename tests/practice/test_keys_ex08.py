"""Exercise 8, done by brute force and in scikit-learn, and as the R script prints it."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import Lasso, LassoCV, LassoLars

from islr6.practice import check
from islr6.r import Stream

PRINTED = Path(__file__).parents[2] / "notebooks/R/ex08_polynomial_selection.txt"


class Student:
    def __init__(self, seed, checker):
        self.x, noise = Stream(seed).rnorm(200).reshape(2, 100)
        self.powers = self.x[:, None] ** np.arange(1, 11)
        cubic = 10 + self.powers[:, :3] @ [-5, 6, 3] + noise
        self.y = {"8c": cubic, "8e": cubic, "8f": 10 + 5 * self.x**7 + noise}
        self.check = checker(DATA_SEED=seed)

    def rss(self, part, columns):
        design = np.column_stack([np.ones(100), self.powers[:, list(columns)]])
        return np.linalg.lstsq(design, self.y[part])[1][0]

    def by_bic(self, part, models):
        best = min(models, key=lambda m: 100 * np.log(self.rss(part, m)) + len(m) * np.log(100))
        return [f"I(x^{j + 1})" for j in best]


@pytest.fixture(params=[123, 4, 9])
def student(request, checker):
    return Student(request.param, checker)


def test_the_data(student):
    assert student.check("8a", x_mean=student.x.mean(), x_sd=student.x.std()).status == "right"
    assert student.check("8b", y_mean=student.y["8c"].mean()).status == "right"
    assert student.check("8b", y_mean=student.y["8f"].mean()).status == "wrong"


@pytest.mark.parametrize("part", ["8c", "8f"])
def test_best_subset(student, part):
    sizes = np.arange(1, 11)
    models = [min(combinations(range(10), k), key=lambda m: student.rss(part, m)) for k in sizes]
    rss = np.array([student.rss(part, model) for model in models])
    cp, adjr2 = np.argmin(rss + 2 * sizes * rss[-1] / 89), np.argmin(rss / (99 - sizes))
    book_bic = np.argmin(rss + np.log(100) * sizes * rss[-1] / 89)
    verdict = student.check(part, cp_size=cp + 1, bic_size=book_bic + 1, adjr2_size=adjr2 + 1)
    assert verdict.status == "right"
    assert "count from 0" in str(student.check(part, cp_size=cp))
    if part == "8c":
        assert student.check(part, bic_terms=student.by_bic(part, models)).status == "right"
        assert student.check(part, bic_terms=["x", "x^9"]).status == "wrong"


def test_stepwise(student):
    forward, backward = [set()], [set(range(10))]
    for _ in range(9):
        grown = [forward[-1] | {j} for j in set(range(10)) - forward[-1]]
        forward.append(min(grown, key=lambda m: student.rss("8c", m)))
        cut = [backward[-1] - {j} for j in backward[-1]]
        backward.append(min(cut, key=lambda m: student.rss("8c", m)))
    terms = [student.by_bic("8c", models) for models in (forward, backward)]
    assert student.check("8d", forward_terms=terms[0], backward_terms=terms[1]).status == "right"
    variance = student.rss("8c", range(10)) / 89
    for name, models in {"forward_cp_terms": forward, "backward_cp_terms": backward}.items():
        best = min(models, key=lambda m: student.rss("8c", m) + 2 * len(m) * variance)
        assert student.check("8d", **{name: [f"x^{j + 1}" for j in best]}).status == "right"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("part", "term"), [("8e", 0), ("8f", 6)])
def test_the_lasso(student, part, term):
    sd, y = student.powers.std(axis=0), student.y[part]
    per_sd = LassoLars(0.1).fit(student.powers / sd, y).coef_[term]
    tuned = LassoCV(cv=3).fit(student.powers / sd, y)
    verdict = student.check(
        part, fixed_slope=per_sd / sd[term], chosen=tuned.alpha_, terms=tuned.coef_
    )
    assert verdict.status == "right"
    assert student.check(part, fixed_slope=3 * per_sd / sd[term]).status == "wrong"
    assert (
        student.check(part, chosen=0.1, terms=[f"x{j}" for j in (4, 6, 8, 9, 10)]).status != "right"
    )
    assert student.check(part, terms=tuned.coef_).status == "unsure"
    assert "negative" in str(student.check(part, chosen=-3, terms=["x"]))
    if part == "8f":
        assert "per SD" in str(student.check(part, fixed_slope=per_sd))


@pytest.mark.parametrize(("sizes_part", "lasso_part"), ["ce", "ff"])
def test_what_r_prints_is_right(sizes_part, lasso_part):
    printed = PRINTED.read_text(encoding="utf-8")
    subsets = printed.partition(f"({sizes_part}) Best subset")[2]
    cp, bic, adjr2 = re.findall(r"chooses size (\d+)", subsets)[:3]
    assert check(f"8{sizes_part}", cp_size=cp, bic_size=bic, adjr2_size=adjr2).status == "right"
    lasso = printed.partition(f"({lasso_part}) The lasso")[2]
    chosen = re.search(r"at the minimum: ([\d.]+\d)", lasso)[1]
    slopes = re.findall(r"^(X\S*) +(-?[\d.]+) +(-?[\d.]+) ", lasso, flags=re.MULTILINE)[:10]
    fixed_slope = slopes[0 if lasso_part == "e" else 6][1]
    terms = [name for name, _, at_minimum in slopes if float(at_minimum)]
    verdict = check(f"8{lasso_part}", fixed_slope=fixed_slope, chosen=chosen, terms=terms)
    assert verdict.status == "right"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_solver_that_stops_early_is_not_called_wrong(student):
    sd, y = student.powers.std(axis=0), student.y["8f"]
    Z = (student.powers - student.powers.mean(axis=0)) / sd
    for slopes in (
        Lasso(0.1, max_iter=100_000).fit(Z, y).coef_,
        Lasso(0.1, selection="random", random_state=0).fit(Z, y).coef_,
        sm.OLS(y - y.mean(), Z).fit_regularized(alpha=0.1).params,
    ):
        verdict = student.check("8f", fixed_slope=slopes[6] / sd[6], chosen=0.1, terms=slopes)
        assert verdict.status != "wrong"
    verdict = student.check("8f", fixed_slope=Lasso(0.1).fit(Z, y).coef_[6] / sd[6])
    assert verdict.status == "right" and "short of the minimum" in str(verdict)


def test_a_reason_that_several_answers_earn_is_given_once():
    verdict = str(check("8c", cp_size=2, bic_size=2))
    assert "For `cp_size` and `bic_size`:" in verdict and verdict.count("`argmin`") == 1


def test_either_variance_is_named(student):
    for ddof in 0, 1:
        assert "variance" in str(student.check("8a", x_sd=student.x.var(ddof=ddof)))
