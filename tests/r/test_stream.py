import numpy as np
import pytest
from numpy.testing import assert_allclose

from islr6.r import Stream


@pytest.mark.parametrize("kind", ["Rejection", "Rounding"])
@pytest.mark.parametrize("seed", [0, 1, 123, -7, 2147483647])
def test_draws_are_rs(from_r, kind, seed):
    stream = Stream(seed, kind)
    drawn = {
        "runif": stream.runif(3),
        "rnorm": stream.rnorm(3, 1, 2),
        "permutation": stream.sample(17) + 1,
        "one": stream.sample(1) + 1,
        "power_of_two": stream.sample(64, 5) + 1,
        "two_chunks": stream.sample(70000, 5) + 1,
        "sixteen_bits": stream.sample(65536, 5, replace=True) + 1,
        "huge_pool": stream.sample(20_000_000, 5) + 1,
        "replaced": stream.sample(10, 12, replace=True) + 1,
        "glmnet_folds": stream.folds(23, 5) + 1,
        "pls_folds": stream.folds(23, 5, "pls") + 1,
        "resamples": stream.resamples(6, 4) + 1,
        "after_a_refill": stream.runif(700)[-1],
    }
    for name, expected in from_r("stream")[f"{kind} {seed}"].items():
        assert_allclose(drawn[name], expected, rtol=1e-10, err_msg=name)


def test_split_keeps_the_order_drawn_and_sorts_the_rest():
    drawn, rest = Stream(1).split(10, 3)
    assert (drawn + 1).tolist() == [9, 4, 7]
    assert np.array_equal(rest + 1, [1, 2, 3, 5, 6, 8, 10])


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: Stream(1.5), "seed"),
        (lambda: Stream(2**31), "seed"),
        (lambda: Stream(1, "rounding"), "sample_kind"),
        (lambda: Stream(1).sample(3, 4), "without replacement"),
        (lambda: Stream(1).rnorm(-1), "whole number"),
        (lambda: Stream(1).rnorm(1, sd=-1), "sd"),
        (lambda: Stream(1).folds(5, 1), "number of folds"),
        (lambda: Stream(1).folds(5, 6), "6 folds from 5 rows"),
    ],
)
def test_bad_requests_are_named(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()
