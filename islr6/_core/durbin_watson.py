"""The exact distribution of the Durbin-Watson statistic, which statsmodels lacks.

The statistic is eᵀAe / eᵀe, where A sums the squares of successive differences. So it is at most
d just when eᵀ(A − dI)e ≤ 0. With normal errors that is a weighted sum of squared normals, whose
moment generating function is known and can be inverted numerically.
"""

from collections.abc import Callable
from itertools import count

import numpy as np
from scipy.fft import dct
from scipy.linalg import null_space
from scipy.optimize import minimize_scalar

from islr6._core.inputs import Floats
from islr6._core.tolerances import TIE

MOST_ROWS_FOR_EIGENVALUES = 1000


def durbin_watson_p(statistic: float, basis: Floats) -> float:
    """The chance of a statistic this small or smaller, if the errors are independent and normal.

    `basis` has orthonormal columns that span the centred predictors of a least-squares fit.

    >>> round(durbin_watson_p(2.0, np.empty((3, 0))), 6)  # midway between the bounds, 1 and 3
    0.5
    """
    n, k = basis.shape
    # The cosine transform makes A diagonal. Its first row is the intercept, which e lacks.
    weights = 2 - 2 * np.cos(np.pi * np.arange(1, n) / n) - statistic
    fitted = np.asarray(dct(basis, axis=0, norm="ortho"))[1:]
    if k and (n <= MOST_ROWS_FOR_EIGENVALUES or k > n / 10):
        free = null_space(fitted.T)
        weights, fitted = np.linalg.eigvalsh(free.T * weights @ free), np.empty((n - 1 - k, 0))
    if weights.max() < TIE or weights.min() > -TIE:  # d is at an end of its range
        return float(weights.max() < TIE)
    # Always integrate the smaller tail, so that a tiny p-value keeps its digits.
    if weights @ (1 - (fitted**2).sum(axis=1)) < 0:
        return 1 - _chance_positive(weights, fitted)
    return _chance_positive(-weights, fitted)


def _chance_positive(weights: Floats, fitted: Floats) -> float:
    """P(Σ wᵢzᵢ² > 0), for standard normal z confined to be orthogonal to `fitted`."""

    def log_integrand(s: complex) -> complex:
        """log M(s)/s. The constraint costs a k × k determinant, and no n × n matrix is made."""
        diagonal = 1 - 2 * s * weights
        # Every factor has a positive real part, so these logarithms never jump a branch.
        factors = np.concatenate([diagonal, np.linalg.eigvals(fitted.T / diagonal @ fitted)])
        return -np.log(factors).sum() / 2 - np.log(s)

    return _invert(log_integrand, pole=1 / (2 * weights.max()))


def _invert(log_integrand: Callable[[complex], complex], pole: float) -> float:
    """(1/π) ∫ Re M(c + it)/(c + it) dt over t > 0, which is the same for any 0 < c < pole.

    At the saddle point c the integrand is one smooth bump. With t = width × sinh(u) its tails
    fall quickly too, and the trapezium rule gives about nine digits. SciPy's `quad` takes ten times
    as long on a large table, and loses digits far out in the tail.
    """
    saddle = minimize_scalar(lambda u: log_integrand(pole * np.exp(u)).real, bounds=(-40, 0))
    c, peak = pole * np.exp(saddle.x), saddle.fun
    nudge = min(c, pole - c) / 100
    width = nudge / np.sqrt(2 * (peak - log_integrand(c + 1j * nudge).real))
    step, total = 0.15, 0.5
    for u in count(step, step):
        term = np.exp(log_integrand(c + 1j * width * np.sinh(u)) - peak) * np.cosh(u)
        total += term.real
        if not abs(term) > TIE / 10:
            break
    return float(np.clip(np.exp(peak) * total * width * step / np.pi, 0, 1)) + 0.0
