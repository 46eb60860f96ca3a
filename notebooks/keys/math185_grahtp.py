"""The key to the Math 185 project."""

import warnings
from functools import cache

import numpy as np
import pandas as pd

import islr6
from islr6.practice import key
from islr6.r import Stream

GUIDE = """
**In Python,** `folds` gives each player's fold, counted from 0. For scikit-learn, pass
`cv=PredefinedSplit(folds)`. Our λ is the `alpha` of `Ridge` on standardised predictors.

**Your own folds.** In a cell after the set-up, write
`folds = KFold(10, shuffle=True, random_state=0)`, or give each player's fold number, and the checks
will use those. From R, paste the numbers that `dput(folds)` prints into `folds = np.array([...])`.

**In R,** these lines draw the same folds, and the same data for part 6. You may work from the
course's `hitters.csv`, and give the checks its column names.

```r
set.seed({CV_SEED}); folds <- sample(rep(1:{N_FOLDS}, length = 263))

set.seed({SIGNAL_SEED}); wide <- matrix(rnorm({N_ROWS} * {N_COLUMNS}), {N_ROWS})
truth <- numeric({N_COLUMNS})
truth[sample({N_COLUMNS}, {N_PLANTED})] <- rep(c(1, -1), length = {N_PLANTED})
response <- drop(wide %*% truth) + rnorm({N_ROWS}, sd = 0.5)
```
"""

predictors, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y, names = predictors.to_numpy(float), salary.to_numpy(), predictors.columns
n, p = X.shape


def inputs(own, CV_SEED=1, N_FOLDS=10, SIGNAL_SEED=1, N_ROWS=200, N_COLUMNS=2000, N_PLANTED=20):
    folds = own.folds(salary, Stream(CV_SEED).folds(n, N_FOLDS))
    stream = Stream(SIGNAL_SEED)
    wide = stream.rnorm(N_ROWS * N_COLUMNS).reshape((N_ROWS, N_COLUMNS), order="F")
    truth = np.zeros(N_COLUMNS)
    truth[stream.sample(N_COLUMNS, N_PLANTED)] = (-1) ** np.arange(N_PLANTED)
    response = wide @ truth + stream.rnorm(N_ROWS, sd=0.5)
    return key.Inputs(folds=folds, wide=wide, truth=truth, response=response, planted=N_PLANTED)


def bic_forms(path, log=np.log):
    """BIC by size, with a column for each form in use."""
    k, noise = path.rss.index.to_series(), path.rss[p] / (n - p - 1)
    plain = n * log(path.rss / n) + k * log(n)
    # As in leaps, in many courses, and in the full likelihood of statsmodels and R's BIC().
    shifts = [-n * log(path.rss[0] / n), 0, n * (1 + np.log(2 * np.pi))]
    forms = [plain + shift + extra * log(n) for shift in shifts for extra in range(3)]
    book = (path.rss + k * log(n) * noise) / n
    return pd.concat([*forms, book, book / noise], axis=1)


def lowest_bic_model(paths, mistakes, unsure=""):
    sound = [path.at(k).predictors for path in paths for k in bic_forms(path).idxmin()]
    path = paths[0]
    aic = n * np.log(path.rss) + 2 * path.rss.index.to_series()
    named = {
        "That is the lowest RSS, which always favours every predictor. Choose by BIC.": p,
        "That is AIC's model. AIC charges 2 for a predictor, and BIC charges log n.": aic.idxmin(),
    }
    named = {sentence: path.at(k).predictors for sentence, k in named.items()}
    return key.Predictors(predictors, *sound, mistakes=named | mistakes, unsure=unsure)


def lowest_bic(paths, unsure=""):
    return key.Number(
        *[value for path in paths for value in bic_forms(path).min()],
        mistakes={
            "That uses logs to base 10. Use natural logs.": bic_forms(paths[0], np.log10).min(),
            "That is the BIC of another size. Take the lowest.": bic_forms(paths[0])[1],
        },
        unsure=unsure,
    )


@cache
def search(method):
    return method(predictors, salary)


def bic_choice(method):
    return search(method).at(islr6.bic(search(method)).idxmin()).predictors


