"""Which coefficients a bootstrap resample cannot estimate, and which statistics rest on them.

A fit reports such a coefficient as 0, and a statistic is any function, so the 0 cannot be told
from an estimate afterwards. Instead `bootstrap` watches the coefficients that its statistic reads.
If some were not estimable, it calls the statistic again with those blank, to see what changes.
"""

from contextvars import ContextVar

import numpy as np
import pandas as pd

from islr6._core.inputs import INTERCEPT, Floats
from islr6._core.problem import Problem
from islr6._core.tolerances import SAFE_DIVISOR

# Inside a bootstrap: the resample's count of distinct rows, the coefficients that are to read as
# NaN, and a set that collects the names of the inestimable ones.
WATCH: ContextVar[tuple[int, set, set] | None] = ContextVar("watch", default=None)


def watched(coefficients: pd.DataFrame, problem: Problem, slopes: Floats) -> pd.DataFrame:
    """A path's table of coefficients, which is left as it is outside a bootstrap."""
    if (watch := WATCH.get()) is None:
        return coefficients
    distinct_rows, blank, inestimable = watch
    constant, V = problem.lengths == 0, problem.svd[2]
    lost, shifted = constant, problem.means[constant].any()
    # With too few rows every column is aliased, and a method that selects or shrinks is at home.
    if V.shape[1] < distinct_rows - 1 or not problem.rss(slopes).any():
        lost = (V**2).sum(axis=1) < 1 - SAFE_DIVISOR
        offsets = lost * problem.means / np.where(constant, np.inf, problem.lengths)
        shifted |= np.linalg.norm(offsets @ V) < (1 - SAFE_DIVISOR) * np.linalg.norm(offsets)
    names = {*problem.names[lost], *([INTERCEPT] if shifted else [])}
    inestimable.update(names)
    if names & blank:
        coefficients.loc[:, coefficients.columns.isin(names & blank)] = np.nan
    return coefficients
