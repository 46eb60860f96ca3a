# %% [markdown]
# # Dimension reduction: a review in eight questions
#
# Why should a regression on a few mixtures of the predictors beat one on the predictors themselves?
# And what goes wrong when there are as many predictors as rows? This review takes eight questions
# in turn. Each has a short argument, a demonstration and an answer.
#
# You will write principal components regression (PCR) and partial least squares (PLS) by hand, and
# test them where the truth is known. You need least squares, ridge and the lasso, and a little
# linear algebra. For the two methods at work on a real prediction task, see
# [the Hitters lab](hitters_components.ipynb).

# %% tags=["parameters"]
SEED = 1
N_FOLDS = 10

# %%
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import islr6
from islr6 import plots, show
from islr6.r import Stream

plots.use_theme()

# %% [markdown]
# ## The data
#
# Where we need real predictors, we use those of [`Hitters`](../../data/README.md). From here on $X$
# is standardised, to mean 0 and variance 1 with divisor $n$, and the response $y$ is centred.
#
# Each simulation starts a new `Stream(SEED)`. `normals` fills a matrix by column, as R does.


# %%
def standardise(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def normals(stream, rows, columns):
    return stream.rnorm(rows * columns).reshape((rows, columns), order="F")


predictors, salary = islr6.design(islr6.load("Hitters").dropna(), "Salary")
X, y = standardise(predictors.to_numpy(float)), salary.to_numpy() - salary.mean()
n, p = X.shape

# %% [markdown]
# ## 1. The idea, and its two kinds
#
# What is dimension reduction, and what kinds are there?

# %% [markdown] tags=["solution"]
# Replace the $p$ predictors by $M \lt p$ new ones, and fit least squares to those. Each new
# predictor, or **component**, is a weighted sum of the old ones:
#
# $$
# z_m = X\phi_m, \qquad \hat y = \theta_1 z_1 + \dots + \theta_M z_M .
# $$
#
# There are then only $M$ slopes to estimate. Everything turns on the choice of the directions
# $\phi_m$. **Selection** lets each pick out one predictor. **Extraction** lets each mix them all:
# PCR looks only at $X$ to choose the mixture, and PLS looks at $y$ too.
#
# To see the difference, we reduce two correlated predictors to one in each of these ways.

# %% tags=["solution"]
stream = Stream(SEED)
pair = standardise(normals(stream, 200, 2) @ [[1, 0.5], [0, np.sqrt(0.75)]])  # correlation 0.5
outcome = pair @ [2, -1.5] + stream.rnorm(200)

directions = {
    "Selection": islr6.best_subset(pair, outcome).selected.loc[1].to_numpy(float),
    "PCR": islr6.pcr(pair, outcome).loadings[1].to_numpy(),
    "PLS": islr6.pls(pair, outcome).loadings[1].to_numpy(),
}

# %% tags=["solution"]
fig, ax = plt.subplots(figsize=(7.5, 4.2))
dots = ax.scatter(*pair.T, c=outcome, s=22, cmap="PuOr", vmin=-6, vmax=6, ec=plots.GREY, lw=0.5)
for (name, phi), colour, style in zip(
    directions.items(), plots.PALETTE, ["-", "--", "-."], strict=False
):
    ax.axline((0, 0), phi, color=colour, ls=style, label=name)
ax.set(xlabel="First predictor (SDs)", ylabel="Second predictor (SDs)", xlim=(-5, 5), aspect=1)
ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3)
fig.colorbar(dots, label="Response")
show.figure("A tilted cloud of points coloured by the response, crossed by three directions.")

# %% [markdown] tags=["solution"]
# PCR's direction runs along the cloud, where the predictors vary most. We made the response change
# mainly *across* the cloud, and PLS's direction turns to follow it.

# %% tags=["solution"]
reduced = pd.DataFrame({name: pair @ phi for name, phi in directions.items()})
kept = pd.DataFrame({"Variance of the component": reduced.var(ddof=0)})
kept["R² of the response on it"] = reduced.corrwith(pd.Series(outcome)) ** 2
show.table(kept, ".3f")

# %% tags=["answer"]
r2 = kept["R² of the response on it"]
show.answer(f"""
    Dimension reduction fits least squares to a few new predictors in place of many. *Selection*
    keeps some of the original ones. *Extraction* builds combinations of them all, either without
    the response (PCR, which is unsupervised) or with it (PLS, which is supervised).

    The direction with most variance need not predict well. In a simulation built to show this,
    PCR's component has an R² of {r2["PCR"]:.3f} and PLS's has {r2["PLS"]:.3f}.
""")

