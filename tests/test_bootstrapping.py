import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import islr6
from islr6.r import Stream

CARS = islr6.load("mtcars")
DRAWS = Stream(1).resamples(len(CARS), 50)


def share(d):
    return (d["Y"].var() - d["X"].cov(d["Y"])) / (d["X"] - d["Y"]).var()


def coefficients(X, y):
    return islr6.least_squares(X, y).coef


def spread(a):
    return [a[:, 0].std(ddof=1), np.corrcoef(a[:, 1], a[:, 2])[0, 1]]


def mean_mpg(d):
    return d["mpg"].mean()


CASES = {
    "share": (share, [islr6.load("Portfolio")], 1000, 1),
    "coefficients": (coefficients, [CARS[["wt", "hp"]], CARS["mpg"]], 599, 7),
    "spread": (spread, [CARS[["disp", "mpg", "qsec"]].to_numpy()], 750, 3),
}


@pytest.mark.parametrize("name", CASES)
def test_bootstrap_agrees_with_boot_and_boot_ci(name, from_r):
    statistic, data, count, seed = CASES[name]
    expected = from_r("resampling_methods")[name]
    draws = Stream(seed).resamples(len(data[0]), count)
    result = islr6.bootstrap(statistic, *data, resamples=draws)
    assert_allclose(result.table(), expected["table"], rtol=1e-8)
    assert_allclose(result.replicates[:3], expected["first"], rtol=1e-8)
    for level, kinds in expected["limits"].items():
        for kind, limits in kinds.items():
            assert_allclose(result.interval(kind, float(level)), limits, rtol=1e-8, err_msg=kind)


def test_values_are_matched_by_name_when_their_order_changes():
    def shares(d):
        return d["am"].value_counts(normalize=True)  # the commoner comes first

    result = islr6.bootstrap(shares, CARS, resamples=DRAWS)
    manual = CARS["am"].to_numpy()[DRAWS].mean(axis=1)
    assert manual.min() < 0.5 < manual.max()
    assert_allclose(result.replicates[1], manual)


def test_true_and_false_give_a_frequency():
    result = islr6.bootstrap(lambda d: d.mean() > 20, CARS[["mpg"]], resamples=DRAWS)
    expected = (CARS["mpg"].to_numpy()[DRAWS].mean(axis=1) > 20).mean()
    assert result.replicates["mpg"].mean() == expected


def test_a_repeated_row_is_not_multiplied_by_a_look_up():
    result = islr6.bootstrap(lambda d: len(d.loc[d.index]), CARS, resamples=DRAWS)
    assert (result.replicates == len(CARS)).all(axis=None)


def test_a_statistic_cannot_change_the_data():
    def careless(values):
        values.sort()
        return values[0]

    values = CARS["mpg"].to_numpy(copy=True)
    islr6.bootstrap(careless, values, resamples=DRAWS)
    assert_allclose(values, CARS["mpg"])


@pytest.mark.parametrize("kind", ["percentile", "basic", "normal"])
def test_a_constant_statistic_has_no_spread(kind):
    result = islr6.bootstrap(lambda d: 0.1, CARS, resamples=DRAWS)
    assert result.table().loc["t1"].tolist() == [0.1, 0, 0]
    assert result.interval(kind).loc["t1"].tolist() == [0.1, 0.1]


@pytest.mark.parametrize(
    ("statistic", "data", "resamples", "message"),
    [
        (CARS, [mean_mpg], DRAWS, "a function and then its data"),
        (mean_mpg, [], DRAWS, "a function and then its data"),
        (mean_mpg, [CARS[:1]], DRAWS, "at least 2"),
        (coefficients, [CARS[["wt"]], CARS["mpg"][1:]], DRAWS, "have 32, 31"),
        (coefficients, [CARS[["wt"]], CARS["mpg"][::-1]], DRAWS, "different indexes"),
        (mean_mpg, [CARS], 1000, r"Stream\(1\).resamples\(32, 1000\)"),
        (mean_mpg, [CARS], DRAWS.T, r"shape \(32, 50\)"),
        (mean_mpg, [CARS], DRAWS[:1], "2 or more rows"),
        (mean_mpg, [CARS], DRAWS / 2, "whole numbers"),
        (mean_mpg, [CARS], DRAWS + 1, "subtract 1"),
        (mean_mpg, [CARS], DRAWS - 1, "from -1"),
        (islr6.least_squares, [CARS[["wt"]], CARS["mpg"]], DRAWS, r"\.coef. It returned Model"),
        (pd.DataFrame.corr, [CARS], DRAWS, "returned DataFrame"),
        (lambda d: "high", [CARS], DRAWS, "returned str"),
        (lambda d: d.mean()[["wt", "wt"]], [CARS], DRAWS, "duplicate names"),
        (lambda d: np.nan, [CARS], DRAWS, "^The statistic is missing"),
        (lambda d: d["mpg"][d["carb"] == 8].mean(), [CARS], DRAWS, r"resample \d+: .* missing"),
        (lambda d: d["carb"].value_counts(), [CARS], DRAWS, r"resample \d+: .* same values"),
        (lambda d: d["carb"].unique(), [CARS], DRAWS, r"resample \d+: .* same values"),
    ],
)
def test_bootstrap_refuses_bad_input(statistic, data, resamples, message):
    with pytest.raises(ValueError, match=message):
        islr6.bootstrap(statistic, *data, resamples=resamples)


