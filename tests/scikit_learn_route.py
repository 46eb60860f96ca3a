"""What the tests of the scikit-learn notebooks share.

Each notebook's own code runs on rows and folds from `islr6.r.Stream`. Short grids keep that
quick. The tests of the library hold islr6 to R, which ties the three routes together.
"""

import ast
import warnings
from functools import partial
from pathlib import Path

import jupytext
import matplotlib
import numpy as np
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning

import islr6

FOLDER = Path(__file__).parents[1] / "notebooks" / "scikit-learn"


def code_cells(name):
    cells = jupytext.read(FOLDER / f"{name}.py").cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def run(cells, until=None, **pinned):
    """The variables after the cells that draw no figure, with `pinned` ones held at our values."""
    variables = dict(pinned)
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("error", ConvergenceWarning)
        for source in cells:
            if "plt.show()" in source or until in variables:
                continue
            for statement in ast.parse(source).body:
                exec(compile(ast.Module([statement], []), "notebook", "exec"), variables)
                variables.update(pinned)
    return variables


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
