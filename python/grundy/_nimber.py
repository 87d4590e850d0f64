"""Nim arithmetic."""

import functools
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import SupportsIndex, TypeAlias

import numpy as np

from grundy import _core
from grundy._arguments import Number, abridged, digits, integer
from grundy._errors import BadInput

_Integer: TypeAlias = int | np.integer
Operand: TypeAlias = "Nimber | _Integer"


def _quotient(a: int, b: int) -> int:
    if b == 0:
        raise ZeroDivisionError("division by the nimber 0")
    return _core.nim_product(a, _core.nim_inverse(b))


@functools.total_ordering
@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Nimber:
    """A whole number of any size under nim arithmetic, which makes a field of them.

    An integer beside a nimber counts as one, so `sum` works. An exponent is an ordinary integer.
    """

    _number: int

    def __init__(self, number: "Nimber | Number" = 0) -> None:
        whole = number._number if isinstance(number, Nimber) else integer(number, "a nimber")
        if whole < 0:
            raise BadInput(f"a nimber is {abridged(whole)}; it must be 0 or more")
        object.__setattr__(self, "_number", whole)

    def _apply(self, operation: Callable[[int, int], int], other: Operand) -> "Nimber":
        if isinstance(other, Nimber):
            return Nimber(operation(self._number, other._number))
        if not isinstance(other, _Integer):
            return NotImplemented
        return self._apply(operation, Nimber(other))

    def __add__(self, other: Operand) -> "Nimber":
        return self._apply(operator.xor, other)

    def __mul__(self, other: Operand) -> "Nimber":
        return self._apply(_core.nim_product, other)

    def __truediv__(self, other: Operand) -> "Nimber":
        return self._apply(_quotient, other)

    def __rtruediv__(self, other: Operand) -> "Nimber":
        return self._apply(lambda a, b: _quotient(b, a), other)

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Nimber":
        return self

    def __pow__(self, exponent: SupportsIndex) -> "Nimber":
        times = integer(exponent, "an exponent")
        base = self.inverse()._number if times < 0 else self._number
        power = 1
        for bit in f"{abs(times):b}":  # Not in C++, so that Ctrl-C can come between products.
            power = _core.nim_product(power, power)
            if bit == "1":
                power = _core.nim_product(power, base)
        return Nimber(power)

    def inverse(self) -> "Nimber":
        """1 / self."""
        return Nimber(_quotient(1, self._number))

    def sqrt(self) -> "Nimber":
        """Every nimber has exactly one square root."""
        return Nimber(_core.nim_sqrt(self._number))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Nimber | _Integer):
            return NotImplemented
        return self._number == int(other)

    def __lt__(self, other: Operand) -> bool:
        if not isinstance(other, Nimber | _Integer):
            return NotImplemented
        return self._number < int(other)

    def __hash__(self) -> int:
        return hash(self._number)

    def __bool__(self) -> bool:
        return self._number != 0

    def __int__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return f"Nimber({self})"

    def __str__(self) -> str:
        return digits(self._number)

    def __format__(self, specification: str) -> str:
        return format(self._number, specification) if specification else str(self)

    def __reduce__(self) -> tuple[type["Nimber"], tuple[int]]:
        return Nimber, (self._number,)