# %% [markdown]
# ## 2. Principal components regression
#
# Give PCR's algorithm. What constraint does it put on $\beta$? How do its bias and variance change
# with the number of components $M$?

# %% [markdown] tags=["solution"]
# The first **principal direction** $v_1$ is the unit vector that gives $Xv$ the most variance. Each
# later one does the same at right angles to those before it. The singular value decomposition (SVD)
# finds them all at once:
#
# $$
# X = UDV^\top, \qquad z_m = Xv_m = d_m u_m, \qquad d_1 \ge d_2 \ge \dots \ge d_p .
# $$
#
# Here $D$ is diagonal, and holds the *singular values* $d_m$. The columns $u_m$ of $U$ are
# orthonormal, and so are the columns $v_m$ of $V$. So for a unit vector $v$, the variance of $Xv$
# is $\sum_m (v_m^\top v)^2 d_m^2/n$. That is a weighted average of the $d_m^2/n$, and it is largest
# at $v = v_1$, then at $v_2$, and so on.
#
# Since the $u_m$ are orthogonal, the components are uncorrelated. That makes each slope a simple
# regression of its own, $\hat\theta_m = z_m^\top y / z_m^\top z_m$.

# %% tags=["solution"]
U, d, Vt = np.linalg.svd(X, full_matrices=False)


def pcr_slopes(M):
    components = X @ Vt[:M].T
    theta = components.T @ y / (components**2).sum(axis=0)
    return Vt[:M].T @ theta


pcr = islr6.pcr(X, y)
assert np.allclose([pcr_slopes(M) for M in pcr.index], pcr.standardised)
show.say("`pcr_slopes` agrees with `islr6.pcr` at every M.")

# %% [markdown] tags=["solution"]
# The last line of the function turns the fit back into slopes for the predictors,
# $\hat\beta = \hat\theta_1 v_1 + \dots + \hat\theta_M v_M$. The directions left out are at right
# angles to these, so PCR is least squares under the **constraint**
#
# $$
# v_m^\top \beta = 0 \quad \text{for every } m \gt M .
# $$
#
# This does not set any one slope to zero.

# %% tags=["solution"]
assert np.allclose(Vt[3:] @ pcr_slopes(3), 0)
show.say(f"""
    With 3 components, β is at right angles to the other {p - 3} directions, and yet it uses
    {len(pcr.at(3).predictors)} of the {p} predictors.
""")

# %% [markdown] tags=["solution"]
# Now hold $X$ fixed, and let $y = X\beta + \varepsilon$ with error variance $\sigma^2$. PCR
# projects $y$ on $u_1, \dots, u_M$. It loses the signal in the other directions, and keeps
# $\sigma^2$ of noise for each direction that it uses, and for the intercept. Averaged over the
# rows,
#
# $$
# \text{squared bias} = \frac{1}{n} \sum_{m \gt M} (u_m^\top X\beta)^2, \qquad
# \text{variance} = \frac{(M+1)\sigma^2}{n} .
# $$
#
# To check this we need a known truth. We take a ridge fit to the salaries as the signal, and add
# fresh noise to it 200 times, about as much as the real salaries have.

# %% tags=["solution"]
signal = islr6.ridge(X, y, [100], units="book").at(100).predict(X).to_numpy()
stream, sigma = Stream(SEED), 300
samples = [(X, signal + stream.rnorm(n, sd=sigma)) for _ in range(200)]
pcr_errors = islr6.bias_variance(islr6.pcr, samples, X, signal, sigma=sigma)

exact = pd.DataFrame(index=pcr.index)
exact["Squared bias"] = [np.sum((U[:, M:].T @ signal) ** 2) / n for M in pcr.index]
exact["Variance"] = (pcr.index + 1) * sigma**2 / n
exact["Their sum"] = exact.sum(axis=1)

# %% tags=["solution"]
simulated = pcr_errors[["squared bias", "variance"]].loc[1:]
ax = plots.curves(exact.loc[1:], "Error (thousands of dollars, squared)", mark_best=False)
ax.plot(simulated, "o", ms=9, mfc="none", mec=plots.INK, mew=0.8)
ax.axvline(exact["Their sum"].idxmin(), color=plots.RED, ls=":")
ax.get_legend().set_loc("upper center")
show.figure("PCR's squared bias falls in steps and its variance rises in a straight line.")

# %% [markdown] tags=["solution"]
# The curves are the formulas, and the dotted line marks their lowest sum. The rings are the
# simulation. They all come from the same 200 responses, so their small errors tend to lean one way.
#
# Every component costs the same variance. What it buys depends on how much signal lies in its
# direction, and some buy almost none.

