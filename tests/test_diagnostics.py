import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import islr6
from islr6 import plots
from islr6._core.durbin_watson import durbin_watson_p
from islr6.r import Stream

P_VALUES = ["Shapiro-Wilk p", "Breusch-Pagan p", "Durbin-Watson p"]


def cars():
    return islr6.design(islr6.load("mtcars"), "mpg")


def noise(n, p, seed=1):
    values = Stream(seed).rnorm(n * (p + 1)).reshape(n, p + 1)
    return pd.DataFrame(values[:, :p]).add_prefix("x"), pd.Series(values[:, p] + values[:, 0])


def reference_data(name):
    if name == "3000 rows":
        a, steps, errors = Stream(1).rnorm(9000).reshape(3, -1)
        return pd.DataFrame({"a": a, "b": steps.cumsum()}), pd.Series(a + errors)
    if name.startswith("Hitters"):
        X, y = islr6.design(islr6.load("Hitters").dropna(), "Salary")
    elif name.startswith("Auto"):
        X = islr6.load("Auto")
        y = X["mpg"]
    else:
        X, y = cars()
        X = X.assign(eight=1.0 * (X["carb"] == 8))
    rows = int(name.split()[1]) if name.endswith("rows") else len(y)
    return X.iloc[:rows], y.iloc[:rows]


def check(model, X, y):
    """One model's row of the table, and its notes as one text."""
    result = islr6.diagnose({"model": model}, X, y)
    return result.table.loc["model"], " ".join(result.notes["model"])


@pytest.mark.parametrize(
    "name",
    [
        "mtcars",
        "mtcars, one predictor",
        "mtcars, 7 rows",
        "Hitters, 80 rows",
        "Auto, 60 rows",
        "Hitters",
        "leverage 1",
        "3000 rows",
    ],
)
def test_agrees_with_r(name, from_r):
    r = from_r("diagnostics")[name]
    X, y = reference_data(name)
    result = islr6.diagnose(islr6.least_squares(X[r["predictors"]], y), X, y)
    row, rows = result.table.iloc[0], result.rows["Least squares"].head(40)
    ours = row[["R²", "Shapiro-Wilk p", "Breusch-Pagan p", "Durbin-Watson"]].tolist()
    theirs = [r[key] for key in ("r2", "shapiro", "breusch_pagan", "durbin_watson")]
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)
    tolerance = 1e-3 if len(y) >= 100 else 1e-6  # there R approximates
    np.testing.assert_allclose(row["Durbin-Watson p"], r["durbin_watson_p"], rtol=tolerance)
    np.testing.assert_allclose(result.vif["Least squares"], r["vif"], rtol=1e-6)
    columns = {"Leverage": "leverage", "Standardised": "standardised", "Cook's distance": "cook"}
    for column, key in columns.items():
        np.testing.assert_allclose(rows[column], np.array(r[key], float), rtol=1e-6)


def test_many_rows_lose_only_shapiro_wilk():
    X, y = noise(50_000, 3)
    row, notes = check(islr6.least_squares(X, y), X, y)
    assert row.index[row.isna()].tolist() == ["Shapiro-Wilk p"]
    assert "5,000 rows" in notes
    assert durbin_watson_p(2, np.empty((50_000, 0))) == pytest.approx(0.5)  # by symmetry


def awkward_models():
    X, y = cars()
    wide, tall = noise(30, 100), noise(6000, 2)
    aliased, lone = X.assign(twice=2 * X["wt"], same=0.1), X.assign(eight=1.0 * (X["carb"] == 8))
    named = X[["wt", "hp"]].set_axis(["price ($)", "$x^$"], axis=1).rename(lambda r: f"_$^${r}")
    groups = np.array([0.0, 0, 1, 1, 0, 0, 1, 1]), np.array([1.0, 3, 5, 7, 3, 1, 5, 7])
    ls = islr6.least_squares
    cases = {
        "ridge at p > n": (lambda *d: islr6.ridge(*d, [1]).at(1), *wide, "assume least squares"),
        "lasso": (lambda *d: islr6.lasso(*d, [1e-4]).at(1e-4), X, y, "assume least squares"),
        "PLS": (lambda *d: islr6.pls(*d).at(2), X, y, "assume least squares"),
        "interpolation": (lambda *d: islr6.forward(*d).at(29), *wide, "fit is perfect"),
        "no predictor": (lambda *d: islr6.forward(*d).at(0), X, y, "no predictor"),
        "aliased": (lambda *d: islr6.ridge(*d, [0]).at(0), aliased, y, "aliased"),
        "leverage 1": (ls, lone, y, "leverage of 1"),
        "constant response": (ls, X, 0 * y + 0.1, "response is constant"),
        "one spare row": (ls, *noise(5, 3), "one residual degree"),
        "equal residuals": (ls, *groups, "all of one size"),
        "names": (ls, named, y.set_axis(named.index), ""),
        "many rows": (ls, *tall, "Shapiro-Wilk"),
    }
    return [pytest.param(*case, id=name) for name, case in cases.items()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("method", "X", "y", "reason"), awkward_models())
