"""What the questions give. Fields are named as in the program's JSON; None is "not known"."""

from dataclasses import MISSING, dataclass, field, fields
from typing import Literal, TypeAlias

from grundy._arguments import digits

Basis: TypeAlias = Literal["theorem", "period", "computed", "conjecture"]


@dataclass(frozen=True, slots=True)
class _Answer:
    def __repr__(self) -> str:
        """Leaves out what is long or has its default, and shows integers of any size."""
        shown = []
        for item in fields(self):
            value = getattr(self, item.name)
            if item.repr and (item.default is MISSING or value != item.default):
                shown.append(f"{item.name}={digits(value) if type(value) is int else repr(value)}")
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, slots=True, repr=False)
class Component(_Answer):
    """One position of a sum, or a run of equal ones such as "5@1000"."""

    game: str
    position: str
    value: int | None
    """Of one copy."""
    basis: Basis | None
    """None if the answer needs nothing of it."""
    copies: int = 1
    symbol: str | None = None
    """Without a value: "win" if it wins at once; on a cycle, "inf(0,2)" by its options' values."""


@dataclass(frozen=True, slots=True, repr=False)
class Move(_Answer):
    """A move in a sum."""

    component: int
    """Counted from 0, with every copy of a run."""
    replacement: str | None
    """What it leaves of the component, as a sum; "" for nothing. None if that has no notation."""
    text: str


@dataclass(frozen=True, slots=True, repr=False)
class Solution(_Answer):
    """Who wins a sum with best play, and how. The player to move is the first."""

    winner: Literal["first", "second", "draw"]
    value: int | None
    proved: bool
    """False if a component rests on a guess."""
    convention: Literal["normal", "misere"]
    components: tuple[Component, ...] = field(repr=False)
    winning_move_count: int | None
    winning_moves: tuple[Move, ...] = field(repr=False)
    drawing_moves: tuple[Move, ...] = field(repr=False)
    """In a draw: some that keep it."""


@dataclass(frozen=True, slots=True, repr=False)
class Repetition(_Answer):
    """G(n + period) = G(n) + saltus from n = preperiod on."""

    period: int
    preperiod: int
    saltus: int


@dataclass(frozen=True, slots=True, repr=False)
class Period(_Answer):
    """If `proved`, G(n + period) = G(n) + saltus from n = preperiod on, and these are the least."""

    proved: bool
    period: int | None = None
    preperiod: int | None = None
    saltus: int | None = None
    theorem: str | None = field(default=None, repr=False)
    proof_needs: int | None = None
    """The last heap whose value the proof needs."""
    seen: Repetition | None = None
    """Without a proof: a repetition that fills the second half of the table. It may break."""
    computed_to: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class Counts(_Answer):
    """How many sums the player to move loses, wins and draws."""

    losing_count: int
    winning_count: int
    draw_count: int
    total_count: int
    proved: bool
    basis: Basis = field(repr=False)
    modulus: int | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Guess(_Answer):
    """A formula for the values, or for whether a position loses."""

    about: Literal["value", "losing"]
    formula: str
    """In Lua, over n, or a, b and c."""
    proved: bool
    fitted_to: int = field(repr=False)
    """The search saw no larger number."""
    checked_to: int
    """It is right on every position with no larger number."""
    holds_from: int = 0
    """It says nothing of a position with a smaller number."""
    theorem: str | None = field(default=None, repr=False)