# %% tags=["answer"]
show.answer(f"""
    Standardise the predictors, find their first M principal components, and regress the response
    on those. This is least squares with β confined to the span of the first M principal
    directions. On fixed predictors, each further component adds σ²/n to the variance and never
    raises the bias. At M = p, PCR is least squares.

    With a ridge fit to `Hitters` as the truth and σ = {sigma}, squared bias and variance
    sum to {exact["Their sum"].min():,.0f} at M = {exact["Their sum"].idxmin()}, against
    {exact["Their sum"][p]:,.0f} at M = p. In practice, cross-validation chooses M.
""")

# %% [markdown]
# ## 3. Least squares, ridge and PCR as shrinkage
#
# Write the fitted values of least squares, ridge and PCR in terms of the singular value
# decomposition $X = UDV^\top$. How do the three differ?

# %% [markdown] tags=["solution"]
# Ridge minimises $\mathrm{RSS} + \lambda\lVert\beta\rVert^2$, and its fitted values are
# $X(X^\top X + \lambda I)^{-1}X^\top y$. Put in $X = UDV^\top$, and the $V$s cancel to leave
# $UD(D^2 + \lambda I)^{-1}DU^\top y$. Least squares is the case $\lambda = 0$. So all three methods
# have the form
#
# $$
# \hat y = \sum_{m=1}^p c_m \thinspace u_m u_m^\top y,
# $$
#
# and differ only in the **shrinkage factors** $c_m$. They are 1 for least squares and
# $d_m^2/(d_m^2 + \lambda)$ for ridge. For PCR they are 1 up to $m = M$, and then 0.
#
# Their sum is the method's **degrees of freedom**: how many slopes it estimates, in effect. We
# compare PCR at $M = 6$ with ridge at $\lambda = 200$.

# %% tags=["solution"]
M, penalty = 6, 200
factors = pd.DataFrame(index=pd.RangeIndex(1, p + 1, name="Principal component m"))
factors["Least squares"] = 1.0
factors["Ridge"] = d**2 / (d**2 + penalty)
factors["PCR"] = 1.0 * (factors.index <= M)

ridge = islr6.ridge(X, y, [penalty], units="book").at(penalty)
for name, model in zip(factors, [islr6.least_squares(X, y), ridge, pcr.at(M)], strict=True):
    assert np.allclose(U @ (factors[name] * (U.T @ y)), model.predict(X))
show.say("These factors give the library's fitted values for all three methods.")

# %% tags=["solution"]
plots.curves(factors, "Shrinkage factor", mark_best=False)
show.figure(
    "Shrinkage factors by component: level for least squares, a slope for ridge, a step for PCR."
)

# %% [markdown] tags=["solution"]
# Ridge and PCR both distrust the directions in which the predictors hardly vary, and with reason:
# the slope $\hat\theta_m$ has variance $\sigma^2/d_m^2$. Neither looks at the response to decide
# which directions those are.

# %% tags=["answer"]
show.answer(f"""
    Each method projects the response on the principal components, and multiplies the part along
    component m by a factor. For least squares the factor is 1. For ridge it is d²/(d² + λ), where d
    is that component's singular value. For PCR it is 1 up to component M and 0 after.

    So ridge is a smooth version of PCR. On `Hitters`, λ = {penalty} gives factors that fall from
    {factors["Ridge"].iloc[0]:.3f} to {show.number(factors["Ridge"].iloc[-1], 3)}. They sum to
    {factors["Ridge"].sum():.2f} degrees of freedom, about the same as PCR with {M} components.
""")

# %% [markdown]
# ## 4. PCR, ridge or the lasso?
#
# Which of the three predicts best when (i) all the predictors matter, (ii) only two do, and
# (iii) the response depends on the first five principal components? Find out by simulation.

# %% [markdown] tags=["solution"]
# Each of our three worlds has 40 normal predictors, a signal of variance 3, and noise of
# variance 1. In the first two worlds the predictors are independent.
#
# In the third they form five groups of eight, with correlation 0.7 inside a group. The five group
# totals then span the population's first five principal components. We give every predictor the
# same slope, so that the signal is a multiple of the sum of those totals.

# %% tags=["solution"]
worlds = {  # the correlation inside a group, and the true slopes
    "All matter": (0, np.full(40, np.sqrt(3 / 40))),
    "Two matter": (0, np.sqrt(3 / 2) * (np.arange(40) < 2)),
    "Five components": (0.7, np.full(40, np.sqrt(3 / (40 * (1 + 7 * 0.7))))),
}


