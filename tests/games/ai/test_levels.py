import random

import pytest

from games.ai import LEVELS, Proof, analyse, choose_move
from games.ai.match.games import draw_openings
from games.ai.match.statistics import summarise
from games.engine import Position, Reason, Variant
from tests.vectors import ENDGAMES, GAMES, position_of
from tools.calibration.matches import play_pairs

every_level = pytest.mark.parametrize("level", LEVELS)


def before_last_move(game):
    return Position(game["variant"]).play(*game["moves"].split()[:-1])


def test_names():
    assert [(number, level.number, level.name) for number, level in LEVELS.items()] == [
        (1, 1, "Beginner"),
        (2, 2, "Casual"),
        (3, 3, "Club"),
        (4, 4, "Expert"),
        (5, 5, "Master"),
    ]


@pytest.mark.parametrize("level", [0, 6, "2"])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(ValueError, match="no level"):
        choose_move(Position(), level)


@every_level
def test_a_finished_game_is_refused_though_won_boards_hold_empty_cells(level):
    finished = [position_of(game) for game in GAMES]
    assert any("." not in position.boards and position.ply < 81 for position in finished)
    for position in finished:
        with pytest.raises(ValueError, match="the game is over"):
            choose_move(position, level)


@every_level
def test_a_free_move_never_considers_a_won_board(level):
    position = Position().play("e1", "a5", "e9", "i5", "e5")
    moves = [scored.move for scored in LEVELS[level].think(position, seed=1).moves]
    assert sorted(moves) == list(position.legal_moves)


@every_level
def test_the_only_move_is_played(level):
    forced = [each for each in map(before_last_move, GAMES) if len(each.legal_moves) == 1]
    assert forced
    for position in forced:
        assert choose_move(position, level, seed=1) == position.legal_moves[0]


@every_level
def test_a_lost_position_gets_a_move(level):
    won = [endgame for endgame in ENDGAMES if 1 in endgame["values"].values()]
    for endgame in won[:5]:
        lost = position_of(endgame).play(max(endgame["values"], key=endgame["values"].get))
        assert choose_move(lost, level, seed=1) in lost.legal_moves


@every_level
def test_play_varies_after_the_same_opening_but_a_seed_repeats_it(level):
    position = Position().play("e5")
    replies = [choose_move(position, level, seed) for seed in range(6)]
    assert len(set(replies)) > 1
    assert [choose_move(position, level, seed) for seed in range(3)] == replies[:3]


def test_play_varies_with_no_seed():
    assert len({choose_move(Position(), level=1) for _ in range(20)}) > 1


def test_the_master_varies_only_among_near_equal_moves():
    position = Position().play("e5", "e1", "a1", "a9")
    best = analyse(position, LEVELS[5].expansions).best
    for seed in range(5):
        assert LEVELS[5].think(position, seed).best.merit >= best.merit - LEVELS[5].noise


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_a_win_at_once_is_never_missed(level):
    won_by_mover = [
        position for game in GAMES if (position := before_last_move(game)).turn == game["result"]
    ]
    assert {position.variant for position in won_by_mover} == set(Variant)
    for seed, position in enumerate(won_by_mover):
        outcome = position.play(choose_move(position, level, seed)).outcome
        assert outcome.winner is position.turn


def test_the_casual_player_takes_a_board_even_when_that_loses_the_game():
    takes, chances = 0, 0
    for game in GAMES:
        if game["reason"] != Reason.LINE:
            continue
        position = Position(game["variant"])
        for played in game["moves"].split()[:-1]:
            position = position.play(played)
            if position.ply > 40 and is_trap(position):
                chances += 1
                takes += takes_board(position, choose_move(position, 2, seed=1))
                assert not takes_board(position, choose_move(position, 3, seed=1))
    assert takes > chances / 2


def takes_board(position, move):
    return position.play(move).boards[move.board] == position.turn


def is_trap(position):
    """A board can be taken, but only by sending the opponent to win at once."""
    analysis = analyse(position, 200)
    takers = [each for each in analysis.moves if takes_board(position, each.move)]
    loses_at_once = all(each.proof is Proof.LOSS and len(each.line) == 2 for each in takers)
    return bool(takers) and loses_at_once and analysis.best.proof is not Proof.LOSS


def test_the_master_solves_every_endgame():
    for seed, endgame in enumerate(ENDGAMES):
        move = choose_move(position_of(endgame), 5, seed)
        assert endgame["values"][str(move)] == max(endgame["values"].values())


def test_the_master_takes_the_draw_that_is_hardest_to_hold():
    choices = 0
    for endgame in ENDGAMES:
        position = position_of(endgame)
        best = max(endgame["values"], key=endgame["values"].get)
        if endgame["values"][best] == 0 and not (reply := position.play(best)).outcome:
            moves = LEVELS[5].think(reply).moves
            toil = [scored.visits for scored in moves if scored.proof is Proof.DRAW]
            if moves[0].proof and len(set(toil)) > 1:
                assert moves[0].visits == max(toil)
                choices += 1
    assert choices >= 5


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize(("weaker", "stronger"), [(1, 2), (2, 3), (3, 4)])
def test_each_quick_level_outplays_the_one_below(variant, weaker, stronger):
    rng = random.Random(1)

    def player(level):
        return lambda position, _: choose_move(position, level, rng.getrandbits(32))

    pairs = play_pairs(player(stronger), player(weaker), variant, draw_openings("mixed", 30, rng))
    assert summarise(list(pairs)).score >= 0.75
