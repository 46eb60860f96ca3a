"""The lab on PCR and PLS, done soundly and with the slips that such code has."""

import numpy as np
import pytest
from hitters_student import Student
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from islr6.practice import check


@pytest.fixture(params=[1, 8, "own"])
def student(request, checker):
    return Student(request.param, checker, recipe="pls")


def pcr(m=3):
    return PCA(m), LinearRegression()


def test_the_principal_components(checker):
    s, part = Student(1, checker), "components 1"
    variances, vectors = np.linalg.eigh(s.X.corr())
    for sign in 1, -1:
        s.is_right(part, loadings=sign * vectors[:, -1], share=variances[-2:].sum() / 19)

    raw, (_, d, Vt) = PCA().fit(s.X), np.linalg.svd(s.scaled(s.X, s.X))
    s.is_told("unscaled", part, loadings=raw.components_[0])
    s.is_told("least variance", part, loadings=vectors[:, 0])
    s.is_told("Each component is a row", part, loadings=Vt[:, 0])
    s.is_told("training players", part, loadings=PCA().fit(s.scaled(s.X_train)).components_[0])
    s.is_told("unscaled", part, share=raw.explained_variance_ratio_[:2].sum())
    s.is_told("not squared", part, share=d[:2].sum() / d.sum())
    s.is_told("one component's", part, share=variances[-2] / 19)
    s.is_told("percentage", part, share=60.16)


def test_regression_on_the_components(student):
    s, part = student, "components 2"

    def answers(*steps, train, test):
        model = make_pipeline(*steps).fit(train, s.y_train)
        return {"r2": model.score(train, s.y_train), "prediction": model.predict(test)[0]}

    for ddof in 1, 0:
        Z = {"train": s.scaled(s.X_train, ddof=ddof), "test": s.scaled(s.X_test, ddof=ddof)}
        s.is_right(part, **answers(*pcr(), **Z))

    early = {"train": s.scaled(s.X_train, s.X), "test": s.scaled(s.X_test, s.X)}
    on_all, columns = PCA(3).fit(s.scaled(s.X, s.X)), np.linalg.svd(Z["train"])[2][:, :3]
    for words, wrong in {
        "unscaled": answers(*pcr(), train=s.X_train, test=s.X_test),
        "came from all the players": answers(*pcr(), **early),
        "found on all the players": answers(
            LinearRegression(), **{name: on_all.transform(z) for name, z in early.items()}
        ),
        "too many or too few": answers(*pcr(4), **Z),
        "is a row": answers(LinearRegression(), **{name: z @ columns for name, z in Z.items()}),
        "least squares on all": answers(LinearRegression(), **Z),
    }.items():
        for name, value in wrong.items():
            s.is_told(words, part, **{name: value})
    again = answers(LinearRegression(), **{n: PCA(3).fit_transform(z) for n, z in Z.items()})
    s.is_told("found again", part, prediction=again["prediction"])


def test_cross_validation(student):
    s, part = student, "components 3"
    how, Z = {"y": s.y, "cv": s.all_folds}, s.scaled(s.X, s.X)
    s.is_right(part, cv_mse=s.cv_mse(StandardScaler(), *pcr(), X=s.X, **how))

    for words, mse in {
        "saw the held-out rows": s.cv_mse(*pcr(), X=Z, **how),
        "Put `PCA` in": s.cv_mse(LinearRegression(), X=PCA(3).fit_transform(Z), **how),
        "unscaled": s.cv_mse(*pcr(), X=s.X, **how),
        "Use `all_folds`": s.cv_mse(StandardScaler(), *pcr(), X=s.X, y=s.y, cv=10),
    }.items():
        s.is_told(words, part, cv_mse=mse)


def test_the_first_direction_of_pls(student):
    s, part = student, "components 4"
    pls, Z = PLSRegression(1).fit(s.X_train, s.y_train), s.scaled(s.X_train)
    r2 = pls.score(s.X_train, s.y_train)
    for sign in 1, -1:
        s.is_right(part, weights=sign * pls.x_weights_, r2=r2)

    raw, together = (
        PLSRegression(1, scale=False).fit(s.X_train, s.y_train),
        LinearRegression().fit(Z, s.y_train).coef_,
    )
    for words, weights in {
        "add up to 1": s.X_train.corrwith(s.y_train),
        "unscaled": raw.x_weights_,
        "library's loadings": pls.x_loadings_,
        "ignores salary": PCA().fit(Z).components_[0],
        "Take each alone": together / np.linalg.norm(together),
        "fit to all the players": PLSRegression(1).fit(s.X, s.y).x_weights_,
    }.items():
        s.is_told(words, part, weights=weights)
    s.is_told("unscaled", part, r2=raw.score(s.X_train, s.y_train))
    s.is_told("Square it", part, r2=r2**0.5)


def test_tuning_and_testing(student):
    s, part, sizes = student, "components 5", [1, 2, 5, 12]
    pcr_m, pcr_mse = s.tuned(StandardScaler(), *pcr(), pca__n_components=sizes)
    pls_m, pls_mse = s.tuned(PLSRegression(), plsregression__n_components=sizes)
    s.is_right(part, pcr_m=pcr_m, pcr_mse=pcr_mse, pls_m=pls_m, pls_mse=pls_mse)

    s.is_told("too many or too few", part, pls_m=pls_m + 1, pls_mse=pls_mse)
    s.is_told("Give `pcr_mse` too", part, pcr_m=pcr_m)
    s.is_told("unscaled", part, pcr_m=5, pcr_mse=s.tuned(*pcr(), pca__n_components=[5])[1])


def test_the_answers_of_r_are_right(from_r):
    for part, answers in from_r("hitters_components")["practice"].items():
        assert check(part, **answers).status == "right", part


def test_the_numbers_that_the_lesson_shows_are_right():
    for part, answers in {
        1: {"share": "60.16%"},
        2: {"r2": 0.4736, "prediction": 606.3},
        3: {"cv_mse": 126055},
        4: {"r2": 0.4636},
        5: {"pcr_m": 5, "pcr_mse": 142812, "pls_m": 1, "pls_mse": 151995},
    }.items():
        assert check(f"components {part}", **answers).status == "right", part


@pytest.mark.parametrize("seed", range(1, 11))
def test_an_answer_that_takes_no_work_is_not_right(seed, checker):
    s, even = Student(seed, checker, recipe="pls"), np.full(19, 19**-0.5)
    for part, answers in [
        (1, {"loadings": even, "share": 0.6}),
        (2, {"r2": 0.5}),
        (2, {"prediction": s.mean}),
        (3, {"cv_mse": s.y.var()}),
        (4, {"weights": even}),
        (5, {"pcr_m": 5, "pls_m": 1}),
    ]:
        assert s.check(f"components {part}", **answers).status != "right", answers