def draw(stream, rows, rho, beta):
    own, shared = normals(stream, rows, 40), normals(stream, rows, 5).repeat(8, axis=1)
    X = np.sqrt(1 - rho) * own + np.sqrt(rho) * shared
    return X, X @ beta + stream.rnorm(rows)


# %% [markdown] tags=["solution"]
# In each world we fit every method to the same 40 training sets of 60 rows, and judge it on 500 new
# rows. The penalties are in the library's default units, which
# [the shrinkage lab](hitters_shrinkage.ipynb) explains.

# %% tags=["solution"]
methods = {
    "PCR": islr6.pcr,
    "Ridge": partial(islr6.ridge, lambdas=np.logspace(3, -2, 31)),
    "Lasso": partial(islr6.lasso, lambdas=np.logspace(0.5, -2.5, 31)),
}
stream, errors = Stream(SEED), {}
for world, (rho, beta) in worlds.items():
    X_new, _ = draw(stream, 500, rho, beta)
    sets = [draw(stream, 60, rho, beta) for _ in range(40)]
    for name, method in methods.items():
        errors[world, name] = islr6.bias_variance(method, sets, X_new, X_new @ beta, sigma=1)

# %% tags=["solution"]
fig, panels = plt.subplots(3, 3, figsize=(7.5, 6.6), sharex="col", sharey=True)
styles = {"test MSE": "-", "squared bias": "--", "variance": "-."}
for ax, table in zip(panels.flat, errors.values(), strict=True):
    lines = [ax.plot(table[part], style)[0] for part, style in styles.items()]
    mse = table["test MSE"]
    ax.plot(mse.idxmin(), mse.min(), "o", ms=9, mfc="none", mec=plots.RED)
for i, (world, name) in enumerate(zip(worlds, methods, strict=True)):
    panels[i, 0].set_ylabel(f"{world}\nSquared error")
    panels[0, i].set_title(name)
panels[2, 0].set(xlabel="Number of components")
for ax in panels[2, 1:]:
    ax.set(xlabel="Penalty λ (falling)", xscale="log", xlim=ax.dataLim.intervalx[::-1])
    ax.minorticks_off()
fig.legend(lines, ["Test MSE", "Squared bias", "Variance"], loc="outside upper center", ncols=3)
show.figure("Test MSE, squared bias and variance of PCR, ridge and the lasso in three worlds.")

# %% [markdown] tags=["solution"]
# In every panel the model grows more flexible to the right, and ends near least squares. A method
# does well when its bias falls away *before* its variance has grown. For PCR that happens only in
# the bottom row. With independent predictors the principal directions are accidents of the sample,
# and it takes most of them to catch the signal.
#
# In the bottom row, PCR's variance has a bump before $M = 5$. The five leading components are
# equally strong, so chance decides which of them come first.
#
# Here is the lowest test MSE of each method, ringed above. No method can go below the noise's 1.

# %% tags=["solution"]
lowest = pd.Series({key: table["test MSE"].min() for key, table in errors.items()})
lowest = lowest.unstack().loc[list(worlds), list(methods)]
show.table(lowest, ".3f")

# %% tags=["answer"]
winner = lowest.idxmin(axis=1).replace({"Ridge": "ridge", "Lasso": "the lasso"})
show.answer(f"""
    It depends on the truth. In our simulation, with each method at its best tuning value,
    (i) {winner["All matter"]} wins when all the predictors matter, (ii) {winner["Two matter"]} when
    two do, and (iii) {winner["Five components"]} when five components do. There, PCR does best with
    M = {errors["Five components", "PCR"]["test MSE"].idxmin()}.

    These are typical results, not theorems. Each method is a bet on the shape of β: ridge that the
    slopes are small, the lasso that most are zero, and PCR that they follow the directions in
    which the predictors vary most.
""")

# %% [markdown]
# ## 5. Partial least squares by hand
#
# Give the algorithm for PLS. Write it out, run it on `Hitters`, and check it against `islr6.pls`.

# %% [markdown] tags=["solution"]
# PLS builds its components one at a time:
#
# 1. Weight each predictor by its covariance with the response, $\phi = X^\top y$, and form the
#    component $z = X\phi$. The length of $\phi$ does not affect the fit.
# 2. **Deflate**: replace every predictor by its residual from a regression on $z$, which is the
#    part of it that $z$ has not used.
# 3. Repeat on the deflated predictors until there are $M$ components. Then regress $y$ on them.