@pytest.mark.parametrize(
    ("statistic", "count", "options", "message"),
    [
        (mean_mpg, 50, {"level": 95}, "such as 0.95"),
        (mean_mpg, 50, {"kind": "student"}, "kind must be"),
        (mean_mpg, 38, {}, "38 resamples are too few"),
        (mean_mpg, 20, {"kind": "bca", "level": 0.5}, "more resamples than rows"),
        (lambda d: d["mpg"].min(), 50, {"kind": "bca"}, "'t1': .* both sides"),
    ],
)
def test_an_interval_that_cannot_be_placed_is_refused(statistic, count, options, message):
    result = islr6.bootstrap(statistic, CARS, resamples=DRAWS[:count])
    with pytest.raises(ValueError, match=message):
        result.interval(**options)


def test_39_resamples_give_their_extremes_as_a_95_per_cent_interval():
    result = islr6.bootstrap(mean_mpg, CARS, resamples=DRAWS[:39])
    means = CARS["mpg"].to_numpy()[DRAWS[:39]].mean(axis=1)
    assert_allclose(result.interval().loc["t1"], [means.min(), means.max()])


class TestALevelThatSomeResamplesLack:
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=40), "g": ["rare"] * 2 + ["s", "t"] * 19})
    table["y"] = table.x + 10 * (table.g == "rare") + rng.normal(size=40)
    draws = islr6.r.Stream(1).resamples(40, 120)
    present = (draws < 2).any(axis=1)

    def design(self, levels):
        return islr6.design(self.table.assign(g=pd.Categorical(self.table.g, levels)), "y")

    @pytest.mark.parametrize(
        ("levels", "lost"),
        [(["s", "t", "rare"], ["grare"]), (["rare", "s", "t"], ["Intercept", "gs", "gt"])],
    )
    def test_only_the_coefficients_that_need_it_leave_those_out(self, levels, lost):
        X, y = self.design(levels)
        A = np.column_stack([np.ones(40), X])
        expected = [np.linalg.lstsq(A[rows], y.to_numpy()[rows])[0] for rows in self.draws]
        expected = pd.DataFrame(expected, columns=["Intercept", *X])
        expected.loc[~self.present, lost] = np.nan
        result = islr6.bootstrap(coefficients, X, y, resamples=self.draws)
        assert not self.present.all()
        assert_allclose(result.replicates, expected)
        assert_allclose(result.se, expected.std())
        for kind in "percentile", "bca":
            assert np.isfinite(result.interval(kind, 0.8)).all(axis=None)

    @pytest.mark.parametrize(
        ("statistic", "needs_it"),
        [
            (lambda X, y: coefficients(X, y)["grare"] - coefficients(X, y)["gt"], True),
            (lambda X, y: coefficients(X.to_numpy(), y).to_numpy()[-1], True),
            (lambda X, y: islr6.ridge(X, y, [1]).at(1).standardised["grare"], True),
            (lambda X, y: islr6.least_squares(X, y).nonzero.get("grare", 0), True),
            (lambda X, y: coefficients(X, y)["x"], False),
            (lambda X, y: X["grare"].mean(), False),
            (lambda X, y: coefficients(X.assign(twice=2 * X.x), y)["twice"], False),
        ],
    )
    def test_so_does_any_statistic_that_rests_on_one(self, statistic, needs_it):
        result = islr6.bootstrap(statistic, *self.design(["s", "t", "rare"]), resamples=self.draws)
        assert np.array_equal(result.replicates["t1"].isna(), ~self.present & needs_it)
