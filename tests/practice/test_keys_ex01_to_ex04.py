"""Exercises 1 to 4. The right choices are found by brute force and by simulation."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.linear_model import lars_path

from islr6.practice import check

NUMERALS = ["i", "ii", "iii", "iv", "v"]
METHODS = ["best subset", "forward", "backward"]


def assert_only_right(part, right, options):
    assert check(part, choice=right).status == "right"
    verdicts = [check(part, choice=option) for option in options if option != right]
    assert {verdict.status for verdict in verdicts} == {"wrong"}
    assert len({verdict.reason for verdict in verdicts}) == len(verdicts)
    assert not any(f" {right} " in f" {verdict.reason.lower()} " for verdict in verdicts)


def searches(seed, p=5):
    """Each method's subsets by size, and their training and test RSS."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, p)) @ rng.normal(size=(p, p))
    y = X @ rng.normal(size=p) + 3 * rng.normal(size=40)

    def rss(subset, rows=slice(20)):
        A = np.column_stack([np.ones(40), X[:, sorted(subset)]])
        return np.sum((y - A @ np.linalg.lstsq(A[:20], y[:20])[0])[rows] ** 2)

    every = set(range(p))
    best = [set(min(combinations(every, k), key=rss)) for k in range(p + 1)]
    up, down = [set()], [every]
    for _ in range(p):
        up.append(min((up[-1] | {j} for j in every - up[-1]), key=rss))
        down.append(min((down[-1] - {j} for j in down[-1]), key=rss))
    found = [best, up, down[::-1]]
    errors = [[[rss(s, rows) for s in f] for f in found] for rows in (slice(20), slice(20, 40))]
    return found, *errors


def test_exercise_1_agrees_with_brute_force():
    found, training, test = zip(*map(searches, range(25)), strict=True)
    for part, errors in ("1a", np.array(training)), ("1b", np.array(test)):
        unbeaten = (errors == errors.min(axis=1, keepdims=True)).all(axis=(0, 2))
        right = METHODS[unbeaten.argmax()] if unbeaten.any() else "cannot tell"
        assert_only_right(part, right, [*METHODS, "cannot tell"])
    nested = [
        all(f[small][k] <= f[large][k + 1] for f in found for k in range(5))
        for small, large in [(1, 1), (2, 2), (2, 1), (1, 2), (0, 0)]
    ]
    assert check("1c", choice=nested).status == "right"
    for flipped in np.eye(5, dtype=bool):
        assert "1 of the 5 wrong" in str(check("1c", choice=nested ^ flipped))


@pytest.mark.parametrize(
    ("part", "given", "status", "words"),
    [
        ("1a", {"choice": "Best subset selection"}, "right", ""),
        ("1b", {"choice": "It depends"}, "right", ""),
        ("1b", {"choice": "stepwise"}, "unsure", "one option"),
        ("1d", {"best_subset": "1,048,576", "stepwise": 211}, "right", ""),
        ("1d", {"best_subset": 1048575}, "wrong", "no predictors"),
        ("1d", {"stepwise": 210}, "wrong", "starts from"),
        ("1d", {"stepwise": 21}, "wrong", "keeps"),
        ("1d", {"stepwise": 2**20}, "wrong", "every subset"),
        ("1d", {"best_subset": 211}, "wrong", "one predictor at a time"),
        ("1b", {"choice": "Impossible to say"}, "right", ""),
        ("1b", {"choice": "backward elimination"}, "wrong", ""),
        ("2a", {"choice": "Less flexible, with lower variance and higher bias"}, "right", ""),
        ("2c", {"choice": "more flexible"}, "unsure", "one option"),
        ("3e", {"choice": "it changes"}, "unsure", "one option"),
        ("3a", {"choice": "Steadily decreases"}, "right", ""),
        ("3b", {"choice": "a U"}, "right", ""),
        ("3b", {"choice": "inverted U"}, "wrong", ""),
        ("4a", {"choice": "falls"}, "wrong", "least squares"),
        ("4e", {"choice": "constant"}, "right", ""),
    ],
)
def test_answers_in_words_and_counts(part, given, status, words):
    verdict = check(part, **given)
    assert verdict.status == status and words in str(verdict)