# %% tags=["solution"]
def pls_components(X, y, M):
    components = []
    for _ in range(M):
        z = X @ (X.T @ y)
        z = z / np.linalg.norm(z)
        X = X - np.outer(z, z @ X)
        components.append(z)
    return np.column_stack(components)


# %% [markdown] tags=["solution"]
# Every component is a combination of the original predictors, so the fit is a linear model in them.
# We can recover its slopes, and compare those with the library's.

# %% tags=["solution"]
Z, pls = pls_components(X, y, p), islr6.pls(X, y)
for M in range(1, p + 1):
    fitted = Z[:, :M] @ np.linalg.lstsq(Z[:, :M], y)[0]
    assert np.allclose(np.linalg.lstsq(X, fitted)[0], pls.standardised.loc[M])

plots.curves(pd.DataFrame({"PCR": pcr.r2, "PLS": pls.r2}).loc[1:], "Training R²", mark_best=False)
show.figure("Training R² by number of components. PLS climbs sooner, and the two end together.")

# %% [markdown] tags=["solution"]
# PLS spends its first components on the response, so it fits the training rows sooner. With all $p$
# components, both methods are least squares.

# %% tags=["answer"]
show.answer(f"""
    Weight the standardised predictors by their covariances with the response, and add them up to
    make a component. Regress it out of every predictor, and repeat. Then regress the response on
    the components.

    Written out, this gives the slopes of `islr6.pls` at every M. On `Hitters`, two components have
    a training R² of {pls.r2[2]:.4f}, which PCR needs {(pcr.r2 >= pls.r2[2]).idxmax()} to match.
""")

# %% [markdown] tags=["solution"]
# ### Trap: PLS maximises covariance, not correlation
#
# It is often said that PLS finds the direction most *correlated* with the response. For a unit
# vector $\phi$, the covariance of $X\phi$ with $y$ is $\phi^\top X^\top y/n$. By the Cauchy-Schwarz
# inequality, that is largest when $\phi$ points along $X^\top y$, which is PLS's choice.
#
# The most correlated combination is the least-squares fit. If PLS found that, its first component
# would be its last. To see the two apart, take just `AtBat` and `Hits`, and turn $\phi$ through
# half a circle.

# %% tags=["solution"]
two = X[:, predictors.columns.get_indexer(["AtBat", "Hits"])]
angles = np.arange(-45, 136)
mixes = two @ [np.cos(np.radians(angles)), np.sin(np.radians(angles))]
covariance = pd.Series(y @ mixes / n, angles, name="Covariance (thousands of dollars)")
correlation = (covariance / (mixes.std(axis=0) * y.std())).rename("Correlation")

slopes = [islr6.pls(two, y).standardised.loc[1], np.linalg.lstsq(two, y)[0]]
pls_angle, least_squares_angle = (np.degrees(np.arctan2(hits, at_bat)) for at_bat, hits in slopes)

# %% tags=["solution"]
fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.2))
for ax, score in zip(panels, (covariance, correlation), strict=True):
    ax.plot(score, color=plots.INK)
    ax.axvline(pls_angle, color=plots.BLUE, ls="--", label="PLS")
    ax.axvline(least_squares_angle, color=plots.RED, ls=":", label="Least squares")
    ax.set(xlabel="Angle from the AtBat axis (degrees)", ylabel=score.name, xticks=angles[::45])
fig.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=2)
show.figure("Covariance with salary peaks at PLS's direction, and correlation at least squares'.")

# %% tags=["solution"]
show.say(f"""
    Covariance peaks at {covariance.idxmax()}°, and correlation at {correlation.idxmax()}°. With all
    the predictors, PLS's first component has correlation {np.sqrt(pls.r2[1]):.3f} with salary,
    while the least-squares fit has {np.sqrt(pls.r2[p]):.3f}. Covariance is correlation times the
    two standard deviations, so PLS, like PCR, favours directions with a large variance.
""")

# %% [markdown]
# ## 6. PLS beside PCR
#
# Why are the components of PLS uncorrelated? How do its bias and variance compare with PCR's at the
# same $M$? And how must it be cross-validated?

# %% [markdown] tags=["solution"]
# **Uncorrelated components.** A residual is orthogonal to what it was regressed on. So after
# deflation every predictor is orthogonal to $z$, and so is every combination of them, which
# includes all the later components. They all have mean zero, so orthogonal means uncorrelated.

# %% tags=["solution"]
assert np.allclose(np.corrcoef(Z.T), np.eye(p), atol=1e-6)
show.say(f"The correlation matrix of the {p} components is the identity.")

