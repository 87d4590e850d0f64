import functools
import itertools
import pickle
import random

import numpy as np
import pytest

import grundy
from grundy import Nimber


@functools.cache
def product_by_mex(a, b):
    excluded = {
        product_by_mex(x, b) ^ product_by_mex(a, y) ^ product_by_mex(x, y)
        for x, y in itertools.product(range(a), range(b))
    }
    return next(value for value in itertools.count() if value not in excluded)


def test_products_follow_the_definition():
    for a, b in itertools.product(range(18), repeat=2):
        assert Nimber(a) * Nimber(b) == product_by_mex(a, b)


@pytest.mark.parametrize("bits", [8, 64, 65, 1000, 40_000])
def test_nimbers_of_any_size_form_a_field(bits):
    rng = random.Random(bits)
    a, b, c = (Nimber(rng.getrandbits(bits) | 1) for _ in range(3))
    assert a * (b + c) == a * b - a * c
    assert a * b / b == a
    assert (a * a).sqrt() == a
    assert a**5 * a**-3 == a * a
    assert pickle.loads(pickle.dumps(a)) == a


def test_an_exponent_is_an_ordinary_integer_of_any_size():
    assert Nimber(12345) ** (65535 * 10**30 + 1) == 12345
    assert Nimber(0) ** 0 == 1


def test_integers_beside_a_nimber_count_as_nimbers():
    assert sum(map(Nimber, [1, 3, 4])) == Nimber(6)
    assert np.uint32(3) * Nimber(2) == 2 / Nimber(2) == Nimber(1)
    assert {Nimber(5): "found"}[5] == "found"
    assert sorted([Nimber(3), 2, Nimber(1)]) == [1, 2, 3]


def test_nimbers_print_at_any_size():
    assert f"{Nimber(10**5000)}" == "1" + "0" * 5000
    assert f"{Nimber(5):04b}" == "0101"


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda: Nimber(-1), grundy.BadInput),
        (lambda: Nimber(3) * -1, grundy.BadInput),
        (lambda: Nimber("3"), TypeError),
        (lambda: Nimber(3) * 1.5, TypeError),
        (lambda: Nimber(3) ** Nimber(2), TypeError),
        (lambda: Nimber(3) / 0, ZeroDivisionError),
        (lambda: Nimber(0) ** -1, ZeroDivisionError),
    ],
)
def test_what_has_no_meaning_is_refused(call, kind):
    with pytest.raises(kind):
        call()
