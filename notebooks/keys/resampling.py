"""The key to the resampling lab."""

import math
from functools import cache

import numpy as np

import islr6
from islr6.notebooks.keys import _held_out as held_out
from islr6.practice import Verdict, key, typed
from islr6.r import Stream

GUIDE = """
**Your own split and folds.** In a cell after the set-up, import what you need from
`sklearn.model_selection` and write
`train, test = train_test_split(np.arange(n), random_state=1)`, and the checks will use those rows.
Your folds go in `folds`, either as each car's fold number or as a splitter such as
`KFold(10, shuffle=True, random_state=0)`. With a splitter, loop over `folds.split(X)`.

From R, paste the row numbers that `dput(train)` prints into `train = np.array([...]) - 1`, and
write `test = np.setdiff1d(range(n), train)`. Paste `dput(folds)` into `folds = np.array([...])`.

**In R,** these lines draw the set-up's rows and folds.

```r
RNGkind(sample.kind = "{SAMPLE_KIND}")
set.seed({VALIDATION_SEED}); test <- sample(392, 196); train <- setdiff(1:392, test)
set.seed({CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = 392))
RNGkind(sample.kind = "default")
```
"""

DEGREES = range(1, 11)
# An SE from 1,000 resamples varies by about 2.3% from seed to seed, so this is four times that.
LUCK = 0.09
FEW = "That is close, but further off than chance should put it. Draw at least 1,000 resamples."
BY_CV_GLM = "That is on the folds that R's `cv.glm` deals from the same seed."

auto, portfolio = islr6.load("Auto"), islr6.load("Portfolio").to_numpy()
horsepower, mpg = auto["horsepower"].to_numpy(float), auto["mpg"].to_numpy()
n = len(auto)
everyone = np.arange(n)


