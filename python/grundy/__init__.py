"""Solves impartial games by Sprague-Grundy theory.

>>> solve("sub:fib", 1, 5, 7).winning_moves[0].text
'take 3 from heap 2, leaving 2'

A game is its notation, as on the command line, or a function that yields a position's moves.
Every question takes `threads`, `time_limit` in seconds and `memory` in bytes, and stops on Ctrl-C.
"""

from grundy import _core
from grundy._answers import Component, Counts, Guess, Move, Period, Repetition, Solution
from grundy._errors import BadInput, Error, IoError, OutOfReach, OutOfTime
from grundy._nimber import Nimber
from grundy._questions import count, guess, period, solve, table
from grundy._rules import WIN, Option, Rules, copies, split

__version__ = _core.VERSION
__all__ = [
    "WIN",
    "BadInput",
    "Component",
    "Counts",
    "Error",
    "Guess",
    "IoError",
    "Move",
    "Nimber",
    "Option",
    "OutOfReach",
    "OutOfTime",
    "Period",
    "Repetition",
    "Rules",
    "Solution",
    "copies",
    "count",
    "guess",
    "period",
    "solve",
    "split",
    "table",
]

# Tracebacks and pickles then hold the names that stay.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
