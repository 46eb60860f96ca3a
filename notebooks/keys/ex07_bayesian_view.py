"""The key to exercise 7."""

import numpy as np

from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**In R,** these lines draw the same data.

```r
set.seed({SEED}); n <- {N_ROWS}
X <- scale(matrix(rnorm(2 * n), n)) * sqrt(n / (n - 1))
y <- drop({TRUE_INTERCEPT} + X %*% c{TRUE_SLOPES}) + rnorm(n, sd = {SIGMA})
```
"""

DIVISOR = "Look again at what divides RSS. Both its number and its power of σ matter."
NOT_RESCALED = "That is the prior's multiplier. Rescale the exponent so that RSS stands alone."
UPSIDE_DOWN = "Should a wider prior give a heavier penalty?"
OTHER_UNITS = "That is in glmnet's units, which divide RSS by 2n. Use the book's."
C_AS_SD = "That takes $c$ for a standard deviation. It is the variance."
# At the published b and c the two priors agree on the first point, so it alone cannot part them.
FIRST, SECOND = np.array([2, -1]), np.array([-1, 3])


def inputs(
    own,
    SEED=1,
    N_ROWS=20,
    TRUE_INTERCEPT=3,
    TRUE_SLOPES=(2, 1),
    SIGMA=2,
    LAPLACE_SCALE=0.3,
    NORMAL_VARIANCE=0.25,
):
    stream = Stream(SEED)
    X = stream.rnorm(2 * N_ROWS).reshape((N_ROWS, 2), order="F")
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    noise = stream.rnorm(N_ROWS, sd=SIGMA)
    y = TRUE_INTERCEPT + X @ TRUE_SLOPES + noise
    return key.Inputs(
        X=X, centred=y - y.mean(), noise=noise, sigma=SIGMA, b=LAPLACE_SCALE, c=NORMAL_VARIANCE
    )


def log_likelihood(data):
    n, sigma, rss = len(data.noise), data.sigma, np.sum(data.noise**2)

    def front(sd):
        """The logarithm of one row's factor."""
        return -np.log(2 * np.pi * sd**2) / 2

    exponent = -rss / (2 * sigma**2)
    right = n * front(sigma) + exponent
    lowest_rss = np.linalg.lstsq(data.X, data.centred)[1].item()
    highest = n * front(sigma) - lowest_rss / (2 * sigma**2)
    mistakes = {
        "That is the exponent alone. Keep the factor in front.": exponent,
        "That has the factor in front once, but every row has one.": front(sigma) + exponent,
        DIVISOR: [n * front(sigma) + times * exponent for times in (2, sigma)],
        "That mixes up the standard deviation, `SIGMA`, and the variance.": [
            n * front(sd) - rss / (2 * sd**2) for sd in (sigma**2, sigma**0.5)
        ],
        "That is its value at least squares. Put in the true coefficients.": highest,
        "That is the logarithm to base 10. Take the natural one.": right / np.log(10),
        "That has the wrong sign.": -right,
        "That is the likelihood itself. Take its logarithm.": np.exp(right),
    }
    return key.Number(right, mistakes=mistakes)


def log_ratio(data, slopes, prior_cost, wrong_costs):
    fall_in_rss = np.sum(data.centred**2) - np.sum((data.centred - data.X @ slopes) ** 2)
    gain = fall_in_rss / (2 * data.sigma**2)
    mistakes = {sentence: gain - np.array(cost) for sentence, cost in wrong_costs.items()}
    mistakes |= {
        "That is the likelihood alone. Multiply by the prior.": gain,
        "That has the prior favouring large slopes. Check its sign.": gain + prior_cost,
        "That subtracts the wrong way round.": prior_cost - gain,
        DIVISOR: [2 * gain - prior_cost, data.sigma * gain - prior_cost],
    }
    return key.Number(gain - prior_cost, mistakes=mistakes)


def laplace_ratio(data, slopes):
    b, sizes = data.b, np.abs(slopes)
    cancel = "That lets the slopes cancel, or leaves one out. Add the size of each."
    wrong_costs = {
        cancel: np.abs([slopes.sum(), *slopes]) / b,
        "Look again at where $b$ stands in the prior's exponent.": sizes.sum() * np.r_[b, 0.5 / b],
        "That has a normal prior in place of the Laplace.": slopes @ slopes / (2 * data.c),
    }
    return log_ratio(data, slopes, sizes.sum() / b, wrong_costs)


def normal_ratio(data, slopes):
    c, squares = data.c, slopes @ slopes
    divisor = "Look again at what divides the square in a normal density."
    wrong_costs = {
        C_AS_SD: squares / (2 * c**2),
        divisor: [squares / c, squares / (2 * c**0.5)],
        "That squares the sum of the slopes. Square each one first.": slopes.sum() ** 2 / (2 * c),
        "That keeps the Laplace prior of (b).": np.abs(slopes).sum() / data.b,
    }
    return log_ratio(data, slopes, squares / (2 * c), wrong_costs)


def lasso_lambda(data):
    sigma, b = data.sigma, data.b
    mistakes = {
        DIVISOR: np.array([sigma**2, 2 * sigma, sigma]) / b,
        NOT_RESCALED: 1 / b,
        UPSIDE_DOWN: [2 * sigma**2 * b, b / (2 * sigma**2)],
        OTHER_UNITS: sigma**2 / (len(data.X) * b),
        "That is the λ of a normal prior.": sigma**2 / data.c,
    }
    return key.Number(2 * sigma**2 / b, mistakes=mistakes)