# %% [markdown] tags=["solution"]
# **Bias and variance.** We give PLS the 200 simulated responses of question 2.

# %% tags=["solution"]
pls_errors = islr6.bias_variance(islr6.pls, samples, X, signal, sigma=sigma)
both = pd.concat({"PCR": pcr_errors, "PLS": pls_errors}, axis=1).swaplevel(axis=1).loc[1:]

fig, panels = plt.subplots(1, 2, figsize=(7.5, 3.2), sharey=True)
for ax, part in zip(panels, ["squared bias", "variance"], strict=True):
    plots.curves(both[part], ax=ax, mark_best=False).set_title(part.capitalize())
panels[0].set_ylabel("Thousands of dollars, squared")
show.figure("By number of components, PLS has less squared bias than PCR and more variance.")

# %% [markdown] tags=["solution"]
# PLS aims its directions at the response, so it catches the signal sooner. But the response
# includes the noise, so the directions themselves change from sample to sample, and that is extra
# variance. A PLS component is a bigger step towards least squares than a PCR component is.
#
# **Cross-validation.** Since the directions use $y$, they are part of the fit. It is tempting to
# find the components once, and cross-validate only the regression on them. We try that, and the
# right way, on 50 rows of 200 predictors with a response that is pure noise.

# %% tags=["solution"]
stream = Stream(SEED)
X_noise, y_noise = normals(stream, 50, 200), standardise(stream.rnorm(50))
folds = stream.folds(50, N_FOLDS)

right = islr6.cross_validate(islr6.pls, X_noise, y_noise, folds).mse.loc[1:5]
seen = pls_components(standardise(X_noise), y_noise, 5)  # these have seen every row's response
wrong = [
    islr6.cross_validate(islr6.least_squares, seen[:, :M], y_noise, folds).mse.item()
    for M in right.index
]

# %% tags=["solution"]
estimates = pd.DataFrame({"Components found in each fold": right, "Components found once": wrong})
ax = plots.curves(estimates, "CV MSE", mark_best=False)
ax.axhline(1, color=plots.INK, lw=0.8)
ax.get_legend().set_loc((0.6, 0.15))
show.figure("CV error on pure noise. With the components found once, it falls almost to zero.")

# %% [markdown] tags=["solution"]
# The thin line is the variance of the response, which we scaled to 1. On average nothing predicts
# noise better than a constant, and fitting components to it only adds error. Yet the shortcut
# claims an almost perfect model, because the held-out responses were built into its components.

# %% tags=["answer"]
bias, variance = both["squared bias"].loc[2], both["variance"].loc[2]
show.answer(f"""
    Each component is built from residuals on the earlier ones, so it is uncorrelated with them.

    At the same M, PLS typically has less bias than PCR and more variance. In our simulation at
    M = 2, its squared bias is {bias["PLS"]:,.0f} against {bias["PCR"]:,.0f}, and its variance is
    {variance["PLS"]:,.0f} against {variance["PCR"]:,.0f}.

    The scaling and the components must be found again inside every fold. On pure noise of variance
    1, that gives a CV MSE of {right[2]:.3f} at M = 2. Finding them once, from all the rows, gives
    an impossible {show.number(wrong[1], 3)}.
""")

# %% [markdown]
# ## 7. When $p$ reaches $n$
#
# Why do least squares, $R^2$, the estimate of $\sigma^2$, $C_p$, AIC and BIC all fail as the number
# of predictors nears the number of rows?

# %% [markdown] tags=["solution"]
# With an intercept and $p = n - 1$ predictors, least squares has $n$ unknowns for $n$ equations. If
# no column is a combination of the others, it solves them exactly, whatever the response. With
# still more predictors, it has infinitely many exact solutions. So RSS is 0, and everything built
# on RSS goes with it:
#
# | Quantity | Formula | At $p = n - 1$ |
# |---|---|---|
# | $R^2$ | $1 - \mathrm{RSS}/\mathrm{TSS}$ | 1 |
# | $\hat\sigma^2$ | $\mathrm{RSS}/(n - p - 1)$ | $0/0$ |
# | $C_p$ | $\mathrm{RSS}/\hat\sigma^2 - n + 2(p+1)$ | undefined without $\hat\sigma^2$ |
# | AIC, BIC | $n \log(\mathrm{RSS}/n)$, plus 2 or $\log n$ for each coefficient | $-\infty$ |
#
# The trouble starts well before that. We draw 200 data sets of 20 rows in which the response is
# pure noise, and fit more and more predictors. New rows have independent standard normal
# predictors, and noise of variance 1. Every true coefficient is 0, so the test MSE is exactly 1
# plus the sum of the squared estimates, the intercept's included.

