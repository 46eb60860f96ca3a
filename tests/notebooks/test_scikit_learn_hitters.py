"""The Hitters lab in scikit-learn agrees with islr6 on the same rows."""

from functools import partial

import pytest
from numpy.testing import assert_allclose
from scikit_learn_route import (
    assert_same_search,
    assert_same_slopes,
    code_cells,
    methods,
    respelt,
    run,
)
from sklearn.model_selection import PredefinedSplit

import islr6
from islr6.r import Stream


def test_the_hitters_lab_agrees(hitters):
    X, y = hitters
    folds, outer, sizes = Stream(1).folds(263, 3), Stream(2).folds(263, 2), [1, 6, 10, 19]
    grids = {"ridge_alphas": [0.1, 10.0, 300.0], "lasso_alphas": [1.0, 10.0, 50.0]}
    splits = {"folds": PredefinedSplit(folds), "outer": PredefinedSplit(outer)}
    ours = run(code_cells("hitters_lab"), sizes=sizes, **splits, **grids)

    path = islr6.forward(X, y)
    order = ours["order"].str.replace("_", "")
    assert [set(order[:k]) for k in range(20)] == [set(path.at(k).predictors) for k in range(20)]
    assert_allclose(ours["cp"], islr6.cp(path, scale="book")[sizes])

    for name, method in {"Forward": islr6.forward, **methods(**grids)}.items():
        search = ours["searches"][name]
        chosen = assert_same_search(search, islr6.cross_validate(method, X, y, folds))
        assert_same_slopes(ours["slopes"][name], chosen.standardised)

        [values] = search.param_grid.values()
        for train, test in splits["outer"].split():
            cv = islr6.cross_validate(method, X.iloc[train], y.iloc[train], ours["inner"])
            model = cv.path.at(cv.fold_mse[values].mean().idxmin())
            nested = ours["predictions"][name].iloc[test]
            assert_allclose(nested, model.predict(X.iloc[test]), atol=1e-3)

    for name, fit in [("ridge", partial(islr6.ridge, units="book")), ("lasso", islr6.lasso)]:
        drawn = ours[f"{name}_slopes"]
        exact = fit(X, y, drawn.index).standardised.loc[drawn.index]
        assert_allclose(respelt(drawn.T).T[exact.columns], exact, atol=1e-3)

    in_the_books_units = 2 * len(y) * 0.3
    exact = islr6.lasso(X, y, [in_the_books_units], units="book").at(in_the_books_units)
    assert_same_slopes(ours["stopped"]["Tight tol"], exact.standardised)
    assert ours["stopped"].diff(axis=1).abs().max(axis=None) > 1

    # Pure noise seems to beat the mean only when the selection has seen the held-out rows.
    early, inside = (((y - ours[name]) ** 2).mean() for name in ("early", "inside"))
    assert early < 0.8 * y.var() and y.var() < inside

    fitted = ours["Forward"](2).fit(X, y)
    with pytest.raises(ValueError, match="same order"):
        fitted.predict(X.iloc[:, ::-1])