def inputs(own, SAMPLE_KIND="Rejection", VALIDATION_SEED=19, CV_SEED=1, N_FOLDS=10):
    drawn, rest = Stream(VALIDATION_SEED, SAMPLE_KIND).split(n, n // 2)
    train, test = own.split(auto[["horsepower"]], auto["mpg"], (rest, np.sort(drawn)))
    folds = own.folds(auto["mpg"], Stream(CV_SEED, SAMPLE_KIND).folds(n, N_FOLDS))
    dealt = Stream(CV_SEED, SAMPLE_KIND).sample(N_FOLDS * math.ceil(n / N_FOLDS), n) % N_FOLDS
    glm_folds = [(everyone[dealt != k], everyone[dealt == k]) for k in np.unique(dealt)]
    return key.Inputs(train=train, test=test, folds=folds, glm_folds=glm_folds)


def fit_of(powers, turn=1):
    """The misses of least squares on these powers. `turn=-1` reverses its coefficients."""
    scales = horsepower.max() ** np.array(powers)
    design = horsepower[:, None] ** np.array(powers)

    def misses(train, test):
        coef = np.linalg.lstsq(design[train] / scales, mpg[train])[0] / scales
        return mpg[test] - design[test] @ coef[::turn]

    return misses


def polynomial(degree):
    return fit_of(range(degree + 1))


def wrong_models(degree, folds):
    """The held-out errors of what gets fitted in place of the polynomial."""
    models = {
        "That is the error of another degree.": polynomial(3 - degree),
        "That model has no intercept.": fit_of(range(1, degree + 1)),
        "That reads the coefficients backwards. `np.polyval` wants the highest power first.": (
            fit_of(range(degree + 1), turn=-1)
        ),
    }
    if degree == 2:
        models["That model has the square, but lacks horsepower itself."] = fit_of([0, 2])
    return {
        sentence: held_out.averages(held_out.in_folds(misses, folds))
        for sentence, misses in models.items()
    }


def validation_mse(degree, train, test):
    mistakes = wrong_models(degree, [(train, test)])
    return held_out.validation_mse(polynomial(degree), train, test, mistakes)


def corrected(misses, folds):
    """The second number that R's cv.glm gives."""
    on_all = [np.mean(misses(train, everyone) ** 2) for train, _ in folds]
    bias = np.average(on_all, weights=[len(test) for _, test in folds])
    plain = held_out.averages(held_out.in_folds(misses, folds))[0]
    remark = (
        "That is `cv.glm`'s second number, which corrects a small bias. The first is the usual."
    )
    return {remark: plain + np.mean(misses(everyone, everyone) ** 2) - bias}


@cache
def leave_one_out(degree):
    folds, misses = held_out.in_file_order(n, n), polynomial(degree)
    residuals = misses(everyone, everyone)
    h = (np.linalg.qr(np.vander(horsepower, degree + 1))[0] ** 2).sum(axis=1)
    shortcuts = {
        "That squares the residual, but not $1 - h_i$.": residuals**2 / (1 - h),
        "That multiplies by $1 - h_i$. Divide by it.": (residuals * (1 - h)) ** 2,
        "That divides by $h_i$. Divide by $1 - h_i$.": (residuals / h) ** 2,
        "That uses the mean leverage. Give each car its own.": (residuals / (1 - h.mean())) ** 2,
    }
    mistakes = {sentence: errors.mean() for sentence, errors in shortcuts.items()}
    mistakes |= wrong_models(degree, folds)
    return held_out.cv_mse(misses, folds, mistakes, remarks=corrected(misses, folds))


def k_fold_mse(data):
    misses, folds = polynomial(2), data.folds
    mistakes = {
        held_out.SWAPPED: held_out.averages([misses(test, train) for train, test in folds]),
        "That is the leave-one-out error. Use `folds`.": leave_one_out(2).sound,
        "That is R², which scikit-learn gives unless you set `scoring`.": np.mean(
            [1 - np.mean(misses(train, test) ** 2) / mpg[test].var() for train, test in folds]
        ),
        **wrong_models(2, folds),
        **held_out.unshuffled(misses, n),
    }
    return held_out.cv_mse(misses, folds, mistakes, remarks=corrected(misses, folds))


def library_mse(data):
    answer = k_fold_mse(data)
    in_r = held_out.averages(held_out.in_folds(polynomial(2), data.glm_folds))
    answer.remarks[BY_CV_GLM] = in_r[0]
    return answer


def first_fold_mse(data):
    answer = validation_mse(2, *data.folds[0])
    others = held_out.in_folds(polynomial(2), data.folds[1:])
    sentence = "That is the MSE of another fold. The first is the one with the lowest number."
    answer.mistakes[sentence] = [np.mean(misses**2) for misses in others]
    return answer


def lowest_degree(data):
    curves = [held_out.averages(held_out.in_folds(polynomial(d), data.folds)) for d in DEGREES]
    return key.Count(
        *np.argmin(curves, axis=0) + 1,
        otherwise="The curve is lowest at another degree. Give the degree itself, not its place in "
        "a list. If your curve is rough at high degrees, standardise horsepower first.",
    )


def error_rate(data):
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    three, economical = auto[["horsepower", "weight", "year"]].to_numpy(float), mpg >= 25
    plain = LogisticRegression(C=1e9, solver="newton-cholesky")

    def rates(model=plain, X=three, y=economical, folds=data.folds):
        wrong = [model.fit(X[train], y[train]).predict(X[test]) != y[test] for train, test in folds]
        return np.array(held_out.averages(wrong))

    sound = rates()
    penalised = [LogisticRegression(), make_pipeline(StandardScaler(), LogisticRegression())]
    return key.Number(
        *sound,
        remarks={
            "That includes scikit-learn's default penalty, which a large `C` turns off.": (
                np.ravel([rates(model) for model in penalised])
            ),
            BY_CV_GLM: rates(folds=data.glm_folds)[0],
        },
        mistakes={
            "That is the accuracy. Give the share that is wrong.": 1 - sound,
            "That counts the mistakes. Give their share of the cars.": sound[0] * n,
            "That is the rate with horsepower alone.": rates(X=three[:, :1]),
            'That is the rate of always guessing "no".': economical.mean(),
        },
        unsure="That is close. Use `folds`, count 25 mpg itself as economical, and fit without a "
        "penalty.",
        near=0.25,
    )


def share(returns):
    (var_x, cov), (_, var_y) = np.cov(returns.T)
    return (var_y - cov) / (var_x + var_y - 2 * cov)


def share_of(*tables, mistakes=()):
    """The share, from any of these tables of returns."""
    (var_x, cov), (_, var_y) = np.cov(tables[0].T)

    def formula(var_x=var_x, var_y=var_y, cov=cov, twice=2):
        return (var_y - cov) / (var_x + var_y - twice * cov)

    by_n = 1 - 1 / len(tables[0])
    named = {
        "That is the share in Y.": 1 - formula(),
        "That mixes two divisors: `np.var` divides by n, and `np.cov` by n − 1.": formula(
            var_x * by_n, var_y * by_n
        ),
        "That uses standard deviations. The formula needs variances.": formula(
            var_x**0.5, var_y**0.5
        ),
        "That uses the correlation. The formula needs the covariance.": formula(
            cov=cov / (var_x * var_y) ** 0.5
        ),
        "That leaves out the 2 in the denominator.": formula(twice=1),
    }
    return key.Number(*map(share, tables), mistakes=named | dict(mistakes))


def readings(rows):
    """The positions that these row numbers can stand for. R counts from 1, and Python from 0."""
    rows, size = np.array([typed.number(row) for row in typed.items(rows)]), len(portfolio)
    found = [
        (rows - first).astype(int) for first in (0, 1) if np.isin(rows - first, range(size)).all()
    ]
    if len(rows) < 2 or not found:
        raise typed.Unreadable("Give `rows` as a list of row numbers, from 0 to 99 or 1 to 100.")
    return found


def a_resample(value, given):
    rows = readings(value)[0]
    distinct = len(set(rows)) / len(portfolio)
    if len(rows) != len(portfolio):
        return Verdict("wrong", "A resample has as many rows as the sample itself.")
    if distinct == 1:
        return Verdict("wrong", "That has each row just once. Draw with replacement.")
    # A resample holds 63% of the rows, give or take 3%.
    if not 0.45 < distinct < 0.8:
        return Verdict("wrong", "Those rows repeat too often, or too seldom, for a random draw.")
    return Verdict("right")


def its_share(value, given):
    if "rows" not in given:
        return Verdict("unsure", "To judge this, give `rows` too.")
    rows = readings(given["rows"])
    mistakes = {
        "That is the estimate from the whole sample. Use only `rows`.": share(portfolio),
        "That takes each row once. Keep the repeats.": share(portfolio[np.unique(rows[0])]),
    }
    return share_of(*[portfolio[each] for each in rows], mistakes=mistakes).judge(value, given)


def spread(statistic, first, second, is_paired=True):
    """A bootstrap SE from so many resamples that their luck hardly counts."""
    rng, shape, replicates = np.random.default_rng(1), (1000, len(first)), []
    for _ in range(40 if is_paired else 5):
        rows = rng.integers(len(first), size=shape)
        a, b = first[rows], second[rows if is_paired else rng.integers(len(first), size=shape)]
        covariance = (a * b).mean(axis=1) - a.mean(axis=1) * b.mean(axis=1)
        replicates.append(statistic(a.var(axis=1), b.var(axis=1), covariance))
    return np.std(replicates)


def bootstrap_se(statistic, first, second, mistakes):
    """A student draws their own resamples, so each mistake gives a band of values."""
    se = spread(statistic, first, second)
    bands = {
        "That is about the variance of the replicates. Take its root.": se**2,
        "That is about what comes of dividing by the root of the number of resamples. The SE is "
        "the standard deviation of the replicates itself.": se / 1000**0.5,
        "That is about what comes of resampling the two columns separately. Resample whole "
        "rows.": spread(statistic, first, second, is_paired=False),
    }
    named = {
        sentence: value * np.linspace(1 - LUCK, 1 + LUCK, 9) for sentence, value in bands.items()
    }
    named["The replicates are all the same. Draw afresh each time, with replacement."] = 0
    return key.Number(se, tolerance=LUCK, mistakes=named | mistakes, unsure=FEW, near=0.2)


@cache
def share_se():
    return bootstrap_se(lambda x, y, cov: (y - cov) / (x + y - 2 * cov), *portfolio.T, {})


def formula_ses():
    """The usual standard errors of the line's intercept and slope."""
    design = np.vander(horsepower, 2, increasing=True)
    variance = np.sum(polynomial(1)(everyone, everyone) ** 2) / (n - 2)
    return np.sqrt(variance * np.linalg.inv(design.T @ design).diagonal())


@cache
def slope_se():
    mistakes = {"That is the formula's SE. Give the bootstrap's.": formula_ses()[1]}
    return bootstrap_se(lambda x, y, cov: cov / x, horsepower, mpg, mistakes)


def formula_se(_):
    intercept, slope = formula_ses()
    return key.Number(slope, mistakes={"That is the intercept's. Give the slope's.": intercept})


PARTS = [
    key.Part(
        "resampling 1",
        task="""Write `squared_errors`, which fits a polynomial to some cars and squares its misses
            on others. The next two parts are built on it. Use it to plot the validation MSE against
            the degree, from 1 to 10. Then try another half, and see how the curve moves.""",
        starter="line_mse and quadratic_mse are the MSEs of degrees 1 and 2 on the test half.",
        code='''
            def squared_errors(degree, train, test):
                """Fit to the cars in train, and give the squared miss of each car in test."""
                coef = ...
                predicted = ...
                return ...
        ''',
        hints=[
            "`np.polyfit(x, y, degree)` gives the coefficients of a polynomial, and "
            "`np.polyval(coef, x)` predicts from them.",
            "`horsepower[train]` has the training cars only. Nothing that comes from `test` may go "
            "into the fit.",
        ],
        words=True,
        line_mse=lambda data: validation_mse(1, data.train, data.test),
        quadratic_mse=lambda data: validation_mse(2, data.train, data.test),
    ),
    key.Part(
        "resampling 2",
        task=r"""First do it plainly for the quadratic, with one fit for each car. Then try the
            shortcut: fit once to all the cars, and average $\bigl(e_i / (1 - h_i)\bigr)^2$. Here
            $e_i$ is a car's residual, and $h_i$ is its **leverage**, which says how hard it pulls
            the fit towards itself. When the two ways agree, use the shortcut for the line.""",
        starter="""quadratic_mse is the leave-one-out MSE of degree 2, from your loop.
            line_mse is that of degree 1, from the shortcut.""",
        code="""
            errors = []
            for i in range(n):
                held = np.arange(n) == i  # true for car i alone
                ...
        """,
        hints=[
            "`~held` is true for all the other cars, so it can serve as the training rows.",
            'After `fit = smf.ols("mpg ~ horsepower", auto).fit()`, the residuals are `fit.resid` '
            "and the leverages are `fit.get_influence().hat_matrix_diag`. R has `hatvalues`.",
        ],
        quadratic_mse=lambda _: leave_one_out(2),
        line_mse=lambda _: leave_one_out(1),
    ),
    key.Part(
        "resampling 3",
        task="""Write cross-validation yourself. Start with the quadratic and just the first fold,
            and check that. Then loop over the folds, and plot the CV error against the degree.
            Why might ten folds be preferred both to one validation set and to leave-one-out?""",
        starter="""first_fold_mse is the quadratic's MSE on the first fold.
            cv_mse is the quadratic's cross-validated MSE.
            lowest is the degree, from 1 to 10, with the lowest cross-validated MSE.""",
        code='''
            def k_fold(degree, folds):
                """The cross-validated MSE of the polynomial of this degree."""
                errors = []
                for k in np.unique(folds):
                    ...
                return ...
        ''',
        hints=[
            "`folds` gives each car the number of its fold, counted from 0. So `folds == k` marks "
            "the cars to hold out, and `folds != k` the cars to fit.",
            "Gather the squared errors of every fold with `errors.extend(...)`, and take their "
            "mean after the loop has ended.",
        ],
        look_for=[
            "You say where the large drop in the curve is.",
            "You weigh the small gains after it against a more complicated model.",
            "You say that ten folds depend less on luck than one split, and fit to more rows.",
            "You say that they take far fewer fits than leave-one-out.",
        ],
        words=True,
        first_fold_mse=first_fold_mse,
        cv_mse=k_fold_mse,
        lowest=lowest_degree,
    ),
    key.Part(
        "resampling 4",
        task="""Have a library repeat your loop for the quadratic, on the same folds. Then
            cross-validate the classifier, with one predictor and with all three. Score it by its
            **error rate**, which is the share of cars that it puts in the wrong class.""",
        starter="""cv_mse is the quadratic's cross-validated MSE, from the library.
            error_rate is the cross-validated error rate with horsepower, weight and year.""",
        code="""
            from sklearn.linear_model import LinearRegression, LogisticRegression
            from sklearn.model_selection import PredefinedSplit, cross_val_score
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import PolynomialFeatures

            quadratic = make_pipeline(PolynomialFeatures(2), LinearRegression())
            classifier = LogisticRegression(C=1e9, solver="newton-cholesky")  # with no penalty
            economical = ...
        """,
        hints=[
            "`cross_val_score(model, X, y, cv=PredefinedSplit(folds))` gives a score for each "
            "fold. If your `folds` is a splitter, pass `cv=folds`. In R, `cv.glm` deals its own "
            "folds, so give `set.seed` the value of `CV_SEED` just before each call.",
            "Unless you set `scoring`, a regression is scored by R² and a classifier by its "
            'accuracy. `scoring="neg_mean_squared_error"` gives the MSE with a minus sign.',
        ],
        words=True,
        cv_mse=library_mse,
        error_rate=error_rate,
    ),
    key.Part(
        "resampling 5",
        task="""Write the bootstrap in three steps. First compute the share from a table of returns.
            Then draw one **resample**, which is 100 of the rows taken at random *with replacement*,
            and compute the share from it. That value is a **replicate**. Last, make `N_RESAMPLES`
            replicates, and plot their histogram. Their standard deviation is the standard error,
            and their middle 95% make a confidence interval.""",
        starter="""estimate is the share in X, from all of portfolio.
            rows has the row numbers of one resample, and replicate is the share from those rows.
            se is the standard error. Any resamples will do, since the check allows for luck.""",
        code='''
            rng = np.random.default_rng(BOOTSTRAP_SEED)


            def share(returns):
                """The best share in X, from an array whose two columns are X and Y."""
                return ...


            rows = ...
        ''',
        hints=[
            "`np.cov(returns.T)` has both variances on its diagonal, and the covariance off it.",
            "`rng.choice(100, 100, replace=True)` draws the row numbers, and `portfolio[rows]` "
            "takes those rows. `np.percentile` gives the ends of the interval.",
        ],
        words=True,
        estimate=lambda _: share_of(portfolio),
        rows=key.Judged(a_resample),
        replicate=key.Judged(its_share),
        se=lambda _: share_se(),
    ),
    key.Part(
        "resampling 6",
        task="""Let a library do the resampling this time. Write a function that fits the line and
            returns its slope, and bootstrap it with `N_RESAMPLES` resamples of whole cars. Set its
            standard error beside the one in the usual regression table. If you have time, do the
            same for the quadratic.""",
        starter="""slope_se is the bootstrap's standard error for the slope of the line.
            formula_se is the one in the regression table.""",
        code="""
            from scipy.stats import bootstrap


            def slope(x, y):
                return ...
        """,
        hints=[
            "`bootstrap((horsepower, mpg), slope, paired=True, n_resamples=N_RESAMPLES, "
            "random_state=rng)` has a `.standard_error` and a `.confidence_interval`. In R, use "
            "`boot`.",
            '`smf.ols("mpg ~ horsepower", auto).fit().bse` has the standard errors of the formula.',
        ],
        look_for=[
            "You say which standard error is the larger, and by about how much.",
            "You name an assumption of the formula that the line's residuals put in doubt.",
            "You say whether the interval holds zero, and what that means.",
        ],
        words=True,
        slope_se=lambda _: slope_se(),
        formula_se=formula_se,
    ),
]