# %% tags=["solution"]
rows, stream = 20, Stream(SEED)
tables = np.array([normals(stream, rows, rows) for _ in range(200)])
responses, designs = tables[:, :, :1].copy(), tables.copy()  # the first column is the response
designs[:, :, 0] = 1

rss, test_mse = pd.DataFrame(), pd.DataFrame()  # a row for each data set, a column for each p
for size in range(rows):
    design = designs[:, :, : size + 1]
    coef = np.linalg.pinv(design) @ responses
    rss[size] = ((responses - design @ coef) ** 2).sum(axis=(1, 2))
    test_mse[size] = 1 + (coef**2).sum(axis=(1, 2))

# %% tags=["solution"]
spare = rows - 1 - rss.columns[:-1]  # residual degrees of freedom, while there are any
measures = {
    "Training R²": 1 - rss.div(rss[0], axis=0),
    "Test MSE": test_mse,
    "Estimate of σ²": rss.iloc[:, :-1] / spare,
}
fig, panels = plt.subplots(1, 3, figsize=(7.5, 2.9), sharex=True)
for ax, (label, values) in zip(panels, measures.items(), strict=True):
    ax.fill_between(values.columns, *values.quantile([0.1, 0.9]).to_numpy(), alpha=0.2, lw=0)
    ax.plot(values.median())
    ax.set(xlabel="Number of predictors", ylabel=label, xticks=[0, 5, 10, 15, 19])
panels[1].set_yscale("log")
show.figure("As p nears n, R² climbs to 1, test MSE explodes and the estimate of σ² fans out.")

# %% [markdown] tags=["solution"]
# The lines are medians, and the bands hold the middle 80% of the data sets. $R^2$ climbs steadily
# to 1 while the predictions grow far worse. The estimate of $\sigma^2$ is still right on average,
# but it rests on fewer and fewer degrees of freedom, and is more and more often far too small.
#
# The criteria are meant to guard against this. So we ask how often each prefers all $p$ useless
# predictors to the intercept alone. That happens when the fall in its first term, the gain, is more
# than the price of the $p$ slopes.

# %% tags=["solution"]
sizes = pd.RangeIndex(1, rows - 1, name="size")
tss = rss[[0]].to_numpy()
cp_gain = (tss - rss[sizes]) / measures["Estimate of σ²"][sizes]
log_gain = rows * np.log(tss / rss[sizes])
fooled = {
    "Cp": cp_gain > 2 * sizes,
    "AIC": log_gain > 2 * sizes,
    "BIC": log_gain > np.log(rows) * sizes,
}
fooled = pd.DataFrame({name: 100 * cases.mean() for name, cases in fooled.items()}, sizes)

plots.curves(fooled, "Data sets where noise wins (%)", mark_best=False)
show.figure("How often Cp, AIC and BIC prefer pure noise. All three rise sharply as p nears n.")

# %% [markdown] tags=["solution"]
# The price of a slope is fixed, but the gain is not. Near $p = n$, RSS is often close to 0. Then
# $C_p$ divides by a tiny $\hat\sigma^2$, and the $\log \mathrm{RSS}$ of AIC and BIC plunges. At
# $p = n - 1$ the library declines to give a number:

# %% tags=["solution"]
try:
    islr6.cp(islr6.forward(designs[0, :, 1:], responses[0, :, 0]))
except ValueError as refusal:
    show.say(f"> {refusal}")

# %% tags=["answer"]
last = rows - 2
show.answer(f"""
    At p = n − 1, least squares fits any response exactly. Then R² is 1, no residual is left to
    estimate σ², Cp is undefined, and AIC and BIC are −∞.

    They fail on the way there too. With {last} useless predictors and {rows} rows, our simulation
    has a median R² of {measures["Training R²"][last].median():.3f} and a median test MSE of
    {test_mse[last].median():.1f}, against a noise variance of 1. Even BIC prefers that model to the
    intercept alone in {fooled["BIC"][last]:.1f}% of data sets. Use a less flexible fit, and judge
    it on held-out rows.
""")

# %% [markdown]
# ## 8. More predictors than rows
#
# The lasso can fit any number of predictors. Does it hurt to offer it useless ones? And when
# $p \gt n$, what can we conclude from the set of predictors that a method selects?

# %% [markdown] tags=["solution"]
# We draw 100 rows of independent standard normal predictors. The first 20 have slope 0.5, the
# rest have slope 0, and the noise has variance 1. We offer the lasso the first 20 columns, then 50,
# 200 and 2,000, and average over five data sets. As in question 7, the test MSE follows from the
# errors in the coefficients.


