"""The scikit-learn notebooks agree with islr6, and do not need it.

Each notebook's own code runs here on rows and folds from `islr6.r.Stream`. Short grids keep that
quick. The tests of the library hold islr6 to R, which ties the three routes together.
"""

import ast
import re
import sys
from functools import partial
from pathlib import Path

import jupytext
import matplotlib
import nbformat
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import PredefinedSplit

import islr6
from islr6.r import Stream

FOLDER = Path(__file__).parents[2] / "notebooks" / "scikit-learn"
NAMES = sorted(path.stem for path in FOLDER.glob("*.py"))
LIBRARIES = {"matplotlib", "numpy", "pandas", "seaborn", "sklearn", "statsmodels"}
# The set that a notebook loads, and whether the book's CSV starts with a column of row labels.
DATA = {
    "ex09_college_applications": ("College", True),
    "ex11_boston_crime": ("Boston", True),
    "hitters_lab": ("Hitters", False),
}

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


def code_cells(name):
    cells = jupytext.read(FOLDER / f"{name}.py").cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def run(cells, until=None, **pinned):
    """The variables after the cells that draw no figure, with `pinned` ones held at our values."""
    variables = dict(pinned)
    for source in cells:
        if "plt.show()" in source or until in variables:
            continue
        for statement in ast.parse(source).body:
            exec(compile(ast.Module([statement], []), "notebook", "exec"), variables)
            variables.update(pinned)
    return variables


@pytest.fixture(autouse=True)
def keep_the_plot_style():
    with matplotlib.rc_context():
        yield


def respelt(table):
    """pandas names a dummy `League_N`, where R and islr6 have `LeagueN`."""
    return table.rename(lambda name: name.replace("_", ""))


def assert_same_slopes(ours, theirs):
    assert_allclose(respelt(ours)[theirs.index], theirs, rtol=1e-5, atol=1e-6 * theirs.abs().max())


def assert_same_search(search, cv):
    """Check every fold's error at every tuning value, and return islr6's model at the choice."""
    [values], [best] = search.param_grid.values(), search.best_params_.values()
    scores = [search.cv_results_[f"split{k}_test_score"] for k in range(search.n_splits_)]
    expected = cv.fold_mse[list(values)]
    assert_allclose(-np.array(scores), expected, rtol=1e-5)
    # GridSearchCV weights the folds equally, where `cv.best` weights them by their rows.
    assert best == expected.mean().idxmin()
    return cv.path.at(best)


def methods(ridge_alphas, lasso_alphas):
    """`Ridge`'s alpha is the book's λ, and `Lasso`'s is glmnet's."""
    return {
        "Ridge": partial(islr6.ridge, lambdas=ridge_alphas, units="book"),
        "Lasso": partial(islr6.lasso, lambdas=lasso_alphas),
        "PCR": islr6.pcr,
        "PLS": islr6.pls,
    }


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


def test_exercise_9_agrees():
    X, y = islr6.design(islr6.load("College"), "Apps")
    train, test = Stream(3, "Rounding").split(len(y), 544)
    folds, alphas = Stream(3, "Rounding").folds(544, 3), [1.0, 20.0, 300.0]

    def split(X, y, **_):
        return X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]

    cells = code_cells("ex09_college_applications")
    ours = run(cells, train_test_split=split, folds=PredefinedSplit(folds), alphas=alphas)
    X_train, X_test, y_train, y_test = split(X, y)

    models = {"Least squares": islr6.least_squares(X_train, y_train)}
    for name, method in methods(alphas, alphas).items():
        cv = islr6.cross_validate(method, X_train, y_train, folds)
        models[name] = assert_same_search(ours[name.lower()], cv)
    for name, model in models.items():
        assert_same_slopes(ours["slopes"][name], model.standardised)
        assert ours["results"]["Test MSE"][name] == pytest.approx(model.mse(X_test, y_test))
    assert np.count_nonzero(ours["lasso_slopes"]) == len(models["Lasso"].predictors)

    alpha = ours["ridge"].best_params_["ridge__alpha"]
    for_glmnet = alpha * y_train.std(ddof=0) / len(y_train)
    ridge = islr6.ridge(X_train, y_train, [for_glmnet]).at(for_glmnet)
    assert_same_slopes(ours["slopes"]["Ridge"], ridge.standardised)


