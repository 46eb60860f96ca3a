"""PCR on all of Hitters has the cross-validation curve that R's pls package gives."""

import pytest

import islr6
from islr6.r import Stream


def test_pcr_on_all_rows_has_the_cv_errors_of_r(hitters, from_r):
    X, y = hitters
    cv = islr6.cross_validate(islr6.pcr, X, y, Stream(2).folds(len(y), recipe="pls"))
    expected = from_r("hitters_components")["all_rows_cv_mse"]

    assert cv.mse.loc[1:].tolist() == pytest.approx(expected, rel=1e-6)
    assert cv.best == 1 + expected.index(min(expected))
