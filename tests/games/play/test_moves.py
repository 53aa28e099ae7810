import pytest
from django.utils import timezone

from games.base.refusals import RefusalError
from games.engine import Mark, Move
from games.models import Game, Offer, Player, Rating
from games.play.actions import finish, moves, offers
from games.play.timing import clock_of
from tests.accounts.factories import account
from tests.factories import (
    after,
    computer_game,
    guest,
    online_game,
    play,
    race,
    refused,
    same_device_game,
)
from tests.vectors import GAMES

pytestmark = pytest.mark.django_db

CENTRE_TAKEN = "e1 a5 e9 i5 e5"


def stored(game):
    return Game.objects.filter(pk=game.pk).values().get()


@pytest.mark.parametrize("reason", ["line", "no-line", "count"])
def test_a_whole_game_is_stored_with_its_ending(reason):
    vector = next(game for game in GAMES if game["reason"] == reason)
    game = stored(same_device_game(variant=vector["variant"], played=vector["moves"]))
    assert (game["moves"], game["result"], game["reason"]) == (
        vector["moves"],
        vector["result"],
        reason,
    )


@pytest.mark.parametrize(
    ("side", "move", "ply", "code", "message"),
    [
        ("o", "e2", 5, "illegal", "board e is already won"),
        ("o", "a5", 5, "illegal", "a5 is already taken"),
        ("o", "z9", 5, "bad-move", "not a move"),
        ("o", "b1", 3, "stale", "moved on"),
        ("x", "b1", 5, "not-your-turn", "not your turn"),
        ("x", "e5", 4, "repeated", "already been played"),
        ("stranger", "b1", 5, "not-seated", "watching"),
        ("nobody", "b1", 5, "not-seated", "watching"),
    ],
)
def test_a_bad_move_is_refused_and_changes_nothing(side, move, ply, code, message):
    game = online_game(played=CENTRE_TAKEN)
    player_id = {"x": game.x_id, "o": game.o_id, "stranger": guest().pk, "nobody": None}[side]
    before = stored(game)
    with refused(code, message):
        moves.play_move(game.id, after(game, 1), player_id, move, ply)
    assert stored(game) == before


def test_a_move_after_one_through_the_same_process_is_one_statement(
    transactional_db, django_assert_num_queries
):
    game = online_game(time_control="3+2", played="e5 e1")
    with django_assert_num_queries(1):
        moves.play_move(game.id, timezone.now(), game.x_id, "a9", 2)
    assert Game.objects.get().moves == "e5 e1 a9"


def test_a_move_is_judged_on_the_stored_game_when_another_process_has_written(transactional_db):
    game = online_game(played="e5 e1")
    Game.objects.update(moves="e5 e2", version=game.version + 1)
    with refused("illegal"):
        moves.play_move(game.id, timezone.now(), game.x_id, "a9", 2)
    moves.play_move(game.id, timezone.now(), game.x_id, "b5", 2)
    Game.objects.update(moves="e5 e2 b5 e3", version=game.version + 3)
    assert moves.play_move(game.id, timezone.now(), game.x_id, "c1", 4).ply == 5


def test_the_computers_reply_skips_the_read_too(transactional_db, django_assert_num_queries):
    game = play(computer_game(), "e5")
    with django_assert_num_queries(1):
        moves.play_computer_move(game.id, timezone.now(), Move.parse("e1"), game.version)
    assert Game.objects.get().moves == "e5 e1"


@pytest.mark.parametrize("side", list(Mark))
def test_a_move_never_carries_a_name_that_has_since_changed(transactional_db, side):
    game = online_game(played="e5 e1")
    Player.objects.filter(pk=game.player_id(side)).update(name="Renamed")
    assert play(game, "a9").name_of(side) == "Renamed"


def test_an_ending_that_must_settle_ratings_is_all_or_nothing(transactional_db, monkeypatch):
    game = online_game(account("Maple"), account("Birch"), rated=True, played="e5 e1")
    with monkeypatch.context() as broken:
        broken.setattr(finish, "settle_best_score", lambda game: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            finish.resign(game.id, timezone.now(), game.x_id)
    assert not Rating.objects.exists()
    finish.resign(play(game, "a9").id, timezone.now(), game.x_id)
    assert list(Rating.objects.values_list("games", flat=True)) == [1, 1]


def test_a_visitor_with_no_player_cannot_take_the_computers_empty_seat():
    game = computer_game(played="e5")
    with refused("not-seated"):
        moves.play_move(game.id, after(game, 1), None, "e1", 1)


@pytest.mark.django_db(transaction=True)
def test_of_racing_moves_exactly_one_is_played():
    game = online_game()
    results = race(
        *(
            lambda move=move: moves.play_move(game.id, after(game, 1), game.x_id, move, 0)
            for move in ("a1", "b2", "c3", "d4")
        )
    )
    (winner,) = [result for result in results if not isinstance(result, RefusalError)]
    assert stored(game)["moves"] == winner.moves
    assert winner.ply == 1


def test_with_all_boards_closed_the_clocks_stop_and_the_computer_is_not_asked():
    vector = next(g for g in GAMES if "." not in g["boards"] and len(g["moves"].split()) < 81)
    timed = online_game(variant=vector["variant"], time_control="3+2", played=vector["moves"])
    assert (clock_of(timed).running, timed.deadline) == (None, None)

    *earlier, last = vector["moves"].split()
    side = Mark.O if len(earlier) % 2 else Mark.X
    game = play(computer_game(side=side, variant=vector["variant"], played=" ".join(earlier)), last)
    assert game.is_over
    assert (game.is_computers_turn, game.deadline) == (False, None)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda game: moves.undo(game.id, after(game, 1), game.x_id, 1),
        lambda game: finish.resign(game.id, after(game, 1), game.x_id),
    ],
)
def test_a_reply_that_comes_after_an_undo_or_a_resignation_is_dropped(interrupt):
    thinking = computer_game(played="e5")
    before = stored(interrupt(thinking))
    moves.play_computer_move(thinking.id, after(thinking, 2), Move.parse("e1"), thinking.version)
    assert stored(thinking) == before
    assert before["deadline"] is None


