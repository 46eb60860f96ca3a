import numpy as np
import pytest
from scipy.integrate import quad
from scipy.linalg import null_space

from islr6._core import durbin_watson
from islr6._core.durbin_watson import durbin_watson_p
from islr6.r import Stream


def centred_basis(columns):
    return np.linalg.qr(columns - columns.mean(axis=0))[0]


def eigenvalues(basis):
    free = null_space(np.column_stack([np.ones(len(basis)), basis]).T)
    return np.linalg.svd(np.diff(free, axis=0), compute_uv=False) ** 2


def imhof(weights):
    """P(Σ wz² < 0) by Imhof's integral along the real line."""
    weights = weights / np.linalg.norm(weights)

    def integrand(u):
        size = np.exp(-np.log1p((weights * u) ** 2).sum() / 4)
        return np.sin(np.arctan(weights * u).sum() / 2) * size / u

    return 0.5 - quad(integrand, 0, np.inf, epsabs=1e-11, epsrel=1e-11, limit=500)[0] / np.pi


@pytest.mark.parametrize(("n", "k"), [(8, 2), (30, 0), (30, 20), (200, 5), (1100, 6)])
@pytest.mark.parametrize("smooth", [False, True])
def test_durbin_watson_p_equals_imhofs_integral(n, k, smooth):
    columns = Stream(n).rnorm(n * k).reshape(n, k)
    basis = centred_basis(columns.cumsum(axis=0) if smooth else columns)
    values = eigenvalues(basis)
    for z in (-2, -0.5, 0, 0.3, 2):
        d = values.mean() + z * values.std() * np.sqrt(2 / (len(values) + 2))
        assert durbin_watson_p(d, basis) == pytest.approx(imhof(values - d), abs=1e-8)


@pytest.mark.parametrize("share", [1e-6, 0.01, 0.5, 0.9])
def test_durbin_watson_p_follows_the_arcsine_law_with_two_degrees_of_freedom(share):
    basis = centred_basis(Stream(1).rnorm(10).reshape(5, 2))
    high, low = eigenvalues(basis)
    expected = 2 / np.pi * np.arcsin(np.sqrt(share))
    assert durbin_watson_p(low + share * (high - low), basis) == pytest.approx(expected, rel=1e-6)
    assert (durbin_watson_p(low, basis), durbin_watson_p(high, basis)) == (0, 1)


@pytest.mark.parametrize("d", [0.9, 1.5, 1.9])
def test_both_routes_to_durbin_watson_p_agree_far_into_the_tail(d, monkeypatch):
    basis = centred_basis(Stream(1).rnorm(4000).reshape(400, 10).cumsum(axis=0))
    by_eigenvalues = durbin_watson_p(d, basis)
    monkeypatch.setattr(durbin_watson, "MOST_ROWS_FOR_EIGENVALUES", 0)
    assert by_eigenvalues > 0
    np.testing.assert_allclose(durbin_watson_p(d, basis), by_eigenvalues, rtol=1e-7)