def curves(fit):
    """Training error, test error, variance, squared bias and noise, along a path of fits."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 20))
    truth = X[:, :5].sum(axis=1) / 2
    responses = truth + rng.normal(size=(60, 50))
    fits = np.array([fit(X, y) @ X.T for y in responses])
    bias = ((fits.mean(axis=0) - truth) ** 2).mean(axis=1)
    variance = fits.var(axis=0).mean(axis=1)
    training = ((fits - responses[:, None]) ** 2).mean(axis=(0, 2))
    return training, bias + variance + 1, variance, bias, np.ones_like(bias)


def ridge(X, y):
    return np.array([np.linalg.solve(X.T @ X + a * np.eye(20), X.T @ y) for a in (0, 15, 100, 1e4)])


def lasso(X, y):
    path = lars_path(X, y, method="lasso")[2]
    return np.transpose([np.interp([0, 1, 2.5, 10], np.abs(path).sum(axis=0), b) for b in path])


@pytest.mark.parametrize(("exercise", "fit"), [("3", lasso), ("4", ridge)])
def test_the_shapes_are_those_of_a_simulation(exercise, fit):
    shapes = {(1, -1): "i", (-1, 1): "ii", (1, 1): "iii", (-1, -1): "iv", (0, 0): "v"}
    for letter, curve in zip("abcde", curves(fit), strict=True):
        first, *_, last = np.sign(np.diff(curve))
        assert_only_right(exercise + letter, shapes[first, last], NUMERALS)


@pytest.mark.parametrize(("part", "right"), [("2a", "iii"), ("2b", "iii"), ("2c", "ii")])
def test_shrinking_trades_variance_for_bias_and_bending_the_reverse(part, right):
    assert_only_right(part, right, NUMERALS[:4])


@pytest.mark.parametrize(
    ("numeral", "wordings"),
    {
        "i": [
            "Increase initially, then eventually start decreasing",
            "rises at first and then falls, in an inverted U",
            "up then down",
        ],
        "ii": [
            "Decrease initially, and then start increasing in a U shape",
            "falls at first and then rises, in a U",
            "U-shaped",
        ],
        "iii": ["Steadily increase.", "rises steadily", "always grows", "goes up", "increasing"],
        "iv": ["Steadily decrease.", "falls steadily", "decreases monotonically", "it drops"],
        "v": ["Remain constant.", "stays constant", "no change", "it doesn't change", "flat"],
    }.items(),
)
def test_a_shape_in_words_gets_the_verdict_of_its_numeral(numeral, wordings):
    expected = check("3b", choice=numeral)
    for words in wordings:
        verdict = check("3b", choice=words)
        assert (verdict.status, verdict.reason) == (expected.status, expected.reason), words


@pytest.mark.parametrize(
    ("numeral", "flexible", "up", "down"),
    [
        ("i", "More", "bias", "variance"),
        ("ii", "More", "variance", "bias"),
        ("iii", "Less", "bias", "variance"),
        ("iv", "Less", "variance", "bias"),
    ],
)
def test_a_trade_in_words_gets_the_verdict_of_its_numeral(numeral, flexible, up, down):
    expected = check("2a", choice=numeral)
    for words in (
        f"{flexible} flexible, and it predicts better when its {up} rises by less than its "
        f"{down} falls",
        f"{flexible} flexible and hence improved prediction accuracy when its increase in {up} is "
        f"less than its decrease in {down}",
    ):
        verdict = check("2a", choice=words)
        assert (verdict.status, verdict.reason) == (expected.status, expected.reason), words


@pytest.mark.parametrize("lazy", [0, 1, 20, "yes", "no", "not", [True] * 5, [False] * 5])
def test_no_work_is_never_right(lazy):
    parts = {"1": "abc", "2": "abc", "3": "abcde", "4": "abcde"}
    for part in (number + letter for number, letters in parts.items() for letter in letters):
        assert check(part, choice=lazy).status != "right", part
    for name in "best_subset", "stepwise":
        assert check("1d", **{name: lazy}).status != "right"
