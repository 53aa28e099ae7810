"""Everything that the strategy guide says, held against the rules or the computer.

Each point has a class, with a test of its advice, of its diagram's caption, and of the words round
its position. Advice is checked under both variants.
"""

import re
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from games.ai import analyse
from games.ai.book import look_up
from games.ai.puzzles.solver import Solver
from games.ai.review import Fact
from games.ai.review.explain import explain
from games.ai.review.judge import THRESHOLDS
from games.ai.review.sequels import sequels
from games.engine import MOVES, Mark, Move, Position, Variant
from games.engine.grid import LINES, SYMMETRIES
from games.study.insights.habits import HABITS
from games.training.strategy.chapters import CHAPTERS
from tests.games.training.measuring import (
    GLANCE,
    POINTS,
    SEARCH,
    after,
    allows,
    blocks,
    boards_with_two,
    both,
    can_take,
    compare,
    gives_board,
    gives_free_choice,
    is_safe,
    makes_two,
    moves_that,
    never,
    points_at,
    score,
    seeded_positions,
    takes,
    verdict,
    waits,
    waits_safely,
    wins,
)

pytestmark = pytest.mark.xdist_group("strategy")  # they share their games and searches
each_variant = pytest.mark.parametrize("variant", Variant)

TOP_LEFT, TOP, TOP_RIGHT, LEFT, CENTRE, RIGHT, BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT = range(9)
EDGES = TOP, LEFT, RIGHT, BOTTOM
#: A review calls it a fault to give up this much. Of the first moves, the guide asks for the best.
FAULT, OPENING_LEAD = min(THRESHOLDS.values()), 2.5


def answers(point, step):
    """The accepted moves and the refused ones."""
    verdicts = point.objections(step)
    right = {Move.parse(move) for move, objection in verdicts.items() if not objection}
    return right, set(map(Move.parse, verdicts)) - right


def first_of_its_kind(move):
    """The same first move, up to turning and mirroring."""
    return min(Move(image[move.board], image[move.cell]) for image in SYMMETRIES)


def expect_a_clear_lead(position, better, worse):
    def scores(moves):
        return [score(position, m if position.ply else first_of_its_kind(m)) for m in moves]

    assert min(scores(better)) > max(scores(position.legal_moves)) - FAULT
    lead = OPENING_LEAD if position.ply <= 6 else FAULT
    assert all(min(scores(better)) >= one + lead for one in scores(worse))


class Claims:
    """A subclass is named after its point's slug."""

    def __init_subclass__(cls):
        cls.point = point = POINTS["-".join(re.findall("[A-Z][a-z]*", cls.__name__)[1:]).lower()]
        cls.shown = Position().play(*point.diagram.moves.split())
        cls.green = set(map(Move.parse, point.diagram.good.split()))
        cls.yellow = set(map(Move.parse, point.diagram.bad.split()))
        cls.start = point.position_at(point.steps[0])

    @property
    def right(self):
        return answers(self.point, self.point.steps[0])[0]

    @property
    def wrong(self):
        return answers(self.point, self.point.steps[0])[1]

    @property
    def ends(self):
        return [after(self.start, move) for move in self.right]

    def test_every_accepted_move_is_right_and_every_refused_one_clearly_worse(self):
        for step in self.point.steps:
            position, (right, wrong) = self.point.position_at(step), answers(self.point, step)
            assert position.turn is Mark.X
            assert right
            assert wrong
            expect_a_clear_lead(position, right, wrong)
            for move, objection in self.point.objections(step).items():
                assert not objection or objection.reply in (None, *position.play(move).legal_moves)

    def test_green_cells_are_right_and_yellow_ones_clearly_worse(self):
        assert self.green | self.yellow <= set(self.shown.legal_moves)
        if self.green:
            assert self.shown.turn is Mark.X
            expect_a_clear_lead(self.shown, self.green, self.yellow)
        else:
            assert self.yellow == set(self.shown.legal_moves)


def test_every_point_has_its_three_tests():
    tested = {claims.point.slug: set(vars(claims)) for claims in Claims.__subclasses__()}
    assert list(tested) == [one.slug for chapter in CHAPTERS.values() for one in chapter.points]
    for names in tested.values():
        assert names >= {"test_advice", "test_caption", "test_position"}


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: min(habit.causes))
def test_a_habits_chapter_refuses_a_move_in_which_a_review_finds_that_habit(habit):
    found = set()
    for point in CHAPTERS[habit.chapter].points:
        position, (right, wrong) = point.position_at(point.steps[0]), answers(point, point.steps[0])
        better = analyse(position, SEARCH).best
        assert better.move in right
        for played in (verdict(position, move) for move in wrong):
            found |= {*explain(position, played, better).facts}
            # A review names a weak centre only when it has nothing else to say.
            if after(position, played.move).forced_board == CENTRE:
                later = {fact for fact, _ in sequels(position, played, better)}
                found |= later & {Fact.LEADS_TO_WEAK_CENTRE}
    assert found & habit.causes


