"""What `check` does for any key, and how each kind of answer is read."""

import random
import re
from decimal import Decimal
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.model_selection import KFold

import islr6
from islr6.practice import check, key, lessons, marking


def inputs(own, SEED=2):
    return key.Inputs(value=1000 * SEED + 0.25)


PARTS = [
    key.Part(
        "99a",
        value=lambda data: key.MSE(data.value),
        double=lambda data, value: key.Number(2 * value),
    ),
    key.Part("99b", look_for=["A proof."]),
]


@pytest.fixture
def sample(monkeypatch):
    lesson = lessons.Lesson(SimpleNamespace(inputs=inputs, PARTS=PARTS))
    monkeypatch.setattr(lessons, "every_lesson", lambda: [lesson])


def status(answer, value):
    return check_one(answer, value).status


def check_one(answer, value):
    return marking.judge(key.Part("1a", it=answer), "it", {"it": value}, key.Inputs())


def test_a_check_leaves_no_trace(checker, capsys):
    mine, states = plt.figure(), (random.getstate(), np.random.get_state()[1])  # noqa: NPY002
    before = plt.get_fignums()
    unseeded = checker(folds=KFold(5, shuffle=True))
    assert unseeded("8e", fixed_slope=123.45, chosen=0.1, terms=["x"]).status == "wrong"
    assert plt.get_fignums() == before and plt.gcf() is mine
    assert random.getstate() == states[0]
    assert (np.random.get_state()[1] == states[1]).all()  # noqa: NPY002
    assert capsys.readouterr() == ("", "")
    plt.close(mine)


def test_a_check_follows_the_settings_and_no_other_variable(sample, checker):
    assert checker(SEED=np.int64(5), value=1)("99a", value=5000.25).status == "right"
    assert checker(SEED=5)("99a", value=2000.25).status == "wrong"
    assert "set-up again" in str(checker(SEED="soon")("99a", value=2000.25))


@pytest.mark.parametrize(
    ("expected", "values"),
    [
        ("right", [2000.25, 2000, "2,000.25", "[1] 2000.25", -2000.25, Decimal("2000.25")]),
        ("right", [np.float32(2000.25), np.array([[2000.25]]), pd.Series([2000.25], ["MSE"])]),
        ("wrong", [2001, 2000.35, 44.724, 0, 1e300, True]),
        ("unanswered", [..., None, "", "...", [..., ...]]),
        ("unsure", [np.nan, np.inf, pd.NA, "about", "1/0", [1, 2], [], {}, len, 10**999]),
        ("unsure", [object(), 1j, pd.DataFrame(np.eye(2)), [[1], [2, 3]], islr6]),
    ],
)
def test_any_value_gets_a_verdict_that_does_not_tell(sample, expected, values):
    for value in values:
        verdict = check("99a", value=value)
        assert verdict.status == expected, value
        assert "2000" not in verdict.reason.replace(",", "") and "stopped" not in str(verdict)


def test_parts_and_keywords_that_do_not_exist_are_explained(sample):
    assert check("Ex. 99 (A)", 2000.25).status == "right"
    assert "only for `value` and `double`" in str(check("99a", valeu=1))
    assert "no check for part" in str(check("99z", value=1)) + str(check(None))
    assert "not marked" in str(check("99b"))


def test_an_answer_may_rest_on_another(sample):
    assert check("99a", value=2000.25, double=4000.5).status == "right"
    assert "You have `double` right" in str(check("99a", value=3, double=6))
    assert "give `value` too" in str(check("99a", double=6))


def test_too_few_digits_are_asked_for_and_a_sound_value_outranks_a_mistake():
    number = key.Number(0.91688, mistakes={"Close.": 0.91689, "Far.": [0.5, 0.6]})
    statuses = [status(number, value) for value in (0.9169, 0.9168, 0.92, 0.9171, 0.93)]
    assert statuses == ["right", "right", "unsure", "wrong", "wrong"]
    assert check_one(number, 0.6).reason == "Far."
    assert [status(key.Number(2.5), value) for value in (2.5, 2, 3)] == ["right", "wrong", "wrong"]
    assert [status(key.Count(3), value) for value in ("3", 3.2, 4)] == ["right", "wrong", "wrong"]


