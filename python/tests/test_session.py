import dataclasses
import inspect
import io
import json
import math
import pickle
import random
import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest

import grundy
from grundy import BadInput, OutOfReach, OutOfTime, Session


@pytest.fixture
def session():
    return Session()


@pytest.fixture
def maze(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text("hall cellar\nhall stairs\nstairs cellar\nyard garden\ngarden yard\n")
    return f"graph:{path}"


def halve(n):
    return range(n - n // 2, n)


def test_answers_do_not_depend_on_earlier_questions(session):
    rng = random.Random(1)
    games = ["kayles", "sub:squares", "take:2*k <= n", halve, grundy.Rules(halve)]
    for _ in range(60):
        game, misere = rng.choice(games), rng.random() < 0.3
        heaps = rng.choices(range(12), k=2)
        fresh = grundy.solve(game, heaps, misere=misere)
        assert session.solve(game, heaps, misere=misere) == fresh
        assert session.winner(game, heaps, misere=misere) == fresh.winner
        assert session.explain(game, heaps, misere=misere).solution == fresh
        moves = session.moves(game, heaps, misere=misere)
        assert sum(move.winner == "first" for move in moves) == fresh.winning_move_count

        values = grundy.table(game, 20, misere=misere).tolist()
        assert session.table(game, 20, misere=misere).tolist() == values
        assert session.value(game, heaps[0], misere=misere) == values[heaps[0]]
        assert session.losing(game, 20, misere=misere) == [n for n in range(21) if values[n] == 0]
        summary = session.summary(game, 20, misere=misere)
        assert summary.histogram == tuple(map(values.count, range(max(values) + 1)))
        assert summary.first_at[summary.max] == values.index(max(values))


def test_a_run_of_copies_stays_one_component(session):
    assert [part.copies for part in session.explain("nim 5@1000001").solution.components] == [
        1000001
    ]


def test_an_explanation_has_reasons_and_a_line_of_play(session):
    explanation = session.explain("sub:1,3,4", 5)
    assert [option.value for option in explanation.reasons[0].options] == [2, 0, 1]
    assert explanation.best_play[0].leaves == "sub:1,3,4 2"


def test_the_genus_and_the_graph_of_a_game(session):
    assert session.genus("kayles", 5) == "4^146"
    assert session.dot("nim", 3).count("->") == 6


def test_the_simplest_form_and_the_values_of_misere_play(session):
    form = session.canonical("kayles", 5)
    assert (form.genus, form.birthday, form.option_count, form.tame) == ("4^146", 5, 4, False)
    assert session.canonical("nim 2 2").form == "{*3, *2}"
    solution = session.solve("kayles", 5, misere=True, values=True)
    assert (solution.value, solution.misere_value, solution.genus) == (None, 1, "4^146")
    assert session.solve("kayles", 5, misere=True).misere_value is None


def test_ranges_take_numbers_of_any_size(session):
    huge = 10**5000
    assert session.losing("bash:3", huge + 5, first=huge) == [huge, huge + 4]
    assert session.summary("bash:3", 4 * huge - 1).histogram == (huge,) * 4
    assert session.losing("wythoff", 2) == [(0, 0), (1, 2), (2, 1)]


def test_a_graph_has_names_for_positions(session, maze):
    values = dict(zip(session.vertices(maze), session.table(maze).tolist(), strict=True))
    assert values == {"hall": 2, "cellar": 0, "stairs": 1, "yard": None, "garden": None}
    assert session.losing(maze) == ["cellar"]
    assert session.summary(maze).draws == session.count(maze).draw_count == 2
    assert (session.value(maze, "yard"), session.genus(maze, "yard")) == ("inf()", None)


def test_the_format_of_a_graph_can_be_named(tmp_path):
    path = tmp_path / "graph.txt"
    path.write_text("p edge 3 2\ne 1 2\ne 2 3\n")
    with pytest.raises(BadInput, match="`graph_format='dimacs'`"):
        Session().solve(f"node-kayles:{path}")
    assert Session(graph_format="dimacs").value(f"node-kayles:{path}") == 2


def test_a_doubt_is_a_warning_at_the_line_that_asked(tmp_path):
    path = tmp_path / "graph.txt"
    path.write_text("3 2\n1 2\n2 3\n")
    with pytest.warns(grundy.GrundyWarning, match="`edge_counts`") as heard:
        grundy.solve(f"graph:{path}", "1")
    assert [warning.filename for warning in heard] == [__file__]
    assert Session(edge_counts=True).value(f"graph:{path}", "3") == 0


def test_a_guessed_table_warns(session):
    for question in (session.table, session.summary, session.table_text):
        with pytest.warns(grundy.GrundyWarning, match="NOT PROVED"):
            answer = question("take:k <= 3", 10**30, first=10**30, trust_guess=True)
        assert "NOT PROVED" in answer._repr_html_()


def test_each_graph_of_a_file_has_its_answer(session, tmp_path):
    path = tmp_path / "graphs.g6"
    path.write_text("Cs\nC\nCk\n")
    star, faulty, row = session.solve_each(f"node-kayles:{path}")
    assert (star.value, row.value) == (1, 0)
    assert isinstance(faulty, BadInput)
    assert str(faulty).startswith("graph 2: ")
    assert session.solve_each("nim 1 2") == [grundy.solve("nim 1 2")]
    with pytest.raises(OutOfTime):
        session.solve_each("cram 7x9", time_limit=0.01)


def test_a_table_as_text(session):
    assert session.table_text("nim", 1, format="csv") == "n,value\n0,0\n1,1\n"
    file = io.StringIO()
    assert session.table_text("bash:1", 10**5, of="losing", format="plain", file=file) == ""
    assert file.getvalue().split() == [str(n) for n in range(0, 10**5 + 1, 2)]


def test_a_file_that_fails_stops_the_table(session):
    class Full:
        def write(self, _text):
            raise OSError("full")

    with pytest.raises(OSError, match="full"):
        session.table_text("nim", 10**9, format="plain", file=Full())
    assert session.value("nim 1 2") == 3


def test_a_plot_is_saved_under_its_own_ending(session, tmp_path):
    picture = session.plot("wythoff", 9)
    picture.save(tmp_path / "plot.SVG")
    assert ET.parse(tmp_path / "plot.SVG").getroot().tag.endswith("svg")
    assert session.plot("wythoff", 9, losing=True) != picture
    with pytest.raises(BadInput, match=r"end it in \.svg"):
        picture.save(tmp_path / "plot.png")
    assert [path.name for path in tmp_path.iterdir()] == ["plot.SVG"]


def test_a_check_is_true_or_has_the_least_counterexample(session):
    assert session.check("bash:3", 99, value="n % 4")
    wrong = session.check("sub:fib", 99, losing="n % 10 == 0 or n % 10 == 4")
    assert not wrong
    assert (wrong.counterexample, wrong.winner) == ("34", "first")
    assert session.check("nim", 99, losing="false", first=1)


def test_a_proof_is_true_false_or_undecided(session):
    proof = session.prove("take:k <= 3", value="n % 4")
    assert proof
    assert proof.proved_to > 10**18
    assert session.prove("take:k <= 3", misere=True).about == "value"
    wrong = session.prove("take:k <= 3", losing="n % 4 == 0 and n ~= 4000000")
    assert (wrong.proved, wrong.counterexample, wrong.is_least) == (False, "4000000", True)
    undecided = session.prove("take:gcd(n, k) == 1")
    assert (undecided.proved, undecided.counterexample) == (False, None)


def test_a_study_without_a_formula_has_clues(session):
    study = session.study("sub:squares", 12)
    assert study.first_losing[:4] == ("0", "2", "5", "7")


def test_an_emitted_program_runs(session):
    program = session.emit("kayles", 10**18, language="python")
    answer = subprocess.run(
        [sys.executable, "-c", program], input="27\n", capture_output=True, text=True, check=True
    )
    assert "8" in answer.stdout.split()


def test_a_submission_prints_the_judges_lines(session):
    program = session.emit(
        "sub:fib", 1000, language="python", input="n*3", cases="zero", first="#{case} Fibo"
    )
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(command, input="1 1 1\n1 4 1\n0 0 0\n", text=True)
    assert printed == "#1 Fibo\nSecond\n"
    with pytest.raises(grundy.BadInput, match="input="):
        session.emit("nim", 9, first="Alice")


def test_a_certificate_proves_an_answer(tmp_path):
    proof = tmp_path / "answer.proof"
    session = Session()
    session.solve("cram 3x4", certificate=proof)
    verification = session.verify(proof)
    assert verification
    assert (verification.sum, verification.winner, verification.value) == ("cram 3x4", "first", 1)
    proof.write_bytes(proof.read_bytes()[:-30])
    assert not session.verify(proof)

    def halve(n):
        return [n - taken for taken in range(1, n // 2 + 1)]

    session.solve(halve, 10, certificate=proof)
    assert session.verify(proof, rules=halve).value == 5


def test_a_checkpoint_lets_a_long_run_go_on(tmp_path):
    checkpoint = tmp_path / "walk"
    Session().summary("0.106", 5_000_000, checkpoint=checkpoint)
    resumed = Session().summary("0.106", 6_000_000, checkpoint=checkpoint)
    assert str(resumed) == str(Session().summary("0.106", 6_000_000))
    with pytest.raises(BadInput, match=r"has gone on to heap 6000000.*`checkpoint`"):
        Session().period("0.106", 5_000_000, checkpoint=checkpoint)


def test_a_store_outlasts_its_session_and_can_be_verified(tmp_path):
    store = tmp_path / "squares.table"
    grundy.table("sub:squares", 999, store=store)
    verification = Session().verify(store, sample="all")
    assert verification
    assert verification.recomputed == verification.heaps >= 1000
    damaged = bytearray(store.read_bytes())
    damaged[10] ^= 1
    store.write_bytes(damaged)
    assert not Session().verify(store)


def test_a_survey_skips_what_its_file_holds(session, tmp_path):
    out = tmp_path / "survey.jsonl"
    assert session.survey("sub:1,?<=4", 500, out=out).proved == 3
    survey = session.survey(["sub:1,2", "0.77"], 500, out=out)
    assert (survey.skipped, survey.longest_period.value) == (1, 12)
    assert len([json.loads(line) for line in out.read_text().splitlines()]) == 4


def test_a_quotient_of_a_game_or_of_positions(session):
    kayles = session.quotient("kayles")
    assert (kayles.order, kayles.p_portion_size, kayles.period) == (40, 9, 12)
    nim = session.quotient("nim", 2, 2)
    assert nim.presentation.relations == ("a^2 = 1", "b^3 = b")
    assert nim.class_of_sum in nim.p_portion
    own = session.quotient(lambda heap: range(heap), last=3)
    assert own.pretending == ("1", "a", "b", "ab")
    with pytest.raises(grundy.OutOfReach) as stopped:
        session.quotient("0.3122", memory=2_000_000)
    assert stopped.value.partial.order == 52


def test_a_survey_of_misere_play(session, tmp_path):
    survey = session.survey(["0.75", "0.77"], 500, out=tmp_path / "misere.jsonl", misere=True)
    assert (survey.proved, survey.largest_order.value) == (2, 40)


def test_the_catalogue(session):
    assert session.games("Bachet")[0].notation == "bash:M"
    assert len(session.games()) > len(session.games("coin")) > 1


def test_a_match_is_won_by_whom_its_outlook_names(session):
    for misere in (False, True):
        match = session.play("kayles", 4, "+ nim 1", misere=misere)
        expected = session.winner("kayles 4 + nim 1", misere=misere)
        while match.winner is None:
            assert match.outlook() == expected
            match.play(match.choose())
        assert (match.winner, match.moves, match.choose()) == (expected, (), None)


def test_a_move_is_given_by_its_words(session):
    match = session.play("kayles", 5)
    with pytest.raises(BadInput, match="3 moves are called"):
        match.play("take 1")
    with pytest.raises(BadInput, match="no move is called"):
        match.play("take 3")
    assert "The mirror" in match.why()
    assert "This move loses" in match.why("take 1 from heap 1, leaving 4")
    assert match.play("take 1 from heap 1, leaving 4").notation == "kayles 4"
    assert (match.to_move, match.undo().notation, match.to_move) == ("second", "kayles 5", "first")


def test_a_match_outlasts_its_session_and_its_function():
    match = Session().play(lambda n: range(n), 3, 5)
    assert match.play(match.choose()).notation == "rules 3 3"


@pytest.mark.parametrize(
    ("ask", "kind", "message"),
    [
        (lambda s: s.table("nim"), BadInput, "`last=100`"),
        (lambda s: s.count("nim"), BadInput, "`last=100`"),
        (lambda s: s.table("cram", 3), BadInput, "; `solve` answers for one position"),
        (lambda s: s.vertices("nim"), BadInput, "no vertices"),
        (lambda s: s.table_text("nim", 3, format="xls"), BadInput, "give one of 'text'"),
        (lambda s: s.table_text("wythoff", 3, format="bfile"), BadInput, "`format='csv'`"),
        (lambda s: s.table_text("nim", 3, file="a.csv"), TypeError, "open for writing"),
        (lambda s: s.table_text("nim", 10**9, memory=10**6), OutOfReach, "a `file`"),
        (lambda s: s.check("nim", 9), BadInput, "give one formula"),
        (lambda s: s.check("nim", value=abs), TypeError, "the formula must be a str"),
        (lambda s: s.solve("cram 2x2", store="unused"), BadInput, "drop `store`"),
        (lambda s: s.solve("nim 1", timelimit=1), TypeError, "'timelimit'"),
        (lambda s: s.solve("nim 1", progress="no"), TypeError, "`progress` must be"),
        (lambda s: s.play("nim 1").play(1), BadInput, "there is no move 1"),
        (lambda s: s.solve(lambda n: [s.value("nim 0")], 1), BadInput, "use a second one"),
        (lambda s: s.period("0.106", 10**18, progress=lambda _: s.clear()), BadInput, "second"),
    ],
)
def test_a_refusal_speaks_python_and_leaves_the_session_sound(session, ask, kind, message):
    with pytest.raises(kind, match=re.escape(message)):
        ask(session)
    assert session.value("kayles 27") == 8


def test_the_limits_of_a_question_replace_those_of_the_session():
    session = Session(memory=1000, time_limit=1e-9)
    with pytest.raises(OutOfReach, match="`memory`"):
        session.table("kayles", 10**5, time_limit=math.inf)
    assert session.table("kayles", 10**5, memory=10**8, time_limit=math.inf).max() == 8
    with pytest.raises(OutOfTime):
        session.solve("cram 7x9", memory=10**8)


def test_stopped_work_keeps_what_it_had_established(session):
    with pytest.raises(OutOfTime) as stopped:
        session.solve("nim 5 + cram 7x9", time_limit=0.2)
    error = pickle.loads(pickle.dumps(stopped.value))
    assert [part.value for part in error.partial.components] == [5, None]
    assert "nim 5" in error.__notes__[0]

    with pytest.raises(OutOfTime) as stopped:
        session.period("0.106", 10**18, time_limit=0.2)
    assert not stopped.value.partial.proved
    with pytest.raises(BadInput) as refused:
        session.solve("nimm")
    assert refused.value.partial is None


def test_the_functions_are_ordinary_ones():
    assert pickle.loads(pickle.dumps(grundy.solve)) is grundy.solve
    assert {"game", "last", "time_limit"} < set(inspect.signature(grundy.table).parameters)
    assert "_text" not in dataclasses.asdict(grundy.solve("nim 1"))