class TestClosedBoards(Claims):
    @each_variant
    def test_advice(self, variant):
        def worth_of_a_free_choice(plies):
            positions = [one for one in seeded_positions(variant) if one.ply in plies][:40]
            return fmean(
                analyse(replace(one, forced_board=None), GLANCE).best.score
                - analyse(one, GLANCE).best.score
                for one in positions
            )

        assert compare(variant, waits_safely, both(waits, gives_free_choice)).is_usually_better
        early, later = map(worth_of_a_free_choice, (range(15), range(25, 40)))
        assert later > early > 0
        assert compare(variant, is_safe, both(takes, gives_free_choice)).share > 1 / 3

    def test_caption(self):
        assert self.yellow == moves_that(self.shown, both(takes, points_at(CENTRE)))
        assert self.yellow == moves_that(self.shown, gives_free_choice)

    def test_position(self):
        assert self.start.boards.count(".") == 7
        assert self.right == moves_that(self.start, both(takes, never(gives_free_choice)))


class TestLesserGift(Claims):
    @each_variant
    def test_advice(self, variant):
        board, choice = both(waits, gives_board), both(waits, gives_free_choice)
        assert compare(variant, board, choice).is_usually_better

    def test_caption(self):
        assert self.green == moves_that(self.shown, both(gives_board, points_at(TOP_LEFT)))
        assert self.yellow == moves_that(self.shown, gives_free_choice)

    def test_position(self):
        assert (len(self.right), len(self.wrong)) == (1, 2)
        assert self.right == moves_that(self.start, gives_board)
        assert self.wrong == moves_that(self.start, both(gives_free_choice, allows(wins)))


class TestGiveNoBoard(Claims):
    @each_variant
    def test_advice(self, variant):
        giving_nothing = compare(variant, waits_safely, both(waits, gives_board))
        assert giving_nothing.is_better_more_often_than_not

    def test_caption(self):
        assert self.yellow == moves_that(self.shown, gives_board)
        assert self.green == moves_that(self.shown, is_safe)

    def test_position(self):
        assert len(self.start.legal_moves) == 4
        assert self.wrong == moves_that(self.start, gives_board)
        assert not any(map(can_take, self.ends))


class TestGiveNoRow(Claims):
    @each_variant
    def test_advice(self, variant):
        helps = allows(makes_two)
        kinds = both(waits_safely, never(helps)), both(waits_safely, helps)
        assert compare(variant, *kinds).is_usually_better

    def test_caption(self):
        assert self.yellow == moves_that(self.shown, allows(makes_two))
        assert self.green == set(self.shown.legal_moves) - self.yellow

    def test_position(self):
        assert sum(map(bool, self.start.o)) >= 5
        assert self.wrong == moves_that(self.start, allows(makes_two))
        assert not any(self.start.o[move.cell] for move in self.right)


class TestTake(Claims):
    @each_variant
    def test_advice(self, variant):
        assert compare(variant, both(takes, is_safe), waits_safely).is_usually_better

    def test_caption(self):
        (move,) = self.green
        assert after(self.shown, move).boards == "....x...."
        assert self.shown.x[move.cell] == self.shown.o[move.cell] == 0

    def test_position(self):
        (other,) = moves_that(self.start, takes) - self.right
        assert gives_free_choice(self.start, other)
        assert [end.boards[CENTRE] for end in self.ends] == ["x"]


class TestBlock(Claims):
    @each_variant
    def test_advice(self, variant):
        assert compare(variant, both(blocks, is_safe), waits_safely).is_usually_better

    def test_caption(self):
        assert self.shown.forced_board == BOTTOM_RIGHT
        assert self.green == moves_that(self.shown, blocks)

    def test_position(self):
        assert self.right == moves_that(self.start, both(blocks, makes_two))
        assert self.wrong == moves_that(self.start, waits)


