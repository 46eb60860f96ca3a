"""Exercise 8 in scikit-learn agrees with islr6 on the same rows."""

import pandas as pd
from numpy.testing import assert_allclose
from scikit_learn_route import assert_same_search, assert_same_slopes, code_cells, run
from sklearn.model_selection import PredefinedSplit

import islr6
from islr6.r import Stream


def test_exercise_8_agrees():
    stream, folds, alphas = Stream(123), Stream(1, "Rounding").folds(100, 5), [0.02, 0.1, 1.0]
    x, noise = stream.rnorm(100), stream.rnorm(100)
    cells = code_cells("ex08_polynomial_selection")
    ours = run(cells, x=x, noise=noise, folds=PredefinedSplit(folds), alphas=alphas)
    X = pd.DataFrame({f"X^{power}": x**power for power in range(1, 11)})
    cubic, seventh = 10 - 5 * x + 6 * x**2 + 3 * x**3 + noise, 10 + 5 * x**7 + noise

    for path, subsets, cp, coef in [
        (islr6.forward(X, cubic), "forward_subsets", "forward_cp", ours["forward_fit"].params),
        (islr6.backward(X, cubic), "backward_subsets", "backward_cp", ours["backward_fit"].params),
        (islr6.forward(X, seventh), "subsets7", "cp7", ours["forward_coef7"]),
    ]:
        assert list(map(set, ours[subsets])) == [set(path.at(k).predictors) for k in range(11)]
        assert_allclose(ours[cp], islr6.cp(path, scale="book"), rtol=1e-6)
        chosen = path.at(islr6.cp(path).idxmin())
        assert_same_slopes(coef.rename({"const": "Intercept"}), chosen.nonzero)

    for y, search, coef in [(cubic, "search", "lasso_coef"), (seventh, "search7", "lasso_coef7")]:
        cv = islr6.cross_validate(islr6.lasso, X, y, folds, lambdas=alphas)
        chosen = assert_same_search(ours[search], cv)
        assert_same_slopes(ours[coef].rename({"const": "Intercept"}), chosen.coef)