def usual_sds(rows):
    """The SDs that sound work divides by. The task's come first, and the last give glmnet's λ."""
    own = [X[rows].std(axis=0, ddof=1), X[rows].std(axis=0)]
    return [
        *own,
        X.std(axis=0, ddof=1),
        X.std(axis=0),
        own[1] * (len(y[rows]) / y[rows].std()) ** 0.5,
    ]


def penalised(lambdas, sd, rows=slice(None)):
    """Intercepts and slopes in the original units, with a row for each λ."""
    means = X[rows].mean(axis=0)
    U, d, Vt = np.linalg.svd((X[rows] - means) / sd, full_matrices=False)
    slopes = d / (d**2 + np.abs(lambdas)[:, None]) * (y[rows] @ U) @ Vt / sd
    return pd.DataFrame(slopes, columns=names).assign(Intercept=y[rows].mean() - slopes @ means)


def ridge_coefficient(lam, read, mistakes=()):
    """`read` takes the coefficient that is asked for from a fit."""
    sds = usual_sds(slice(None))
    fits = [penalised([lam], sd).iloc[0] for sd in sds]
    sound = np.ravel([read(fit) for fit in fits])
    per_sd = fits[0] * [*sds[0], 0] + [*np.zeros(p), y.mean()]
    unscaled, too_heavy = penalised([lam], 1).iloc[0], penalised([n * lam], sds[0]).iloc[0]
    named = {
        "That is on the standardised scale. Go back to the original units.": per_sd,
        "That penalises the unscaled predictors. Standardise them first.": unscaled,
        "That divides the RSS by n, which makes λ n times as strong.": too_heavy,
        "That is least squares, with no penalty.": penalised([0], sds[0]).iloc[0],
    }
    named = {sentence: read(fit) for sentence, fit in named.items()} | dict(mistakes)
    close = "That is close, but not exact. If it came from glmnet, give that `thresh = 1e-14`."
    return key.Number(*sound, mistakes=named, tolerance=5e-4, unsure=close, near=0.05)


def held_out_errors(data, lambdas, sds=usual_sds):
    """Each fold's MSE, by way of scaling, fold and λ."""
    errors = []
    for fit_on, held in data.folds:
        fits = [penalised(lambdas, sd, fit_on).to_numpy() for sd in sds(fit_on)]
        errors.append([((f[:, :p] @ X[held].T + f[:, p:] - y[held]) ** 2).mean(1) for f in fits])
    return np.swapaxes(errors, 0, 1)


def both_averages(data, errors):
    """The CV curves, averaged over the players and then over the folds."""
    return np.vstack(
        [np.average(errors, 1, [len(held) for _, held in data.folds]), errors.mean(axis=1)]
    )


def chosen_lambda(data, chosen):
    lambdas = np.logspace(10, -2, 100)
    errors = held_out_errors(data, lambdas)
    curves = both_averages(data, errors)
    limit = curves[0].min() + errors[0, :, curves[0].argmin()].std(ddof=1) / len(data.folds) ** 0.5
    is_reasonable = (
        chosen > 0 and both_averages(data, held_out_errors(data, [chosen]))[0, 0] <= limit
    )
    sound = lambdas[curves.argmin(axis=1)]
    other = "That λ does nearly as well as the best, but it is not the minimum on the task's grid."
    return key.Number(
        *sound,
        mistakes={"That is the log of λ. Give λ itself.": [*np.log10(sound), *np.log(sound)]},
        otherwise="That λ is far from the lowest point of the curve.",
        unsure=other if is_reasonable else "",
    )


def error_at(data, chosen):
    sound = both_averages(data, held_out_errors(data, [chosen])).ravel()
    fit = penalised([chosen], X.std(axis=0, ddof=1)).iloc[0].to_numpy()
    unscaled = both_averages(data, held_out_errors(data, [chosen], lambda rows: [1]))
    plain = both_averages(data, held_out_errors(data, [0]))
    return key.MSE(
        *sound,
        mistakes={
            "That is the training error. Score each player with the fit that left them out.": (
                np.mean((X @ fit[:p] + fit[p] - y) ** 2)
            ),
            "That is a sum. Take the mean.": [*sound * n, *sound * len(data.folds)],
            "That penalises the unscaled predictors. Standardise them first.": unscaled,
            "That is the error of least squares, with no penalty.": plain,
        },
        unsure="That is not the MSE at your λ, though other folds could give it. If it came from "
        "glmnet, give that `thresh = 1e-14`.",
        near=0.2,
    )