class TestTwoInARow(Claims):
    @each_variant
    def test_advice(self, variant):
        sent_back = [one for one in seeded_positions(variant) if can_take(one)][:40]
        for one in sent_back:
            assert one.turn in {after(one, m).boards[one.forced_board] for m in one.legal_moves}
        kinds = both(makes_two, waits_safely), both(waits_safely, never(makes_two))
        assert compare(variant, *kinds).is_usually_better

    def test_caption(self):
        assert self.shown.forced_board == CENTRE
        assert self.green == moves_that(self.shown, makes_two)

    def test_position(self):
        (other,) = moves_that(self.start, makes_two) - self.right
        assert gives_board(self.start, other)
        (end,) = self.ends
        assert self.start.forced_board == BOTTOM_RIGHT
        assert BOTTOM_RIGHT in boards_with_two(end, "x")


def traps(position, move):
    sent = after(position, move)
    has_rows = len(boards_with_two(sent, position.turn)) > 1
    return has_rows and all(can_take(after(sent, reply)) for reply in sent.legal_moves)


class TestTrap(Claims):
    @each_variant
    def test_advice(self, variant):
        sends = never(gives_free_choice)
        trapping = compare(variant, both(sends, traps), both(sends, never(traps)))
        assert trapping.is_better_more_often_than_not

    def test_caption(self):
        assert (self.shown.turn, self.shown.forced_board) == (Mark.O, LEFT)
        assert self.yellow == moves_that(self.shown, both(takes, gives_board))

    def test_position(self):
        assert len(boards_with_two(self.start, "x")) == 4
        assert self.right == moves_that(self.start, traps)


class TestGuardTheCentre(Claims):
    @each_variant
    def test_advice(self, variant):
        lines = Counter(board for line in LINES for board in line)
        assert [lines[board] for board in (CENTRE, TOP_LEFT, TOP)] == [4, 3, 2]
        centre = points_at(CENTRE)
        kinds = both(never(centre), waits_safely), both(centre, waits_safely)
        assert compare(variant, *kinds).is_usually_better

    def test_caption(self):
        sent_in = {move for move in self.green | self.yellow if move.cell == CENTRE}
        assert sent_in == self.yellow == moves_that(self.shown, both(points_at(CENTRE), is_safe))

    def test_position(self):
        assert len(moves_that(self.start, blocks)) == 2
        assert self.wrong < moves_that(self.start, blocks)
        assert self.wrong == moves_that(self.start, both(points_at(CENTRE), is_safe))


class TestGiveAnEdge(Claims):
    @each_variant
    def test_advice(self, variant):
        edge, centre = both(points_at(*EDGES), gives_board), both(points_at(CENTRE), gives_board)
        assert compare(variant, edge, centre).is_usually_better

    def test_caption(self):
        assert self.green == moves_that(self.shown, both(points_at(*EDGES), gives_board))
        assert self.yellow == moves_that(self.shown, both(points_at(CENTRE), gives_board))

    def test_position(self):
        assert not moves_that(self.start, never(allows(takes)))
        assert [(end.forced_board, end.boards[CENTRE]) for end in self.ends] == [(LEFT, ".")]


class TestFirstMove(Claims):
    @each_variant
    def test_advice(self, variant):
        kinds = set(map(first_of_its_kind, MOVES))
        worst, *_, best = sorted(kinds, key=lambda move: score(Position(variant), move))
        assert (len(kinds), best, worst) == (15, Move(CENTRE, CENTRE), Move(TOP, CENTRE))

    @each_variant
    def test_the_explorer_that_it_leads_to_agrees(self, variant):
        ranked = [option.move for option in look_up(Position(variant)).moves]
        assert ({ranked[0]}, set(ranked[-4:])) == (self.green, self.yellow)

    def test_caption(self):
        assert self.green == {Move(CENTRE, CENTRE)}
        assert self.yellow == {Move(edge, CENTRE) for edge in EDGES}
        assert {after(self.shown, move).forced_board for move in self.yellow} == {CENTRE}

    def test_position(self):
        assert (self.start, self.ends) == (Position(), [Position().play("e5")])


class TestStay(Claims):
    @each_variant
    def test_advice(self, variant):
        early = [one for one in seeded_positions(variant) if one.ply <= 8][:60]
        best = [(one, analyse(one, 5 * GLANCE).best.move) for one in early]
        assert fmean(not one.cells(one.turn.other)[move.cell] for one, move in best) > 2 / 3
        assert fmean(move.cell == move.board for _, move in best) > 1 / 4  # by chance, a ninth

    def test_caption(self):
        assert (self.green, self.shown.o[LEFT]) == ({Move(LEFT, LEFT)}, 0)
        assert self.yellow == moves_that(self.shown, both(points_at(CENTRE), allows(makes_two)))

    def test_position(self):
        assert self.start.x[TOP_LEFT] == self.start.o[TOP_LEFT] == 0
        assert self.right == {Move(TOP_LEFT, TOP_LEFT)}


