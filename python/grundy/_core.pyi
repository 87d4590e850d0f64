from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from grundy._answers import Counts, Guess, Period, Solution

VERSION: str
NO_VALUE: int

class Rules:
    def __init__(
        self,
        name: str,
        arity: int,
        moves: Callable[..., object],
        legal: Callable[..., object] | None,
        /,
    ) -> None: ...

class Subject:
    def __init__(
        self, game: bytes | Rules, threads: int, seconds: float | None, memory: int | None, /
    ) -> None: ...
    def solve(
        self, positions: bytes | None, moves: int, values: bool, misere: bool, trust_guess: bool, /
    ) -> Solution: ...
    def arity(self) -> int: ...
    def table(self, first: int, last: int, misere: bool, /) -> NDArray[np.uint32]: ...
    def period(self, last: int | None, misere: bool, /) -> Period: ...
    def count(
        self,
        first: int,
        last: int,
        heaps: int,
        unordered: bool,
        modulus: int | None,
        misere: bool,
        trust_guess: bool,
        /,
    ) -> Counts: ...
    def guess(self, last: int | None, misere: bool, /) -> list[Guess]: ...

def nim_product(a: int, b: int, /) -> int: ...
def nim_inverse(a: int, /) -> int: ...
def nim_sqrt(a: int, /) -> int: ...