def test_a_choice_is_read_by_numeral_number_or_words():
    words = {"i": "rises and then falls", "ii": "falls and then rises", "iii": "rises steadily"}
    choice = key.Choice("iii", {"i": "Not i.", "ii": "Not ii."}, words)
    for value in "iii", "III", "(iii)", "iii.", 3, "3", 3.0, "Rises steadily", "iii: it goes up":
        assert status(choice, value) == "right", value
    assert check_one(choice, "falls, then rises").reason == "Not ii."
    assert {status(choice, value) for value in ("rises", "iv", 7, ["i", "iii"], "?")} == {"unsure"}


def test_a_list_of_truths_is_right_only_as_a_whole():
    truths = key.TrueFalse((True, "First?"), (False, "Second?"))
    for value in [True, False], "TF", "true, false", np.array([1, 0]), {"i": "T", "ii": "F"}:
        assert status(truths, value) == "right", value
    assert check_one(truths, "TT").reason == "You have 1 of the 2 wrong. Second?"
    assert {status(truths, value) for value in ("T", "maybe")} == {"unsure"}


def test_predictors_are_read_in_any_spelling(hitters):
    powers = key.Predictors(["X", "X^2", "X^3", "X^4"], ["X", "X^3"], mistakes={"Short.": ["X"]})
    for value in (
        ["(Intercept)", "x", "I(x^3)"],
        "y ~ x + I(x ** 3)",
        'c("poly(x, 4, raw = T)1", "poly(x, 4, raw = T)3")',
        ["poly(x, degree=4, raw=True)[0]", "poly(x, degree=4, raw=True)[2]"],
        {"x0", "x0^3"},
        "X1, X³",
        [1, 3],
        np.array([0, 2]),
        np.array([2.5, 0, -1, 0]),
        [True, False, True, False],
        pd.Series({"const": 1, "x1": 2, "x2": 0, "x3": 1}),
    ):
        assert status(powers, value) == "right", value
    assert check_one(powers, ["x"]).reason == "Short."
    assert status(powers, ["x", "x^2", "x^3"]) == "wrong"
    assert status(powers, ["x", "z"]) == "unsure"
    assert [status(key.Predictors("abc", "b"), [k]) for k in (1, 2, 3)] == [
        "unsure",
        "right",
        "wrong",
    ]
    players = key.Predictors(hitters[0], ["Hits", "DivisionW"])
    for name in "Division", "Division_W", "C(Division)[T.W]", "Division[W]", "DivisionE":
        assert status(players, ["hits", name]) == "right", name


@pytest.mark.parametrize("label", [n for lesson in lessons.every_lesson() for n in lesson.parts])
def test_every_part_has_its_texts_and_takes_any_value(label):
    part = lessons.with_part(label).parts[label]
    assert 1 <= len(part.hints) <= 2 and (part.answers or part.look_for)
    for value in (1, -7.5, "nonsense", [np.nan, 2]) if part.answers else ():
        assert "check stopped" not in str(check(label, **dict.fromkeys(part.answers, value)))
    for name in part.answers:
        assert len(part.answers) == 1 or re.search(rf"\b{name}\b", part.starter), name


def test_predictors_are_read_from_any_vector_or_fit():
    X = pd.DataFrame(np.random.default_rng(1).normal(size=(9, 4)), columns=list("abcd"))
    answer = key.Predictors(X, ["a", "c"])
    fit = sm.OLS(X["d"], sm.add_constant(X[["a", "c"]])).fit()
    for value in [1, 0, 1, 0], [2.5, 0, -1, 0], np.array([7, 2.5, 0, -1, 0]), ([1, 3],), fit:
        assert status(answer, value) == "right"
    assert status(answer, [1, 1, 1, 1]) == status(answer, [1, 2, 3, 4]) == "wrong"
    assert status(answer, 10**400) == "unsure"


def test_words_that_leave_out_a_negation_do_not_pick_that_option():
    choice = key.Choice("i", {"ii": "No."}, {"i": "does not change at all", "ii": "rises"})
    assert [status(choice, said) for said in ("does not change", "it changes")] == [
        "right",
        "unsure",
    ]


def test_every_mistake_that_gives_the_value_is_named():
    number = key.Number(2, mistakes={"One.": 1, "Other.": [5, 1], "Near.": 1.00001})
    assert check_one(number, 1).reason == "One. Or else: Other."
