"""The bundled data against the R packages that they come from."""

import hashlib
from importlib.resources import files

import pandas as pd
import pytest

from islr6.tables.datasets import NAMES, load

# In R: m <- data.matrix(set); m[is.na(m)] <- -1
#       tools::md5sum(bytes = writeBin(as.double(m), raw(), endian = "little"))
FROM_R = {
    "Auto": ((392, 9), "4818971b134a3b669324c650c341ca39"),
    "Boston": ((506, 13), "2f05d2640d5cba8b7a81ae8bba30b715"),
    "BostonFirstEdition": ((506, 14), "9238f32f04b64fc04c32dc592956af92"),
    "College": ((777, 18), "5cd8c0cb77a8b65a13240a5306c3b224"),
    "Hitters": ((322, 20), "09cd30f75717800bdcd68bfce41243a3"),
    "mtcars": ((32, 11), "1c5e5b349969d1d60b49fba49406a784"),
    "Portfolio": ((100, 2), "39f8d27f5eccc0ebc355fc06d4a0ca31"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
def test_every_bit_and_factor_code_is_as_in_r(name):
    frame = load(name)
    for column in frame.select_dtypes("category"):
        frame[column] = frame[column].cat.codes + 1
    content = frame.fillna(-1).to_numpy(dtype="<f8").tobytes(order="F")
    assert (frame.shape, hashlib.md5(content).hexdigest()) == FROM_R[name]


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("Hitters", "-Andy Allanson", "-Willie Wilson"),
        ("College", "Abilene Christian University", "York College of Pennsylvania"),
        ("mtcars", "Mazda RX4", "Volvo 142E"),
        ("Auto", 0, 391),
    ],
)
def test_row_names(name, first, last):
    index = load(name).index
    assert (index[0], index[-1], index.name) == (first, last, None)


def test_factors_keep_their_levels_used_or_not():
    assert list(load("Hitters")["Division"].cat.categories) == ["E", "W"]
    names = load("Auto")["name"]
    assert (len(names.cat.categories), names.nunique()) == (304, 301)


def test_the_editions_of_boston_differ_by_one_column():
    pd.testing.assert_frame_equal(load("BostonFirstEdition").drop(columns="black"), load("Boston"))


def test_any_letter_case_gives_a_fresh_copy():
    first = load("MTCARS")
    first.loc["Mazda RX4", "mpg"] = 0
    assert load("mtcars").loc["Mazda RX4", "mpg"] == 21


@pytest.mark.parametrize("name", ["Hiters", "levels", "", None])
def test_an_unknown_name_gets_the_list(name):
    with pytest.raises(ValueError, match="Auto, Boston, BostonFirstEdition, College, Hitters"):
        load(name)


@pytest.mark.parametrize("name", NAMES)
def test_every_column_is_described(name):
    readme = files("islr6.data").joinpath("README.md").read_text(encoding="utf-8")
    assert [column for column in [name, *load(name)] if f"`{column}`" not in readme] == []