def intercepts_in_both_codings(fit):
    shift = fit["LeagueN"] + fit["DivisionW"] + fit["NewLeagueN"]
    return [fit["Intercept"], fit["Intercept"] - shift]


@cache
def pursuits(step):
    """GraHTP with either divisor in the SD. Dividing by n comes to a slightly longer step."""
    step = np.clip(step if step > 0 else 1, 1e-4, 1e6)  # more extreme steps act like these
    with warnings.catch_warnings(action="ignore"):
        return [islr6.grahtp(predictors, salary, step * by) for by in (1, n / (n - 1))]


def any_step(_, step):
    return key.Number(step if step > 0 else 1, otherwise="A step must be positive.")


def if_it_cycles(step, sizes=range(p + 1)):
    """The course has no rule for a cycle, so sound work can end anywhere in one."""
    advice = "With this step the result depends on how you stop. Use the task's rule for a cycle."
    return advice if set(sizes) & set(pursuits(step)[0].cycles) else ""


def sizes_solved(paths, unsure=""):
    lowest = search(islr6.best_subset).rss
    counts = [np.isclose(path.rss, lowest, rtol=1e-9)[1:].sum() for path in paths]
    otherwise = "The count is another. Of the sizes from 1 to 19, count those with the best set."
    return key.Count(*counts, otherwise=otherwise, unsure=unsure)


def bic_size(step):
    sizes = [k for path in pursuits(step) for k in bic_forms(path).idxmin()]
    return key.Count(*sizes, otherwise="With this step, BIC chooses another size.")


def cycle_count(step):
    advice = "The count is another. A size cycles if a support leaves, and later comes back."
    return key.Count(*[len(path.cycles) for path in pursuits(step)], otherwise=advice)


top_eigenvalue = np.linalg.eigvalsh(predictors.corr()).max()


def planted_in(data, path):
    return np.count_nonzero(data.truth[path.selected.to_numpy()[-1]])


@cache
def planted_pursuits(data):
    steps = [1, len(data.wide) / (len(data.wide) - 1)]  # either divisor
    return [islr6.grahtp(data.wide, data.response, step, data.planted) for step in steps]


def largest_error(data):
    slopes = np.array([path.coef.to_numpy()[-1, 1:] for path in planted_pursuits(data)])
    per_sd = [slopes * data.wide.std(axis=0, ddof=ddof) for ddof in (0, 1)]
    mistakes = {
        "That uses the slopes per SD. Divide each by its column's SD first.": (
            np.abs(per_sd - data.truth).max(axis=2).ravel()
        )
    }
    return key.Number(*np.abs(slopes - data.truth).max(axis=1), mistakes=mistakes)


