"""The shipped data sets hold the published values."""

import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from sklearn import datasets

from linsep.data import real


@pytest.mark.parametrize("name", ["iris", "breast_cancer"])
def test_values_match_scikit_learn(name):
    reference = getattr(datasets, f"load_{name}")()
    X, y = real.load(name, list(reference.feature_names))
    np.testing.assert_array_equal(X, reference.data)
    np.testing.assert_array_equal(y, reference.target_names[reference.target])


def test_penguins():
    X, y = real.load("penguins")
    assert Counter(y) == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert X.mean(axis=0) == pytest.approx([43.92, 17.15, 200.92, 4201.75], abs=0.005)


def test_features_come_in_the_order_asked():
    X, _ = real.load("iris", ["petal width (cm)", "sepal length (cm)"])
    assert X[0].tolist() == [0.2, 5.1]


def test_unknown_names_list_the_known_ones():
    with pytest.raises(ValueError, match="'irises'.*iris, penguins, breast_cancer"):
        real.path("irises")
    with pytest.raises(ValueError, match="'petal'.*petal width"):
        real.load("iris", ["petal"])


def test_loading_leaves_pandas_unimported():
    code = "import sys; from linsep.data import real; real.load('iris'); "
    subprocess.run([sys.executable, "-c", code + "assert 'pandas' not in sys.modules"], check=True)