def boards_that_win(position, side):
    """The open boards that would finish a line of the side's."""
    return {
        board
        for line in LINES
        for board in line
        if sorted(position.boards[one] for one in line) == [".", side, side]
        and position.boards[board] == "."
    }


def with_a_line_near(variant, side_of):
    positions = seeded_positions(variant)
    near = [one for one in positions if boards_that_win(one, side_of(one))][:100]
    assert len(near) == 100
    return near


class TestWinFirst(Claims):
    @each_variant
    def test_advice(self, variant):
        captures = [
            wins(position, move)
            for sent in with_a_line_near(variant, lambda one: one.turn)
            for position in [replace(sent, forced_board=None)]
            for move in moves_that(position, takes)
            if move.board in boards_that_win(position, position.turn)
        ]
        assert set(captures) == {True}

    def test_caption(self):
        assert self.green == moves_that(self.shown, wins)
        assert self.yellow == moves_that(self.shown, both(takes, never(wins)))

    def test_position(self):
        assert (self.start.boards.count("x"), self.start.forced_board) == (2, None)
        assert self.right == moves_that(self.start, wins)
        assert set(Solver(Mark.O).losing_moves(self.start)) == self.wrong


class TestKeepOut(Claims):
    @each_variant
    def test_advice(self, variant):
        def wins_by_a_line(position, move):
            return (
                takes(position, move)
                and wins(position, move)
                and after(position, move).outcome.line
            )

        seen = set()
        for position in with_a_line_near(variant, lambda one: one.turn.other):
            for move in position.legal_moves:
                sent = after(position, move)
                needed = boards_that_win(sent, sent.turn) & boards_with_two(sent, sent.turn)
                if needed and not sent.outcome:
                    lets_in = move.cell in needed or sent.forced_board is None
                    assert allows(wins_by_a_line)(position, move) == lets_in
                    seen.add(lets_in)
        assert seen == {True, False}

    def test_caption(self):
        assert boards_that_win(self.shown, "o") == {BOTTOM_RIGHT}
        assert self.yellow == moves_that(self.shown, allows(wins))
        assert sorted(gives_free_choice(self.shown, m) for m in self.yellow) == [False, True, True]

    def test_position(self):
        assert boards_that_win(self.start, "o") == {TOP_RIGHT}
        assert self.wrong == moves_that(self.start, allows(wins))
        assert all(TOP_RIGHT not in end.playable_boards for end in self.ends)


class TestLookAhead(Claims):
    @each_variant
    def test_advice(self, variant):
        late = [one for one in seeded_positions(variant) if one.ply >= 40]
        assert fmean(len(one.legal_moves) <= 5 for one in late) > 2 / 3

    def test_caption(self):
        assert (self.shown.turn, self.shown.forced_board) == (Mark.X, CENTRE)
        assert self.yellow == moves_that(self.shown, both(gives_free_choice, allows(wins)))

    def test_position(self):
        assert (len(self.right), len(self.wrong)) == (1, 2)
        assert Solver(Mark.O).losing_moves(self.start) == dict.fromkeys(self.wrong, 3)
        for move, objection in self.point.objections(self.point.steps[0]).items():
            if objection:
                trapped = self.start.play(move, objection.reply)
                assert trapped.boards[CENTRE] == "o"
                assert not moves_that(trapped, never(allows(wins)))


class TestForce(Claims):
    @each_variant
    def test_advice(self, variant):
        def empty_cells(position):
            board = position.forced_board
            return 9 - (position.x[board] | position.o[board]).bit_count()

        forced = [one for one in seeded_positions(variant) if empty_cells(one) == 1]
        assert {len(one.legal_moves) for one in forced} == {1}

    def test_caption(self):
        (move,) = self.green
        (reply,) = after(self.shown, move).legal_moves
        back = self.shown.play(move, reply)
        assert back.forced_board == CENTRE
        assert moves_that(back, wins)

    def test_position(self):
        solver, steps = Solver(Mark.X), self.point.steps
        first, second, third = positions = list(map(self.point.position_at, steps))
        assert [solver.plies_to_win(one) for one in positions] == [5, 3, 1]
        assert boards_that_win(first, "x") == {BOTTOM_RIGHT}
        (one,), (two,), (three,) = (answers(self.point, step)[0] for step in steps)
        assert [step.moves.split()[0] for step in steps[1:]] == [str(one), str(two)]
        assert (len(first.play(one).legal_moves), len(second.play(two).legal_moves)) == (2, 1)
        assert third.forced_board is None
        assert wins(third, three)