PARTS = [
    key.Part(
        "1.1",
        starter="""selected lists the names of the predictors in the model with the lowest BIC.
            bic is that BIC. The other usual forms of BIC are accepted too.""",
        hints=[
            "First write a function that gives the RSS of a list of columns, with an intercept.",
            "At each step, try every column that is not yet in. Keep the model of every size.",
        ],
        look_for=[
            "The plot has a BIC for every size, and both axes have labels.",
            "Its lowest point is marked.",
            "The search goes on to the full model, and does not stop when BIC first rises.",
        ],
        selected=lambda _: lowest_bic_model(
            [search(islr6.forward)],
            {"That comes from searching in the other direction.": bic_choice(islr6.backward)},
        ),
        bic=lambda _: lowest_bic([search(islr6.forward)]),
    ),
    key.Part(
        "1.2",
        starter="""selected lists the names of the predictors in the model with the lowest BIC.
            bic is that BIC.""",
        hints=[
            "Reuse your RSS function. At each step, try leaving out each column that is still in."
        ],
        look_for=[
            "The plot has a BIC for every size, and both axes have labels.",
            "Its lowest point is marked.",
            "At the full model, the BIC is the same as in 1.1.",
        ],
        selected=lambda _: lowest_bic_model(
            [search(islr6.backward)],
            {"That comes from searching in the other direction.": bic_choice(islr6.forward)},
        ),
        bic=lambda _: lowest_bic([search(islr6.backward)]),
    ),
    key.Part(
        "1.3",
        starter='choice is "yes" if the two models are the same, and "no" if they are not.',
        hints=["List both searches' models size by size. Can either search undo a step?"],
        look_for=[
            "You compare the predictors themselves, as well as the sizes.",
            "You say whether the two searches are bound to agree, and why.",
            "You say how far apart the two BICs are.",
        ],
        words=True,
        choice=key.Choice(
            "no",
            {"yes": "Check your models in 1.1 and 1.2, and then compare them name by name."},
            {"no": ["false", "different", "not the same"], "yes": ["true", "same"]},
            "Do the two searches choose the same model?",
        ),
    ),
    key.Part(
        "2.1",
        starter="""rows and columns give the shape of your matrix.
            hits_slope is the slope of Hits at the smallest λ, in the original units.""",
        hints=[
            "Set the gradient in $\\beta$ to zero. That leaves one linear system for each λ.",
            "A slope on $Z$ is per SD of its predictor. The fit always passes through the means.",
        ],
        rows=key.Count(p + 1, mistakes={"The intercept needs a row too.": p, "Transpose it.": 100}),
        columns=key.Count(100, mistakes={"Each λ has a column, so transpose it.": [p, p + 1]}),
        hits_slope=lambda _: ridge_coefficient(
            0.01,
            lambda fit: fit["Hits"],
            {"That is at the largest λ.": penalised([1e10], X.std(axis=0, ddof=1))["Hits"]},
        ),
    ),
    key.Part(
        "2.2",
        starter="chosen is the λ with the lowest cross-validated MSE, and cv_mse is that MSE.",
        hints=[
            "For each fold, fit all the λs to the other rows, and predict the rows of the fold.",
            "If your ridge function standardises its own input, each fold is scaled correctly.",
        ],
        look_for=[
            "λ is on a log scale, and both axes have labels.",
            "The lowest point is marked.",
            "At the largest λ, the MSE is close to the variance of the salaries.",
        ],
        chosen=chosen_lambda,
        cv_mse=error_at,
    ),
    key.Part(
        "2.3",
        starter="""chosen is your λ from 2.2.
            n_zero counts the coefficients that are exactly zero.
            intercept and hits_slope are two of the coefficients, in the original units.""",
        hints=[
            "Call your function from 2.1 with one λ. Count the zeros before you round anything."
        ],
        chosen=chosen_lambda,
        n_zero=key.Count(
            0, otherwise="The count is another. Count only slopes that are exactly 0."
        ),
        intercept=lambda _, chosen: ridge_coefficient(
            chosen, intercepts_in_both_codings, {"That is the mean salary.": y.mean()}
        ),
        hits_slope=lambda _, chosen: ridge_coefficient(chosen, lambda fit: fit["Hits"]),
    ),
    key.Part(
        "3.1",
        starter="""step is the η that you used, such as STEP.
            selected lists the names of the predictors that GraHTP returns at k = 8.""",
        hints=[
            "Write one round as a function of β. Work out the gradient first, and keep its $1/n$.",
            "Rank the entries by absolute value. Keep a list of the supports that you have seen.",
        ],
        step=any_step,
        selected=lambda _, step: key.Predictors(
            predictors,
            *[path.at(8).predictors for path in pursuits(step)],
            mistakes={
                "Those are the eight most correlated with salary, where the search starts. With "
                "your step, it should move on from them.": (
                    predictors.corrwith(salary).abs().nlargest(8).index
                ),
                "A step n times as long gives those. Does your gradient divide by n?": (
                    pursuits(step * n)[0].at(8).predictors
                ),
            },
            unsure=if_it_cycles(step, [8]),
        ),
    ),
    key.Part(
        "3.2",
        starter="""step is the η that you used.
            selected lists the predictors in the model with the lowest BIC, and bic is that BIC.""",
        hints=[
            "Start again from $\\beta = 0$ at each $k$, and score each support as you did in 1.1."
        ],
        look_for=[
            "The plot has a BIC for every size, and its lowest point is marked.",
            "You say which step you used.",
            "At the full model, the BIC is the same as in problem 1.",
        ],
        step=any_step,
        selected=lambda _, step: lowest_bic_model(pursuits(step), {}, if_it_cycles(step)),
        bic=lambda _, step: lowest_bic(pursuits(step), if_it_cycles(step)),
    ),
    key.Part(
        "3.3",
        starter="""step is the η that you used.
            forward, backward and grahtp count the sizes at which each finds the best subset.""",
        hints=[
            "`islr6.best_subset(predictors, salary).rss` has the lowest RSS of each size. In R, "
            "use `regsubsets` with `nvmax = 19`."
        ],
        look_for=[
            "You name the predictors in which the three chosen models differ.",
            "You compare their BICs.",
            "You say how far each search falls short, as well as how often.",
            "You say what the correlations between the predictors have to do with it.",
        ],
        words=True,
        step=any_step,
        forward=lambda _: sizes_solved([search(islr6.forward)]),
        backward=lambda _: sizes_solved([search(islr6.backward)]),
        grahtp=lambda _, step: sizes_solved(pursuits(step), if_it_cycles(step)),
    ),
    key.Part(
        "4",
        starter="""L is the largest eigenvalue.
            size_short is the size that BIC chooses with step 1/L, and size_2 with step 2.
            cycles_2 counts the sizes at which GraHTP cycles with step 2.
            cycles_4 counts those with step 4.""",
        hints=[
            "`np.linalg.eigvalsh` gives the eigenvalues, and so does `eigen` in R.",
            "Have your function also return whether it stopped in a cycle.",
        ],
        look_for=[
            "You give BIC's size, and the sizes that cycle, for all five steps.",
            "You say what goes wrong when the step is too short.",
            "You say what goes wrong when it is too long.",
        ],
        words=True,
        L=key.Number(
            top_eigenvalue * (n - 1) / n,
            top_eigenvalue,
            mistakes={
                "Divide ZᵀZ by n.": [top_eigenvalue * (n - 1), top_eigenvalue * n],
                "That is the step 1/L.": [n / (n - 1) / top_eigenvalue, 1 / top_eigenvalue],
            },
        ),
        size_short=lambda _: bic_size(1 / top_eigenvalue),
        size_2=lambda _: bic_size(2),
        cycles_2=lambda _: cycle_count(2),
        cycles_4=lambda _: cycle_count(4),
    ),
    key.Part(
        "5",
        starter="""choice is what changes: "nothing", "intercepts", "slopes" or "selections".
            chosen is ridge's λ, and intercept is its intercept with the new coding.""",
        hints=["Add 1 to a column, and keep its slope. What happens to each prediction?"],
        words=True,
        choice=key.Choice(
            "intercepts",
            {
                "nothing": "With all the same coefficients, every prediction would move.",
                "slopes": "The two levels of a factor are still one unit apart.",
                "selections": "Can a subset fit any better or worse after a column is shifted?",
            },
            {"intercepts": ["intercept", "only the intercept", "only the intercepts"]},
            "What changes with the new coding?",
        ),
        chosen=chosen_lambda,
        intercept=lambda _, chosen: ridge_coefficient(
            chosen,
            lambda fit: intercepts_in_both_codings(fit)[1],
            {
                "That is with the factors coded 0 and 1.": [
                    penalised([chosen], sd)["Intercept"][0] for sd in usual_sds(slice(None))
                ]
            },
        ),
    ),
    key.Part(
        "6",
        starter="""grahtp and forward count the planted predictors that each method finds.
            largest_error is the largest gap between a slope of GraHTP's and the true one.""",
        hints=[
            "The planted columns are `np.flatnonzero(truth)`. Count those that are in your "
            "support.",
            "Stop forward selection early. `islr6.forward` takes a `max_size` for that.",
        ],
        grahtp=lambda data: key.Count(*[planted_in(data, path) for path in planted_pursuits(data)]),
        forward=lambda data: key.Count(
            planted_in(data, islr6.forward(data.wide, data.response, max_size=data.planted))
        ),
        largest_error=largest_error,
    ),
]