def ridge_lambda(data):
    sigma, c = data.sigma, data.c
    right = sigma**2 / c
    divisors = "Look again at both divisors in the exponent. Every 2 and every square counts."
    mistakes = {
        divisors: [2 * right, right / 2, right / sigma],
        C_AS_SD: right / c,
        NOT_RESCALED: 1 / (2 * c),
        UPSIDE_DOWN: [sigma**2 * c, 1 / right],
        OTHER_UNITS: right * data.centred.std() / len(data.X),
        "That is the λ of the Laplace prior.": 2 * sigma**2 / data.b,
    }
    return key.Number(right, mistakes=mistakes)


def mean_slope(data):
    X, n = data.X, len(data.X)

    def slopes(times):
        penalty = times * data.sigma**2 / data.c
        return np.linalg.solve(X.T @ X + penalty * np.eye(2), X.T @ data.centred)

    mistakes = {
        "That is least squares, which ignores the prior.": slopes(0)[0],
        "That is the second slope.": slopes(1)[1],
        "That is ridge at another λ. Check yours, and that it is added to RSS itself.": [
            slopes(times)[0] for times in (2, 1 / 2, n, n / data.centred.std())
        ],
    }
    close = "That is close. If it comes from a grid or from random draws, use your formula."
    return key.Number(slopes(1)[0], mistakes=mistakes, unsure=close, near=0.03)


PARTS = [
    key.Part(
        "7a",
        starter="""log_likelihood is the natural logarithm of your formula, constants included,
            at TRUE_INTERCEPT and TRUE_SLOPES.""",
        hints=[
            "With the coefficients given, what is the distribution of one response $y_i$?",
            "What does independence say about the joint density of all the rows?",
        ],
        look_for=[
            "Each response is normal about the model's prediction, with variance $\\sigma^2$.",
            "You multiply the $n$ densities, and say that independence allows it.",
            "The factor in front is raised to the power $n$, and the exponents add up to a "
            "multiple of RSS.",
        ],
        words=True,
        log_likelihood=log_likelihood,
    ),
    key.Part(
        "7b",
        starter="""log_ratio is the natural logarithm of the posterior at the slopes (2, -1),
            less its logarithm at (0, 0). Any constant factor cancels. LAPLACE_SCALE is b.
            second_ratio is the same, with the slopes (-1, 3) in place of (2, -1).""",
        hints=[
            "First write one density for all the slopes together. Then use Bayes' theorem.",
            "A factor that does not involve $\\beta$ can be left out, if you write $\\propto$ for "
            "$=$.",
        ],
        look_for=[
            "The prior is a product over all $p$ slopes, and leaves out the intercept.",
            "The posterior is proportional to the likelihood times that prior.",
            "Its exponent has two negative terms, one with RSS and one with absolute values.",
            "You drop only factors that do not involve $\\beta$.",
        ],
        words=True,
        log_ratio=lambda data: laplace_ratio(data, FIRST),
        second_ratio=lambda data: laplace_ratio(data, SECOND),
    ),
    key.Part(
        "7c",
        starter="""lam is the lasso's λ in the book's units, for SIGMA and LAPLACE_SCALE.
            is_mean is "yes" if the lasso is always the posterior mean too, and "no" if not.""",
        hints=[
            "A logarithm does not move a maximum. What does multiplying by a negative number do?",
            "For the mean, sketch the posterior of a single slope whose lasso estimate is only "
            "just 0.",
        ],
        look_for=[
            "You take the logarithm, and say why that does not move the maximum.",
            "You multiply by a negative constant, which gives a minimum of RSS plus a penalty.",
            "You read off $\\lambda$, which grows with $\\sigma^2$ and falls with $b$.",
            "You settle the question of the mean from the posterior's shape, by a proof or an "
            "example.",
        ],
        words=True,
        lam=lasso_lambda,
        is_mean=key.Choice(
            "no",
            {
                "yes": "A peak is sure to be the mean only if the density is symmetric about it. "
                "This prior has a corner at zero, wherever the likelihood is centred."
            },
            {
                "yes": ["true", "always", "necessarily", "in general"],
                "no": ["false", "not always", "not necessarily", "not in general"],
            },
            "Is the lasso's estimate always the posterior mean too?",
        ),
    ),
    key.Part(
        "7d",
        starter="log_ratio and second_ratio are as in (b), under this prior. NORMAL_VARIANCE is c.",
        hints=["Write out the $N(0, c)$ density of one slope, and then follow your steps in (b)."],
        look_for=[
            "The prior is a product of $p$ normal densities, with $c$ as the variance.",
            "The posterior is proportional to the likelihood times that prior.",
            "Its exponent has two negative terms, one with RSS and one with the squared slopes.",
        ],
        words=True,
        log_ratio=lambda data: normal_ratio(data, FIRST),
        second_ratio=lambda data: normal_ratio(data, SECOND),
    ),
    key.Part(
        "7e",
        starter="""lam is ridge's λ in the book's units, for SIGMA and NORMAL_VARIANCE.
            mean_slope is the posterior mean of the first slope, for X and y.""",
        hints=[
            "For the mode, follow your steps in (c).",
            "For the mean, ask what kind of function of $\\beta$ the exponent is. Which densities "
            "have an exponent of that kind?",
        ],
        look_for=[
            "You turn the highest posterior into the lowest ridge objective, and read off "
            "$\\lambda$.",
            "You complete the square, which shows that the posterior is normal.",
            "Its centre is the ridge estimate.",
            "You say why that centre is the mean too: the density is symmetric about it.",
        ],
        words=True,
        lam=ridge_lambda,
        mean_slope=mean_slope,
    ),
]
