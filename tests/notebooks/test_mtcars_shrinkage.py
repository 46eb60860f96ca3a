import numpy as np
import pytest

import islr6
from islr6.r import Stream


@pytest.mark.parametrize(
    ("name", "alphas"), [("lasso", [1]), ("ridge", [0]), ("elastic_net", np.arange(1, 10) / 10)]
)
def test_glmnet_refitted_at_the_chosen_penalty_alone_has_rs_coefficients(name, alphas, from_r):
    X, y = islr6.design(islr6.load("mtcars"), "mpg")
    stream = Stream(42)
    tried = {alpha: islr6.r.cv_glmnet(X, y, stream.folds(len(y)), alpha) for alpha in alphas}
    alpha = min(tried, key=lambda alpha: tried[alpha].mse.min())
    refit = islr6.r.glmnet(X, y, alpha, [tried[alpha].best])
    np.testing.assert_allclose(refit.coef.iloc[0], from_r("mtcars_shrinkage")[name], rtol=1e-6)
