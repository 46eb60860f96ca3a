"""Exercise 7, done with SciPy's densities, soundly and with the usual mistakes."""

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import laplace, norm

from islr6.r import Stream


class Student:
    def __init__(self, checker, seed, sigma, b, c):
        draws = Stream(seed).rnorm(60).reshape(3, 20).T
        self.X = (draws[:, :2] - draws[:, :2].mean(axis=0)) / draws[:, :2].std(axis=0)
        self.y = 3 + self.X @ [2, 1] + sigma * draws[:, 2]
        self.sigma, self.b, self.c = sigma, b, c
        self.check = checker(SEED=seed, SIGMA=sigma, LAPLACE_SCALE=b, NORMAL_VARIANCE=c)

    def log_posterior(self, slopes, prior):
        slopes = np.asarray(slopes)
        means = self.y.mean() + slopes @ self.X.T
        return norm.logpdf(self.y, means, self.sigma).sum(-1) + prior.logpdf(slopes).sum(-1)

    def log_ratio(self, prior, slopes=(2, -1)):
        return self.log_posterior(slopes, prior) - self.log_posterior([0, 0], prior)

    def implied_lambda(self, prior):
        """The λ at which the objective is a multiple of the log posterior, plus a constant."""
        rss_weight = norm.logpdf(0, scale=self.sigma) - norm.logpdf(1, scale=self.sigma)
        return (prior.logpdf(0) - prior.logpdf(1)) / rss_weight


@pytest.fixture(params=[(1, 2, 0.3, 0.25), (5, 3, 0.7, 0.6), (17, 1.5, 1.3, 3)])
def student(request, checker):
    return Student(checker, *request.param)


def test_the_likelihood(student):
    errors = student.y - 3 - student.X @ [2, 1]
    right, wrong = (norm.logpdf(errors, scale=student.sigma**k).sum() for k in (1, 2))
    assert student.check("7a", log_likelihood=right).status == "right"
    assert "variance" in student.check("7a", log_likelihood=wrong).reason
    assert "logarithm" in student.check("7a", log_likelihood=np.exp(right)).reason


def test_the_laplace_prior(student):
    check, prior = student.check, laplace(scale=student.b)
    assert check("7b", log_ratio=student.log_ratio(prior)).status == "right"
    assert check("7b", second_ratio=student.log_ratio(prior, (-1, 3))).status == "right"
    assert "$b$" in check("7b", log_ratio=student.log_ratio(laplace(scale=1 / student.b))).reason
    assert check("7c", lam=student.implied_lambda(prior), is_mean=False).status == "right"
    assert "divides RSS" in check("7c", lam=student.sigma**2 / student.b).reason
    assert "units" in check("7c", lam=student.implied_lambda(prior) / 40).reason
    assert check("7c", is_mean="Yes").status == "wrong"


def test_the_normal_prior(student):
    check, prior = student.check, norm(scale=student.c**0.5)
    assert check("7d", log_ratio=student.log_ratio(prior)).status == "right"
    assert check("7d", second_ratio=student.log_ratio(prior, (-1, 3))).status == "right"
    assert "variance" in check("7d", log_ratio=student.log_ratio(norm(scale=student.c))).reason

    grid = np.stack(np.meshgrid(*[np.linspace(-5, 7, 81)] * 2), axis=-1).reshape(-1, 2)
    mean = softmax(student.log_posterior(grid, prior)) @ grid
    assert check("7e", lam=student.implied_lambda(prior), mean_slope=mean[0]).status == "right"
    assert "Every 2" in check("7e", lam=2 * student.sigma**2 / student.c).reason
    assert "second" in check("7e", mean_slope=mean[1]).reason


def test_rs_posterior_mean_typed_in(checker):
    """The value is from the quadrature in tests/reference/notebooks/ex07_bayesian_view.R."""
    assert checker()("7e", lam=16, mean_slope="[1] 1.278").status == "right"


@pytest.mark.parametrize("seed", range(1, 11))
def test_no_work_is_not_right(checker, seed):
    student = Student(checker, seed, 2, 0.3, 0.25)
    X, centred = student.X, student.y - student.y.mean()
    priors = laplace(scale=0.3), norm(scale=0.5)
    ratios = [student.log_ratio(prior, (-1, 3)) for prior in priors]
    lambdas = [student.implied_lambda(prior) for prior in priors]
    slopes = np.linalg.lstsq(X, centred)[0]
    for part, name, others in [
        ("7a", "log_likelihood", [norm.logpdf(centred, X @ slopes, 2).sum()]),
        ("7b", "log_ratio", []),
        ("7b", "second_ratio", [ratios[1]]),
        ("7d", "log_ratio", []),
        ("7d", "second_ratio", [ratios[0]]),
        ("7c", "lam", [lambdas[1]]),
        ("7e", "lam", [lambdas[0]]),
        ("7e", "mean_slope", [slopes[0]]),
    ]:
        for lazy in 0, 1, -1, 2, 3, 20, 0.3, 0.25:
            assert student.check(part, **{name: lazy}).status != "right", (name, lazy)
        for other in others:
            verdict = student.check(part, **{name: other})
            assert verdict.status == "wrong" and "checked" not in verdict.reason, name


@pytest.mark.parametrize(("words", "status"), [("Not in general", "right"), ("always", "wrong")])
def test_whether_the_lasso_is_the_mean_in_words(checker, words, status):
    assert checker()("7c", is_mean=words).status == status
