"""`grahtp` against a second implementation of the course's algorithm, written in R."""

from contextlib import nullcontext

import numpy as np
import pytest
from numpy.testing import assert_allclose

import islr6
from islr6.r import Stream

RESPONSES = {"Hitters": "Salary", "mtcars": "mpg"}
RUNS = [("Hitters", step) for step in ("1/L", "0.25", "0.5", "1", "2", "4", "8")]
RUNS += [("mtcars", step) for step in ("0.5", "2", "4")]


@pytest.mark.parametrize(("data", "step"), RUNS)
def test_every_size_has_rs_slopes_and_cycles(data, step, from_r):
    expected = from_r("math185_grahtp")[data][step]
    X, y = islr6.design(islr6.load(data).dropna(), RESPONSES[data])
    with pytest.warns(UserWarning, match="cycles") if expected["cycles"] else nullcontext():
        path = islr6.grahtp(X, y, expected["step"])
    assert path.cycles == expected["cycles"]
    assert_allclose(path.coef.iloc[1:, 1:], expected["slopes"], rtol=1e-6)
    assert_allclose(path.rss.iloc[1:], expected["rss"], rtol=1e-6)


def test_without_a_step_each_size_takes_the_lowest_rss_of_the_ladder(hitters, from_r):
    expected = from_r("math185_grahtp")["ladder_rss"]
    assert_allclose(islr6.grahtp(*hitters).rss.iloc[1:], expected, rtol=1e-6)


@pytest.mark.filterwarnings("ignore:GraHTP with step")  # sizes below the true one may cycle
@pytest.mark.parametrize("step", [1, None])
def test_a_planted_signal_is_recovered_from_thousands_of_columns(step, from_r):
    expected = from_r("math185_grahtp")["planted"]
    stream = Stream(1)
    X = stream.rnorm(200 * 2000).reshape((200, 2000), order="F")
    planted = stream.sample(2000, 20)
    y = X[:, planted] @ np.tile([1, -1], 10) + stream.rnorm(200, sd=0.5)
    slopes = islr6.grahtp(X, y, step, max_size=20).coef.to_numpy()[-1, 1:]
    assert (np.flatnonzero(slopes) + 1).tolist() == sorted(planted + 1) == expected["columns"]
    assert_allclose(slopes[slopes != 0], expected["slopes"], rtol=1e-6)


@pytest.mark.parametrize("method", [islr6.forward, islr6.backward, islr6.best_subset, islr6.grahtp])
def test_a_file_with_factors_coded_1_and_2_gives_the_same_selections(method, hitters, tmp_path):
    table = islr6.load("Hitters").dropna()
    for name, second in {"League": "N", "Division": "W", "NewLeague": "N"}.items():
        table[name] = 1 + (table[name] == second).astype(int)
    table.to_csv(tmp_path / "hitters.csv", index=False)
    X, y = islr6.design(islr6.read_table(tmp_path / "hitters.csv"), "Salary")
    assert X.columns.tolist() == table.columns.drop("Salary").tolist()
    assert_allclose(method(X, y).coef.iloc[:, 1:], method(*hitters).coef.iloc[:, 1:], rtol=1e-6)
