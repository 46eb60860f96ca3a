"""The key to exercise 5."""

import numpy as np

from islr6.practice import key

ONE_ROW = "That counts only one row's worth of RSS. Add up both rows, and do not average or halve."
NO_PENALTY = "That is least squares, with no penalty."
OTHER_UNITS = "That has λ in glmnet's units, which divide RSS by 2n. Use the book's."
SEARCH = 1e-3  # how near a numerical search comes


def inputs(own, X11=2, Y1=3, LAMBDA=4):
    trial_rss = 2 * (Y1 + X11) ** 2  # at the slopes 1 and -2
    return key.Inputs(xy=X11 * Y1, xx=X11**2, lam=LAMBDA, trial_rss=trial_rss)


def objective(data, norm, wrong_norms):
    rss, lam = data.trial_rss, data.lam
    mistakes = {ONE_ROW: rss / 2 + norm * lam, "That is RSS alone. Add the penalty.": rss}
    mistakes |= {sentence: rss + lam * np.array(wrong) for sentence, wrong in wrong_norms.items()}
    mistakes["That is the penalty alone. Add RSS."] = norm * lam
    return key.Number(rss + norm * lam, mistakes=mistakes)


def ridge_objective(data):
    squares_sum = "That squares the sum of the slopes. Square each one first."
    return objective(data, 5, {squares_sum: 1, "That is the lasso's penalty.": 3})


def lasso_objective(data):
    cancel = "That lets the slopes cancel in the penalty. Take the size of each one first."
    return objective(data, 3, {cancel: [1, -1], "That is ridge's penalty.": 5})


def best_sum(data, times=1):
    """The lasso's sum of slopes, at so many times the penalty."""
    return np.sign(data.xy) * max(4 * abs(data.xy) - times * data.lam, 0) / (4 * data.xx)


def ridge_slope(data):
    xy, xx, lam = data.xy, data.xx, data.lam
    mistakes = {
        "That is the sum of the two slopes.": 4 * xy / (4 * xx + lam),
        ONE_ROW: xy / (2 * xx + lam),
        "That is ridge with one predictor. Both enter the fit.": 2 * xy / (2 * xx + lam),
        NO_PENALTY: [xy / xx, xy / (2 * xx)],
        "That standardises the predictors. Use them as they are.": 2 * xy / xx / (4 + lam),
        "That comes from the lasso's penalty.": [best_sum(data), best_sum(data) / 2],
    }
    return key.Number(2 * xy / (4 * xx + lam), tolerance=SEARCH, mistakes=mistakes)


def lasso_total(data):
    right = best_sum(data)
    mistakes = {
        "That is on the opposite edge. Work out RSS there.": -right,
        "That is one slope of the even split. Add the two.": right / 2,
        ONE_ROW: best_sum(data, 2),
        OTHER_UNITS: best_sum(data, 4),
        NO_PENALTY: best_sum(data, 0),
        "That moves away from zero. Check the sign of the penalty's slope.": best_sum(data, -1),
        "That comes from ridge's penalty.": 4 * data.xy / (4 * data.xx + data.lam),
    }
    # A search stops near a sum of zero too, and no relative tolerance would allow for that.
    return key.Number(right, tolerance=SEARCH, within=0 if right else SEARCH, mistakes=mistakes)


def zero_from(data):
    size = abs(data.xy)
    mistakes = {
        ONE_ROW: 2 * size,
        OTHER_UNITS: size,
        "λ cannot be negative. Look again at the signs.": -4 * size,
        "That is the set-up's λ. Find the λ at which the best sum reaches zero.": data.lam,
    }
    close = "That is close. If it comes from a grid of penalties, use your formula."
    return key.Number(4 * size, mistakes=mistakes, unsure=close, near=0.1)


PARTS = [
    key.Part(
        "5a",
        starter="""objective is the value of what ridge minimises,
            at β₁ = 1 and β₂ = -2, with the best intercept.""",
        hints=[
            "Write out the residual of each row. Then put everything in terms of $x_{11}$ and "
            "$y_1$.",
            "Keep the intercept at first. How do the residuals differ, and which intercept is "
            "best?",
        ],
        look_for=[
            "You show that the best intercept is 0.",
            "Both rows count, and they add the same amount to RSS.",
            "RSS depends on the slopes only through their sum.",
            "The penalty squares each slope separately, and leaves out the intercept.",
        ],
        words=True,
        objective=ridge_objective,
    ),
    key.Part(
        "5b",
        starter="slope is the value that the two coefficients share, for the data of the set-up.",
        hints=[
            "Compare the slopes (2, 0) with (1, 1). Which part of the objective can tell them "
            "apart?",
            "Set both partial derivatives to zero and subtract, or try the slopes' sum and "
            "difference as new variables.",
        ],
        look_for=[
            "The argument holds for any such data, and does not assume that the slopes are equal.",
            "It shows that a difference between the slopes raises the penalty and leaves RSS "
            "alone, or it subtracts one derivative from the other.",
            "It uses $\\lambda \\gt 0$. Without a penalty, every split of the best sum is as good.",
        ],
        words=True,
        slope=ridge_slope,
    ),
    key.Part(
        "5c",
        starter="objective is the value of what the lasso minimises, at the same point as in (a).",
        hints=["Which steps of (a) used the form of the penalty, and which used only RSS?"],
        look_for=[
            "RSS is the same as in (a).",
            "The intercept is 0, for the same reason.",
            "The penalty takes the absolute value of each slope, and not of their sum.",
        ],
        words=True,
        objective=lasso_objective,
    ),
    key.Part(
        "5d",
        starter="""Draw the solutions for the data of the set-up.
            total is β₁ + β₂ at any one of them.
            zero_from is the smallest λ, in the book's units, at which both slopes are zero.""",
        hints=[
            "Draw the contours of RSS, and the points that share one value of the penalty.",
            "Hold $\\beta_1 + \\beta_2$ fixed. Which pairs pay the least penalty? Then a problem "
            "in one variable is left.",
        ],
        look_for=[
            "RSS is the same for every split of a given sum.",
            "The penalty is lowest for all the splits without opposite signs, and only for those.",
            "You find the best sum, and say for which $\\lambda$ it is zero.",
            "The picture shows one edge of the diamond, with both its ends. It is the edge with "
            "the sign of $x_{11} y_1$, and the opposite edge is no solution.",
        ],
        words=True,
        total=lasso_total,
        zero_from=zero_from,
    ),
]
