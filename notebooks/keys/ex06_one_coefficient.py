"""The key to exercise 6."""

import numpy as np

from islr6.practice import Verdict, key

NO_PENALTY = "That is where RSS alone is lowest. Add the penalty."
IS_HEIGHT = "That is the height of the lowest point. Give its place on the β axis."
COARSE = 0.25  # how far a reading from a plot, or from a grid in steps of a half, can be out


def inputs(own, RIDGE_Y=3, RIDGE_LAMBDA=2, LASSO_Y=5, LASSO_LAMBDA=4):
    limit = int(max(abs(RIDGE_Y), abs(LASSO_Y), LASSO_LAMBDA / 4, 3)) + 2
    betas = np.arange(-1000 * limit, 1000 * limit + 1) / 1000
    return key.Inputs(ridge=(RIDGE_Y, RIDGE_LAMBDA), lasso_y=LASSO_Y, lam=LASSO_LAMBDA, betas=betas)


def moved(start, amount):
    return np.sign(start) * max(abs(start) - amount, 0)


def read_from_grid(right, mistakes, coarse=COARSE):
    exact = key.Number(right, mistakes=mistakes, within=0.001)

    def rule(value, given):
        verdict = exact.judge(value, given)
        is_close = key.Number(right, within=coarse).judge(value, given).status == "right"
        if verdict.status == "wrong" and is_close:
            return Verdict("unsure", "If you read that from a plot or a coarser grid, use `betas`.")
        return verdict

    return key.Judged(rule)


def ridge_place(data):
    y, lam = data.ridge
    place = y / (1 + lam)
    mistakes = {
        NO_PENALTY: y,
        IS_HEIGHT: lam * y * place,
        "That is the lasso's rule. Ridge squares β.": moved(y, lam / 2),
        "That weighs the penalty twice as heavily, or half as heavily. Check both terms.": [
            y / (1 + 2 * lam),
            y / (1 + lam / 2),
        ],
        "That is a position in the array. Look it up in `betas`.": abs(data.betas - place).argmin(),
    }
    return read_from_grid(place, mistakes)


def ridge_height(data):
    y, lam = data.ridge
    place = y / (1 + lam)
    mistakes = {
        "That is the place of the lowest point. Give the objective's value there.": place,
        "That is RSS alone. Add the penalty.": (y - place) ** 2,
        "That is the height at least squares, which is not the lowest point.": lam * y**2,
    }
    return read_from_grid(lam * y * place, mistakes, max(COARSE, (1 + lam) * COARSE**2))


def lasso_place(start, lam):
    place = moved(start, lam / 2)
    mistakes = {
        NO_PENALTY: start,
        "That moves $y$ by the whole of λ. Check the derivative of RSS.": [
            moved(start, lam),
            start - np.sign(start) * lam,
        ],
        "That is the wrong case of the formula, or a penalty without its absolute value.": [
            start - lam / 2,
            start + lam / 2,
        ],
        "That is ridge's rule. The lasso takes the absolute value of β.": start / (1 + lam),
        IS_HEIGHT: (start - place) ** 2 + lam * abs(place),
    }
    return read_from_grid(place, mistakes)


PARTS = [
    key.Part(
        "6a",
        starter="""Plot the objective at every point of betas.
            beta is the place of its lowest point, and height is the objective's value there.""",
        hints=[
            "Arithmetic on `betas` gives the whole curve at once. `argmin` then gives the position "
            "of its lowest value in the array."
        ],
        look_for=[
            "The curve is a parabola, and the plot shows both its sides.",
            "The formula's $\\beta$ is marked, and sits at the bottom.",
            "The lowest point lies between 0 and $y$.",
            "Both axes have labels, and $y$ and $\\lambda$ are stated.",
        ],
        words=True,
        beta=ridge_place,
        height=ridge_height,
    ),
    key.Part(
        "6b",
        starter="""Plot the objective for each of the three values of y, and find its lowest point.
            beta is the place of that point for LASSO_Y, beta_flipped for -LASSO_Y,
            and beta_small for y = LASSO_LAMBDA / 4.""",
        hints=[
            "Write the objective as a function of $y$, with `np.abs`, and call it three times.",
            "Before you plot, compare each $y$ with $\\lambda/2$. Which case of the formula is it "
            "in?",
        ],
        look_for=[
            "Each curve has a corner at $\\beta = 0$.",
            "The formula's $\\beta$ is marked on each, and sits at the bottom.",
            "Changing the sign of $y$ gives the mirror image.",
            "For the small $y$, the lowest point is the corner itself.",
        ],
        words=True,
        beta=lambda data: lasso_place(data.lasso_y, data.lam),
        beta_flipped=lambda data: lasso_place(-data.lasso_y, data.lam),
        beta_small=lambda data: lasso_place(data.lam / 4, data.lam),
    ),
]