# %% tags=["solution"]
def exact_test_mse(path):
    truth = np.r_[0, 0.5 * (np.arange(path.coef.shape[1] - 1) < 20)]  # the intercept comes first
    return 1 + ((path.coef - truth) ** 2).sum(axis=1)


stream, wide_sets = Stream(SEED), []
for _ in range(5):
    wide = normals(stream, 100, 2000)
    wide_sets.append((wide, 0.5 * wide[:, :20].sum(axis=1) + stream.rnorm(100)))

# %% tags=["solution"]
grid, offered = np.logspace(0.2, -2, 34), pd.DataFrame()
for width in (20, 50, 200, 2000):
    fits = [islr6.lasso(wide[:, :width], response, grid) for wide, response in wide_sets]
    offered[f"p = {width:,}"] = sum(map(exact_test_mse, fits)) / len(fits)

ax = plots.curves(offered, "Test MSE")
ax.set_ylim(bottom=0)
ax.get_legend().set(loc="lower right")
show.figure("The lasso's test MSE against its penalty. More useless predictors lift the curve.")

# %% [markdown] tags=["solution"]
# The signal is the same each time, and only the haystack grows. With no useless predictors, a
# penalty has little to offer. Among thousands, some match the response by chance as well as the
# real ones do, and no penalty can tell them apart. This is the **curse of dimensionality**.

# %% tags=["solution"]
entered = np.mean([fit.selected.loc[offered["p = 2,000"].idxmin()] for fit in fits], axis=0)
show.say(f"""
    Offered all 2,000, the lasso at its best penalty keeps on average {entered[:20].sum():.1f} of
    the 20 real predictors, and {entered[20:].sum():.1f} useless ones.
""")

# %% [markdown] tags=["solution"]
# Now for the selected set. We know from question 7 that *any* 99 of these predictors fit the 100
# rows exactly. Even among much smaller sets, a close fit is easy to find. We let forward
# selection pick 20 predictors, then ban those and let it pick again, four times in all.

# %% tags=["solution"]
wide, response = wide_sets[0]
allowed, searches = np.ones(2000, bool), {}
for attempt in range(1, 5):
    path = islr6.forward(wide * allowed, response, max_size=20)  # a column of zeros cannot enter
    searches[f"Search {attempt}"] = path
    allowed &= ~path.selected.loc[20].to_numpy()
searches["The true 20"] = islr6.forward(wide * (np.arange(2000) < 20), response)

# %% tags=["solution"]
rivals = pd.DataFrame(index=list(searches))
rivals["Real predictors"] = [path.selected.iloc[20, :20].sum() for path in searches.values()]
rivals["Training R²"] = [path.r2[20] for path in searches.values()]
rivals["Test MSE"] = [exact_test_mse(path)[20] for path in searches.values()]
show.table(rivals, {"Training R²": ".3f", "Test MSE": ".2f"})

# %% tags=["answer"]
best_mse, found = offered.min(), rivals["Training R²"].iloc[:4]
true_set, best_rival = rivals.loc["The true 20"], rivals["Test MSE"].iloc[:4].min()
show.answer(f"""
    Useless predictors do hurt. With 100 rows and 20 real predictors, the lasso's lowest test MSE is
    {best_mse.iloc[0]:.2f} when it is offered only those, and {best_mse.iloc[-1]:.2f} when they are
    hidden among 2,000.

    A selected set is only one of many that fit about equally well. We found four sets of 20, with
    no predictor in common, whose training R² runs from {found.min():.3f} to {found.max():.3f}. The
    true set has {true_set["Training R²"]:.3f}, but its test MSE is {true_set["Test MSE"]:.2f} and
    theirs is {best_rival:.2f} at best. Training fit cannot pick out the truth, so report a model as
    one candidate among many, with its error on held-out rows.
""")

# %% [markdown] tags=["solution"]
# ## Recap
#
# - PCR and PLS are least squares on a few combinations of the predictors. They reduce variance, but
#   do not select predictors.
# - PCR drops the directions of small variance, and ridge shrinks them. Both assume that little
#   signal lies there.
# - PLS chooses its directions by covariance with the response, so it must be refitted inside every
#   fold.
# - As $p$ nears $n$, a good fit to the training rows is no evidence of anything. Only held-out rows
#   can judge a model.
#
# A sparse signal can still be found among thousands of predictors, if it is strong enough. The
# [Math 185 project](../projects/math185_grahtp.ipynb) ends by finding one.
