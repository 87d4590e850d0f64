import pickle
import re

import pytest

import grundy
from grundy import BadInput, OutOfReach, count, period, solve, table


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: solve("nimm 3"), BadInput, "did you mean nim?"),
        (lambda: solve("nim", []), BadInput, "nim has no position"),
        (lambda: solve("nim", 3, -1), BadInput, "a position is -1"),
        (lambda: solve("nim", -(10**5000)), BadInput, "a number of 16610 bits"),
        (lambda: solve("nim", 10**10_000), OutOfReach, "limit of 10000 digits"),
        (lambda: solve("nim", 2.5), BadInput, "no whole number"),
        (lambda: solve("nim", float("inf")), BadInput, "no whole number"),
        (lambda: solve("nim", 2.0**53 + 2), BadInput, "may have lost digits"),
        (lambda: solve("nim", True), TypeError, "must be an integer, not True"),
        (lambda: solve("nim", [1, None]), TypeError, "must be an integer, not None"),
        (lambda: solve("nim", b"12"), TypeError, "numbers or a str"),
        (lambda: solve("nim", {1: 2}), TypeError, "numbers or a str"),
        (lambda: solve("wythoff", [3], [5]), BadInput, "has 2 numbers"),
        (lambda: solve(3, 4, 5), TypeError, "a game is a str"),
        (lambda: solve("nim 3", moves=-1), BadInput, "`moves` is -1"),
        (lambda: solve("nim 3", misere="no"), TypeError, "`misere` must be True or False"),
        (lambda: solve("nim 3", threads=0), BadInput, "`threads` is 0"),
        (lambda: solve("nim 3", threads=2**32), BadInput, "give 1 to 1024"),
        (lambda: solve("nim 3", time_limit="1"), TypeError, "a number of seconds"),
        (lambda: solve("nim 3", time_limit=float("nan")), BadInput, "give seconds above 0"),
        (lambda: solve("nim 3", memory="2G"), TypeError, "in bytes"),
        (lambda: solve("cram 7x9", time_limit=0.01), grundy.OutOfTime, "`time_limit`"),
        (lambda: solve("graph:/", "a"), grundy.IoError, "cannot read"),
        (lambda: table("nim", 5, first=7), BadInput, "`first=7` is past `last=5`"),
        (lambda: table("nim", 10**30), OutOfReach, "limit"),
        (lambda: table("nim", 2**32, first=2**32), OutOfReach, "32 bits"),
        (lambda: table("kayles", 10**6, memory=1000), OutOfReach, "raise `memory`"),
        (lambda: period("kayles", -1), BadInput, "`last` is -1"),
        (lambda: count("nim", 5, modulus=0), BadInput, "`modulus` is 0"),
        (lambda: count("nim", 10**18, heaps=10**18), OutOfReach, "`modulus=10**9+7`"),
        (lambda: solve("nim", "--to"), BadInput, "'--to'"),
    ],
)
def test_a_refusal_names_its_cause(call, kind, message):
    with pytest.raises(kind, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    ("kind", "builtin"),
    [
        (BadInput, ValueError),
        (OutOfReach, Exception),
        (grundy.OutOfTime, TimeoutError),
        (grundy.IoError, OSError),
    ],
)
def test_errors_are_ordinary_exceptions(kind, builtin):
    error = pickle.loads(pickle.dumps(kind("why")))
    assert isinstance(error, grundy.Error)
    assert isinstance(error, builtin)
    assert (type(error), str(error)) == (kind, "why")
