"""The questions of grundy.hpp, with Python's arguments."""

import math
import os
from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from grundy import _core
from grundy._answers import Counts, Guess, Period, Solution
from grundy._arguments import Number, abridged, flag, natural, seconds, word
from grundy._errors import BadInput
from grundy._positions import Positions, notation
from grundy._rules import Option, Rules, compiled

Game: TypeAlias = str | os.PathLike[str] | Rules | Callable[..., Iterable[Option]]

_MOST_THREADS = 1024


def solve(
    game: Game,
    /,
    *positions: Positions,
    moves: Number | Literal["all"] = 10,
    values: bool = False,
    misere: bool = False,
    trust_guess: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: Number | None = None,
) -> Solution:
    """Finds the winner of a sum, its value and its winning moves.

    Give a whole sum, as in solve("nim 3 + kayles 7"), or a game and its positions: integers,
    tuples, lists or arrays of them, or notation. `moves` says how many winning moves to list; with
    0 they are not counted either. With `values`, every value is computed even if the winner is
    known without. With `trust_guess`, a formula that is not proved may answer.

    A theorem answers at once. Otherwise a game costs one table, to its largest heap or to its
    period, or a search of what can be reached.
    """
    is_whole_sum = isinstance(game, str) and not positions
    text = None if is_whole_sum else _encoded(notation(positions))
    listed = word(2**64 if moves == "all" else moves, "`moves`")
    return _subject(game, threads, time_limit, memory).solve(
        text,
        listed,
        flag(values, "`values`"),
        flag(misere, "`misere`"),
        flag(trust_guess, "`trust_guess`"),
    )


def table(
    game: Game,
    /,
    last: Number,
    *,
    first: Number = 0,
    misere: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: Number | None = None,
) -> NDArray[np.uint32]:
    """Gives the values of first to last inclusive, with one axis for each number of a position.

    If some position is not legal, or has no finite value, the array is a masked one. It costs
    what `solve` does for the last position, and 4 bytes a value.
    """
    low, high = natural(first, "`first`"), natural(last, "`last`")
    subject = _subject(game, threads, time_limit, memory)
    values = subject.table(low, high, flag(misere, "`misere`"))
    side = high - low + 1
    # The count of cells tells the count of axes, unless there is only one cell.
    axes = math.log(values.size, side) if side > 1 else subject.arity()
    values = values.reshape([side] * round(axes))
    if values.max() < _core.NO_VALUE:
        return values
    return np.ma.masked_array(values, values == _core.NO_VALUE, fill_value=_core.NO_VALUE)


def period(
    game: Game,
    /,
    last: Number | None = None,
    *,
    misere: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: Number | None = None,
) -> Period:
    """Looks for the period of a game of one heap, and stops once one is proved.

    It looks as far as the heap `last`: by default 2e6, or less in a search that is slow. It costs
    the table up to there.
    """
    bound = None if last is None else word(last, "`last`")
    return _subject(game, threads, time_limit, memory).period(bound, flag(misere, "`misere`"))


def count(
    game: Game,
    /,
    last: Number,
    *,
    first: Number = 0,
    heaps: Number = 1,
    unordered: bool = False,
    modulus: Number | None = None,
    misere: bool = False,
    trust_guess: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: Number | None = None,
) -> Counts:
    """Counts the sums of `heaps` positions, with numbers from first to last inclusive, that lose.

    If `unordered`, sums that differ only in order count once. `modulus` need not be prime. It
    costs the table of the range or of a proved period, and a transform over the values.
    """
    return _subject(game, threads, time_limit, memory).count(
        natural(first, "`first`"),
        natural(last, "`last`"),
        natural(heaps, "`heaps`", least=1),
        flag(unordered, "`unordered`"),
        None if modulus is None else natural(modulus, "`modulus`", least=1),
        flag(misere, "`misere`"),
        flag(trust_guess, "`trust_guess`"),
    )


def guess(
    game: Game,
    /,
    last: Number | None = None,
    *,
    misere: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    memory: Number | None = None,
) -> list[Guess]:
    """Looks for formulas for the values, or else for the losing positions; the shortest first.

    It checks them on all numbers up to `last`: by default, what some seconds of work reach.
    """
    bound = None if last is None else word(last, "`last`")
    return _subject(game, threads, time_limit, memory).guess(bound, flag(misere, "`misere`"))


def _subject(
    game: Game, threads: int | None, time_limit: float | None, memory: Number | None
) -> _core.Subject:
    workers = 0 if threads is None else natural(threads, "`threads`", least=1)
    if workers > _MOST_THREADS:
        raise BadInput(f"`threads` is {abridged(workers)}; give 1 to {_MOST_THREADS}")
    time = None if time_limit is None else seconds(time_limit, "`time_limit`")
    size = None if memory is None else word(memory, "`memory`, in bytes,", least=1)
    return _core.Subject(_named_or_compiled(game), workers, time, size)


def _named_or_compiled(game: Game) -> bytes | _core.Rules:
    if isinstance(game, str | os.PathLike):
        return _encoded(os.fspath(game))
    if isinstance(game, Rules):
        return compiled(game)
    if callable(game):
        return compiled(Rules(game))
    raise TypeError(f"a game is a str such as 'nim', a path or a function, not {abridged(game)}")


def _encoded(text: str) -> bytes:
    """A path that is not UTF-8 gets its bytes back."""
    return text.encode(errors="surrogateescape")