def test_exercise_10_agrees():
    stream, names = Stream(1), [f"X{j}" for j in range(1, 21)]
    X = pd.DataFrame(stream.rnorm(20_000).reshape((1000, 20), order="F"), columns=names)
    beta = pd.Series(stream.rnorm(20, mean=1, sd=2), index=names)
    beta.iloc[[1, 8, 13, 16]] = 0
    y = X @ beta + stream.rnorm(1000, sd=3)
    train, test = Stream(2, "Rounding").split(1000, 100)
    rows = {"X_train": X.iloc[train], "y_train": y[train]}
    rows |= {"X_test": X.iloc[test], "y_test": y[test]}

    ours = run(code_cells("ex10_test_error"), **rows)

    path = islr6.best_subset(X.iloc[train], y[train])
    test_mse = path.mse(X.iloc[test], y[test])
    assert ours["subsets"] == {k: path.at(k).predictors for k in range(1, 21)}
    assert_allclose(ours["slopes"].T, path.coef.loc[1:, names], rtol=1e-6)
    assert_allclose(ours["train_mse"], path.rss.loc[1:] / 100)
    assert_allclose(ours["test_mse"], test_mse.loc[1:])
    assert ours["best_size"] == test_mse.idxmin()
    misses = path.coef.loc[1:, names] - ours["beta"]  # the notebook measures from its own slopes
    assert_allclose(ours["distance"], np.linalg.norm(misses, axis=1))


def test_exercise_11_agrees():
    X, y = islr6.design(islr6.load("Boston"), "crim")
    folds = Stream(1).folds(len(y), 3)
    grids = {"ridge_alphas": [0.1, 10.0, 300.0], "lasso_alphas": [0.01, 0.1, 1.0]}
    ours = run(code_cells("ex11_boston_crime"), folds=PredefinedSplit(folds), **grids)
    cv_mse = ours["results"]["CV MSE"]

    for name, method in {"Best subset": islr6.best_subset, **methods(**grids)}.items():
        cv, search = islr6.cross_validate(method, X, y, folds), ours["searches"][name]
        assert_same_slopes(ours["slopes"][name], assert_same_search(search, cv).standardised)
        assert cv_mse[name] == pytest.approx(cv.mse[next(iter(search.best_params_.values()))])

    cv = islr6.cross_validate(islr6.best_subset, X, y, folds)
    assert_allclose(cv_mse[["Mean only", "Best two", "Least squares"]], cv.mse[[0, 2, 12]])
    assert ours["two"] == cv.path.at(2).predictors == ["rad", "lstat"]  # as the prose names them
    assert_allclose(ours["proposed"].params, cv.path.at(2).nonzero)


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


@pytest.mark.parametrize("name", NAMES)
def test_the_only_use_of_islr6_is_to_load_the_data(name):
    code = "\n".join(code_cells(name))
    uses = [line for line in code.splitlines() if "islr6" in line]
    if name in DATA:
        data = DATA[name][0]
        assert uses == ["import islr6", f'{data.lower()} = islr6.load("{data}")']
    else:
        assert uses == []
    imported = set(re.findall(r"^\s*(?:from|import) (\w+)", code, flags=re.MULTILINE))
    assert imported - sys.stdlib_module_names - {"islr6"} <= LIBRARIES


@pytest.mark.parametrize("name", DATA)
def test_the_books_csv_gives_the_same_data_without_islr6(name, tmp_path, monkeypatch):
    data, labelled = DATA[name]
    cells = code_cells(name)
    loaded = run(cells, until="y")
    islr6.load(data).to_csv(tmp_path / f"{data}.csv", index=labelled, na_rep="NA")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "islr6", None)

    swapped = [
        cell.splitlines()[-1].removeprefix("# ") if "islr6" in cell else cell for cell in cells
    ]
    read = run(swapped, until="y")

    assert list(read["X"]) == list(loaded["X"])
    assert_allclose(read["X"], loaded["X"])
    assert_allclose(read["y"], loaded["y"])


@pytest.mark.parametrize("name", NAMES)
def test_no_warning_is_shown_or_hidden_and_every_figure_is_described(name):
    cells = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4).cells
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        assert "warnings" not in cell.source
        assert all(output.get("name") != "stderr" for output in cell.outputs)
        assert ("plt.show()" in cell.source) == bool(cell.metadata.get("alt"))