def test_a_reply_to_an_undone_move_does_not_answer_the_new_one():
    thinking = computer_game(played="e5")
    play(moves.undo(thinking.id, after(thinking, 1), thinking.x_id, 1), "a5")
    moves.play_computer_move(thinking.id, after(thinking, 2), Move.parse("e1"), thinking.version)
    assert stored(thinking)["moves"] == "a5"


def test_undo_returns_to_the_persons_last_turn_and_reopens_a_board():
    game = computer_game(played=f"{CENTRE_TAKEN} a1")
    game = moves.undo(game.id, after(game, 1), game.x_id, 6)
    assert (game.moves, game.position.boards[4], game.assisted) == ("e1 a5 e9 i5", ".", True)


def test_undo_works_when_the_reply_crossed_it_on_the_wire():
    game = computer_game(played="e5 e1")
    assert moves.undo(game.id, after(game, 1), game.x_id, 1).moves == ""


def test_the_computers_opener_alone_cannot_be_undone():
    game = computer_game(side=Mark.O, played="e5")
    with refused("nothing-to-undo"):
        moves.undo(game.id, after(game, 1), game.o_id, 1)
    assert not stored(game)["assisted"]


def test_on_one_device_undo_takes_one_move_once():
    game = same_device_game(played="e5 e1 a9")
    assert moves.undo(game.id, after(game, 1), game.x_id, 3).moves == "e5 e1"
    with refused("stale"):
        moves.undo(game.id, after(game, 1), game.x_id, 3)


def test_online_there_is_no_undo_and_no_hint():
    live = online_game(played="e5 e1")
    with refused("not-allowed"):
        moves.undo(live.id, after(live, 1), live.x_id, 2)
    with refused("not-allowed"):
        moves.take_hint(live.id, after(live, 1), live.x_id, live.moves)


def test_a_hint_for_an_earlier_position_does_not_mark_the_game():
    game = same_device_game(played="e5")
    with refused("stale"):
        moves.take_hint(game.id, after(game, 1), game.x_id, "")
    assert not stored(game)["assisted"]


def test_on_one_device_the_side_to_move_resigns():
    game = same_device_game(played="e5")
    game = finish.resign(game.id, after(game, 1), game.x_id)
    assert (game.result, game.reason) == ("x", "resignation")
    with refused("game-over"):
        play(game, "e1")


@pytest.mark.parametrize(
    ("computer_side", "result", "next_side"),
    [
        ("o", "o", "o"),
        ("x", "x", "o"),
        ("o", "x", "x"),
        ("x", "o", "x"),
        ("o", "draw", "x"),
        ("x", "draw", "o"),
    ],
)
def test_the_loser_moves_first_against_the_computer(computer_side, result, next_side):
    game = computer_game(side=Mark(computer_side).other)
    player_id = game.x_id or game.o_id
    finish.resign(game.id, after(game, 1), player_id)
    Game.objects.update(result=result)
    again = offers.make_offer(game.id, after(game, 2), player_id, Offer.REMATCH).rematch
    assert again.computer_side == next_side


def test_a_rematch_with_the_computer_keeps_the_options_and_starts_once():
    game = computer_game(level=4, variant="most-boards")
    finish.resign(game.id, after(game, 1), game.x_id)
    again = offers.make_offer(game.id, after(game, 2), game.x_id, Offer.REMATCH).rematch
    assert (again.x, again.level, again.variant) == (game.x, 4, "most-boards")
    with refused("repeated"):
        offers.make_offer(game.id, after(game, 3), game.x_id, Offer.REMATCH)


def test_only_one_process_takes_over_a_forgotten_reply():
    game = computer_game(played="e5")
    claims = [moves.claim_computer_turn(game, timezone.now()) for _ in range(2)]
    assert claims == [True, False]
