import numpy as np

import islr6


def test_the_published_information_filter_has_rs_coefficients(from_r):
    X, y = islr6.design(islr6.load("mtcars"), "mpg")
    model = islr6.least_squares(X[["cyl", "disp", "hp", "drat", "wt", "qsec"]], y)
    np.testing.assert_allclose(model.coef, from_r("mtcars_selection")["published_filter"], 1e-6)