def test_what_is_undefined_is_left_out_and_said(method, X, y, reason):
    model = method(X, y)
    row, notes = check(model, X, y)
    assert reason in notes if reason else notes == ""
    assert row.isna().any() == (reason not in ("", "leverage of 1"))
    if reason in ("assume least squares", "fit is perfect", "one residual degree"):
        assert row[P_VALUES].isna().all()
    figure = plots.diagnostics(model, X, y, title="$x^$", units="$")
    figure.canvas.draw()
    plt.close(figure)
    texts = [text.get_text() for ax in figure.axes for text in ax.texts]
    no_leverage = reason in ("assume least squares", "fit is perfect", "response is constant")
    assert any("left out" in text for text in texts) == no_leverage


def test_no_predictor_agrees_with_r(from_r):
    X, y = cars()
    row, _ = check(islr6.lasso(X, y, [99]).at(99), X, y)
    assert row["Durbin-Watson p"] == pytest.approx(from_r("diagnostics")["no predictor"], rel=1e-6)


def test_the_same_fit_gets_the_same_checks_however_it_was_made():
    X, y = cars()
    expected = check(islr6.least_squares(X, y), X, y)[0]
    aliased, rescaled = X.assign(twice=2 * X["wt"], same=0.1), X * 1e-9 + 1e-3
    for model, *data in [
        (islr6.pcr(X, y).at(10), X.iloc[:, ::-1], y),
        (islr6.ridge(X, y, [0]).at(0), X, y),
        (islr6.least_squares(aliased, y), aliased, y),
        (islr6.least_squares(rescaled, y * 1e12 + 1e17), rescaled, y * 1e12 + 1e17),
        (islr6.least_squares(X.to_numpy(), y.to_numpy()), X.to_numpy(), y.to_numpy()),
    ]:
        np.testing.assert_allclose(check(model, *data)[0], expected, rtol=1e-6)


def test_nearly_collinear_powers_are_still_least_squares():
    x = 1 + Stream(1).runif(100)
    X, y = np.vander(x, 10)[:, :-1], np.sin(x) + Stream(2).rnorm(100)
    orthogonal = np.polynomial.legendre.legvander(2 * x - 3, 9)[:, 1:]
    raw, expected = (check(islr6.least_squares(A, y), A, y)[0] for A in (X, orthogonal))
    np.testing.assert_allclose(raw[P_VALUES], expected[P_VALUES], rtol=1e-3)


def test_several_models_share_one_table():
    X, y = cars()
    models = {"Full": islr6.least_squares(X, y), "Small": islr6.least_squares(X[["wt"]], y)}
    result = islr6.diagnose(models, X, y)
    assert result.table["Predictors"].to_dict() == {"Full": 10, "Small": 1}
    assert result.vif["Small"].dropna().to_dict() == {"wt": pytest.approx(1)}


def test_other_rows_and_paths_are_refused():
    X, y = cars()
    model = islr6.least_squares(X, y)
    for data in (X[:20], y[:20]), (X, np.log(y)), (X, y.to_numpy()[::-1]):
        with pytest.raises(ValueError, match="not the 32 rows"):
            islr6.diagnose(model, *data)
    with pytest.raises(ValueError, match=r"\.at\(value\)"):
        islr6.diagnose(islr6.ridge(X, y), X, y)


def test_the_figure_draws_rs_leverages_and_names_the_most_influential_row(from_r):
    X, y = cars()
    r = from_r("diagnostics")["mtcars"]
    figure = plots.diagnostics(islr6.least_squares(X, y), X, y)
    plt.close(figure)
    points = next(ax for ax in figure.axes if "Leverage" in ax.get_xlabel()).lines[0].get_xydata()
    np.testing.assert_allclose(points.T, [r["leverage"], r["standardised"]], rtol=1e-6)
    assert figure.legends[0].get_texts()[0].get_text() == X.index[np.argmax(r["cook"])]


def test_importing_the_plots_does_not_load_statsmodels():
    # seaborn itself imports the bare package, which holds only a version number.
    code = (
        "import sys, statsmodels; bare = set(sys.modules); import islr6.plots; "
        "print([m for m in set(sys.modules) - bare if 'statsmodels' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
