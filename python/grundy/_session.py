"""The questions of session.hpp, with Python's arguments."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal, TextIO, Unpack, get_args

import numpy as np
from numpy.typing import NDArray

from grundy import _core
from grundy._answers import (
    CanonicalForm,
    Catalogue,
    Check,
    Counts,
    Explanation,
    Guess,
    MoveList,
    Period,
    Proof,
    Quotient,
    Solution,
    Study,
    Survey,
    Verification,
    Winner,
)
from grundy._arguments import Number, Path, choice, encoded, flag, natural, seconds, word
from grundy._core import Question
from grundy._display import Picture, Text, columns, with_text
from grundy._engine import Engine, Game, Limits
from grundy._errors import BadInput, Error
from grundy._listings import Listing, TableFormat, as_data, as_text, write_text
from grundy._match import Match
from grundy._positions import Positions
from grundy._tables import Heading, Position, Summary, labelled, position, summarised

# Each lists its words in the order of the library's enumeration.
PictureFormat = Literal["svg", "png"]
Language = Literal["cpp", "python"]
Cases = Literal["one", "count", "eof", "zero"]

_MOST_VERTICES_NAMED = 10_000


class Session:
    """Answers questions about games, and keeps its tables from one to the next.

    `threads`, `time_limit` in seconds and `memory` in bytes limit each question. `progress` is True
    to show long work on a terminal or in a notebook, False, or a function that takes a `Progress`.
    Each question takes these four too. `graph_format` and `edge_counts` say how graphs are read.

    Tables are kept for games in notation and for `Rules` objects, and never for a bare function.
    Threads that share a Session take turns.
    """

    def __init__(
        self,
        *,
        graph_format: str | None = None,
        edge_counts: bool = False,
        **limits: Unpack[Limits],
    ) -> None:
        self._engine = Engine(limits, graph_format, edge_counts)
        self._about = self._engine.request

    # Sums.

    def solve(
        self,
        game: Game,
        /,
        *positions: Positions,
        moves: Number | Literal["all"] = 10,
        values: bool = False,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        at: Mapping[str, Number] | None = None,
        certificate: Path | None = None,
        **limits: Unpack[Limits],
    ) -> Solution:
        """Finds the winner of a sum, its value and its winning moves.

        Give a whole sum, as in solve("nim 3 + kayles 7"), or a game and its positions: integers,
        tuples, lists or arrays of them, or notation. `moves` says how many winning moves to list;
        with 0 they are not counted either. With `values`, every value is computed even if the
        winner is known without; in misère play, the sum's `misere_value` and `genus`.
        With `trust_guess`, a formula that is not proved may answer.
        `store` is a file that keeps the game's table from one run to the next. `at` picks the
        member of a family, as in solve("bash:{m} {n}", at={"m": 3, "n": 21}). `certificate` is a
        file to write a proof of the answer to, which `verify` checks.

        A theorem answers at once. Otherwise a game costs one table, to its largest heap or to its
        period, or a search of what can be reached.
        """
        about = self._about(
            game, limits, positions, misere=misere, trust_guess=trust_guess, store=store
        )
        return about.ask(
            Question.solve,
            _or_all(moves, "`moves`"),
            flag(values, "`values`"),
            _settings(at),
            None if certificate is None else encoded(certificate, "`certificate`"),
        )

    def explain(
        self,
        game: Game,
        /,
        *positions: Positions,
        moves: Number | Literal["all"] = 10,
        values: bool = False,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        at: Mapping[str, Number] | None = None,
        **limits: Unpack[Limits],
    ) -> Explanation:
        """Solves a sum, and says why: each position's options and their mex, and a line of play."""
        about = self._about(
            game, limits, positions, misere=misere, trust_guess=trust_guess, store=store
        )
        return about.ask(
            Question.explain, _or_all(moves, "`moves`"), flag(values, "`values`"), _settings(at)
        )

    def solve_each(
        self,
        sum: str,
        /,
        *,
        moves: Number | Literal["all"] = 10,
        values: bool = False,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> list[Solution | Error]:
        """Solves a sum once for each graph of its file, as in "node-kayles:trees.g6".

        A graph that is faulty or out of reach has its error in the place of its solution.
        """
        about = self._about(sum, limits, (), misere=misere)
        return about.ask(Question.solve_each, _or_all(moves, "`moves`"), flag(values, "`values`"))

    def winner(
        self, game: Game, /, *positions: Positions, misere: bool = False, **limits: Unpack[Limits]
    ) -> Winner:
        """Finds the winner of a sum alone, which is quickest."""
        return self._about(game, limits, positions, misere=misere).ask(Question.winner)

    def value(
        self, game: Game, /, *positions: Positions, misere: bool = False, **limits: Unpack[Limits]
    ) -> int | str:
        """Finds the value of a sum, whatever it costs. Without one, a symbol such as "inf(0,2)"."""
        return self._about(game, limits, positions, misere=misere).ask(Question.value)

    def genus(self, game: Game, /, *positions: Positions, **limits: Unpack[Limits]) -> str | None:
        """Finds Conway's genus of a sum, as in "4^146". None if play can loop."""
        return self._about(game, limits, positions).ask(Question.genus)

    def canonical(
        self, game: Game, /, *positions: Positions, **limits: Unpack[Limits]
    ) -> CanonicalForm:
        """Finds the simplest form of a sum in misère play, from all that the sum can reach."""
        return self._about(game, limits, positions).ask(Question.canonical)

    def moves(
        self, game: Game, /, *positions: Positions, misere: bool = False, **limits: Unpack[Limits]
    ) -> MoveList:
        """Lists every move of a sum, up to a million, with the value that it leaves."""
        return self._about(game, limits, positions, misere=misere).ask(Question.moves)

    def dot(
        self, game: Game, /, *positions: Positions, misere: bool = False, **limits: Unpack[Limits]
    ) -> str:
        """Writes the whole game of a sum, up to 2,000 positions, in Graphviz's language."""
        return Text(self._about(game, limits, positions, misere=misere).ask(Question.dot))

    def play(
        self, game: Game, /, *positions: Positions, misere: bool = False, **limits: Unpack[Limits]
    ) -> Match:
        """Starts a game from a sum, to be played move by move."""
        return Match(self._about(game, limits, positions, misere=misere))

    # Ranges: the positions whose numbers all lie in first..last. A graph takes no `last`.

    def table(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        first: Number = 0,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[np.uint32]:
        """Gives the values of first to last inclusive, with one axis for each number of a position.

        If some position is not legal, or has no finite value, the array is a masked one. It costs
        what `solve` does for the last position, and 4 bytes a value.
        """
        about = self._about(game, limits, misere=misere, trust_guess=trust_guess, store=store)
        low, high = _range(first, last)
        values = about.ask(Question.table, low, high)
        proved = not any("NOT PROVED" in warning for warning in about.warnings)
        names = None
        if high is not None:
            side = high - low + 1
            # The count of cells tells the count of axes, unless there is only one cell.
            axes = math.log(values.size, side) if side > 1 else about.ask(Question.describe)[0]
            values = values.reshape([side] * round(axes))
        elif values.size <= _MOST_VERTICES_NAMED:
            names = self.vertices(game, **limits)
        return labelled(values, Heading(about.name, low, high, misere, proved, names))

    def vertices(self, game: Game, /, **limits: Unpack[Limits]) -> list[str]:
        """Names the positions of a game on a graph, in the order of its `table`."""
        about = self._about(game, limits)
        if about.ask(Question.describe)[1] == 0:
            raise BadInput(f"the positions of {about.name!r} are no vertices of a graph")
        return list(as_data(about, 0, None, "values")["vertices"])

    def losing(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        first: Number = 0,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        **limits: Unpack[Limits],
    ) -> list[Position]:
        """Lists the positions of a range that lose for the player to move."""
        about = self._about(game, limits, misere=misere, trust_guess=trust_guess, store=store)
        return list(map(position, as_data(about, *_range(first, last), "losing")["losing"]))

    def summary(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        first: Number = 0,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        checkpoint: Path | None = None,
        **limits: Unpack[Limits],
    ) -> Summary:
        """Counts each value in a range, and finds where it first appears.

        A proved period spares the table, so `last` may be huge. `checkpoint` is as for `period`.
        """
        about = self._about(
            game, limits, misere=misere, trust_guess=trust_guess, store=store, checkpoint=checkpoint
        )
        ends = _range(first, last)
        data = as_data(about, *ends, "summary")
        return summarised(data, Heading(about.name, *ends, misere, data.get("proved", True)))

    def table_text(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        first: Number = 0,
        of: Listing = "values",
        format: TableFormat = "text",
        file: TextIO | None = None,
        misere: bool = False,
        trust_guess: bool = False,
        store: Path | None = None,
        **limits: Unpack[Limits],
    ) -> str:
        """Writes the values, the losing positions or the summary of a range, as the program does.

        Given an open `file`, it writes there, at any length, and returns "".
        """
        about = self._about(game, limits, misere=misere, trust_guess=trust_guess, store=store)
        if file is None:
            return Text(as_text(about, *_range(first, last), of, format))
        if not hasattr(file, "write"):
            raise TypeError("`file` must be open for writing, as in file=open('table.csv', 'w')")
        write_text(about, *_range(first, last), of, format, file.write)
        return Text()

    def plot(
        self,
        game: Game,
        /,
        last: Number,
        *,
        first: Number = 0,
        losing: bool = False,
        fold: Number | None = None,
        format: PictureFormat = "svg",
        misere: bool = False,
        store: Path | None = None,
        **limits: Unpack[Limits],
    ) -> Picture:
        """Draws the values of a game of one or two numbers, or only its `losing` positions.

        `fold` lays heaps out in rows of that length, and 0 asks for a scatter. By default a short
        proved period makes the rows, if there is one.
        """
        about = self._about(game, limits, misere=misere, store=store)
        kind = choice(format, "`format`", get_args(PictureFormat))
        look = kind, flag(losing, "`losing`"), _bound(fold, "`fold`")
        data = about.ask(Question.plot, *_range(first, last), *look)
        return Picture(get_args(PictureFormat)[kind], data)

    def count(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        first: Number = 0,
        heaps: Number = 1,
        unordered: bool = False,
        modulus: Number | None = None,
        misere: bool = False,
        trust_guess: bool = False,
        **limits: Unpack[Limits],
    ) -> Counts:
        """Counts the sums of `heaps` positions, with numbers from first to last, that lose.

        If `unordered`, sums that differ only in order count once. `modulus` need not be prime. It
        costs the table of the range or of a proved period, and a transform over the values.
        """
        return self._about(game, limits, misere=misere, trust_guess=trust_guess).ask(
            Question.count,
            *_range(first, last),
            natural(heaps, "`heaps`", least=1),
            flag(unordered, "`unordered`"),
            None if modulus is None else natural(modulus, "`modulus`", least=1),
        )

    # Patterns.

    def period(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        misere: bool = False,
        store: Path | None = None,
        checkpoint: Path | None = None,
        **limits: Unpack[Limits],
    ) -> Period:
        """Looks for the period of a game of one heap, and stops once one is proved.

        It looks as far as the heap `last`: by default 2e6, or less for a game that is slow. It
        costs the table up to there, unless the game is a code with few rare heaps. Such a run saves
        its state in the small file `checkpoint`, and goes on from what that holds.
        """
        about = self._about(game, limits, misere=misere, store=store, checkpoint=checkpoint)
        return about.ask(Question.period, _bound(last, "`last`"))

    def guess(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> list[Guess]:
        """Looks for formulas for the values, or else for the losing positions; the shortest first.

        It checks them on all numbers up to `last`: by default, what some seconds of work reach.
        """
        return list(self.study(game, last, misere=misere, **limits).guesses)

    def study(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> Study:
        """Does what `guess` does, and adds the evidence or, where there is no formula, clues."""
        return self._about(game, limits, misere=misere).ask(Question.study, _bound(last, "`last`"))

    def check(
        self,
        game: Game,
        /,
        last: Number | None = None,
        *,
        value: str | None = None,
        losing: str | None = None,
        first: Number = 0,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> Check:
        """Finds the least position at which a formula of your own is wrong.

        Give a formula for the `value`, or a condition for `losing`: in Lua, over the named numbers.
        """
        if (value is None) == (losing is None):
            raise BadInput("give one formula: value='n % 4', or losing='n % 4 == 0'")
        formula = encoded(losing if value is None else value, "the formula")
        ends = word(first, "`first`"), _bound(last, "`last`")
        about = self._about(game, limits, misere=misere)
        return about.ask(Question.check, *ends, int(value is None), formula)

    def prove(
        self,
        game: Game,
        /,
        *,
        value: str | None = None,
        losing: str | None = None,
        first: Number = 0,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> Proof:
        """Decides a formula for every position of a rule file; without one, looks for one.

        The formula is as for `check`. Rules that are written in Python cannot be read.
        """
        if value is not None and losing is not None:
            raise BadInput("give one formula: value='n % 4', or losing='n % 4 == 0'")
        text = losing if value is None else value
        formula = encoded("" if text is None else text, "the formula")
        kind = None if text is None else int(value is None)
        about = self._about(game, limits, misere=misere)
        return about.ask(Question.prove, word(first, "`first`"), kind, formula)

    def emit(
        self,
        game: Game,
        /,
        last: Number,
        *,
        language: Language = "cpp",
        input: str | None = None,
        cases: Cases = "eof",
        first: str = "First",
        second: str = "Second",
        draw: str = "Draw",
        misere: bool = False,
        trust_guess: bool = False,
        **limits: Unpack[Limits],
    ) -> str:
        """Writes a standalone program for the positions with numbers up to `last`.

        It prints their values. With `input`, the words of one case such as "m n*m", it is a whole
        submission instead, which prints the line `first`, `second` or `draw` for each case.
        """
        about = self._about(game, limits, misere=misere, trust_guess=trust_guess)
        kind = choice(language, "`language`", get_args(Language))
        judge = None
        if input is not None:
            judge = (
                encoded(input, "`input`"),
                choice(cases, "`cases`", get_args(Cases)),
                encoded(first, "`first`"),
                encoded(second, "`second`"),
                encoded(draw, "`draw`"),
            )
        elif (cases, first, second, draw) != ("eof", "First", "Second", "Draw"):
            raise BadInput("a submission needs the words of a case; add input='m n*m', say")
        return Text(about.ask(Question.emit, natural(last, "`last`"), kind, judge))

    # Misère play.

    def quotient(
        self,
        game: Game,
        /,
        *positions: Positions,
        last: Number | None = None,
        **limits: Unpack[Limits],
    ) -> Quotient:
        """Finds the misère quotient of a game, or of all that some positions can reach.

        Without positions it covers the heaps up to `last` or, for a take-and-break or subtraction
        game, goes on until a period is proved. A quotient may be infinite, so give a `time_limit`;
        the error's `partial` is then the last one that was finished.
        """
        return self._about(game, limits, positions).ask(Question.quotient, _bound(last, "`last`"))

    # Long runs.

    def survey(
        self,
        games: str | Iterable[str],
        /,
        last: Number,
        *,
        out: Path,
        time_each: float | None = None,
        misere: bool = False,
        **limits: Unpack[Limits],
    ) -> Survey:
        """Looks for the period of each game among the heaps up to `last`.

        A game may be a pattern, such as "0.??" or "sub:?,?<=20". Each gets a line of JSON in the
        file `out`, and those that it already holds are skipped. `time_each` is in seconds.
        With `misere`, it looks for their quotients.
        """
        return self._about("", limits, misere=misere).ask(
            Question.survey,
            [encoded(game, "a game") for game in ([games] if isinstance(games, str) else games)],
            word(last, "`last`"),
            encoded(out, "`out`"),
            None if time_each is None else seconds(time_each, "`time_each`"),
        )

    def verify(
        self,
        store: Path,
        /,
        *,
        sample: Number | Literal["all"] = 100,
        seed: Number = 0,
        rules: Game = "",
        **limits: Unpack[Limits],
    ) -> Verification:
        """Checks a stored table: its checksums, and a `sample` of its values by plain mex.

        Or checks every claim of a certificate. If that is about a function, give it as `rules`.
        """
        chosen = _or_all(sample, "`sample`"), word(seed, "`seed`")
        return self._about(rules, limits).ask(Question.verify, encoded(store, "the store"), *chosen)

    # The Session itself.

    @staticmethod
    def games(word: str = "") -> Catalogue:
        """Lists the built-in games, or those that bear `word` in a name or in their rules."""
        found = _core.games(encoded(word, "`word`"))
        if word:
            return found
        index = columns([("game", "example"), *((game.notation, game.example) for game in found)])
        return with_text(found, f"{index}\n\n`games(word)` gives a game in full.")

    def clear(self) -> None:
        """Frees every table."""
        self._about("", {}).ask(Question.clear)
        self._engine.forget_rules()


def _range(first: Number, last: Number | None) -> tuple[int, int | None]:
    return natural(first, "`first`"), None if last is None else natural(last, "`last`")


def _bound(value: Number | None, role: str) -> int | None:
    return None if value is None else word(value, role)


def _settings(at: Mapping[str, Number] | None) -> dict[bytes, int]:
    if at is None:
        return {}
    if not isinstance(at, Mapping):
        raise TypeError('`at` takes names with their numbers, as in at={"n": 5}')
    return {encoded(name, "a name in `at`"): natural(at[name], "a number in `at`") for name in at}


def _or_all(value: Number | Literal["all"], role: str) -> int:
    return word(2**64 if value == "all" else value, role)
