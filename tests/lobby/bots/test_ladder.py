from datetime import timedelta
from uuid import uuid4

import pytest

from games.engine import Mark, Variant
from games.models import BeatenOpponent, BestScore, Connection, Game, LadderRating, Offer, Rating
from games.play import fair_play, jobs
from games.play.actions import finish, offers, seats
from games.results.queries.ladder import ANCHORS, NEW_BOT, ladder_standings
from games.sockets.actions.connections import disconnect, note_bot_ready
from games.sockets.actions.heartbeats import record_heartbeat
from lobby.bots.ladder.actions import delete_old_games, start_next_game
from lobby.bots.ladder.pairing import Seeker, pair
from lobby.challenges.actions import challenges
from lobby.models.terms import Terms
from tests.factories import after, bot, computer_game, ladder_game, online_game, refused
from tests.lobby.factories import go_online, now, online
from tests.vectors import random_game

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def seeker(name, owner=None, variant="standard", *, ladder=True):
    made = bot(name, owner)
    go_online(made)
    note_bot_ready(Connection.objects.get(player=made).pk, variant, seeks_ladder=ladder)
    return made


def lose(game, loser, at=None):
    return finish.resign(game.pk, at or game.turn_started_at, loser.pk)


def run_ladder(rounds, seconds_apart=3):
    """The games that it starts. X loses each at once, unless that is an anchor."""
    games = []
    for number in range(rounds):
        if game := start_next_game(now(number * seconds_apart)):
            games.append(lose(game, game.x or game.o))
    return games


def test_the_first_bot_on_an_empty_site_is_rated_against_anchors():
    only = seeker("Only")
    games = run_ladder(20)
    assert all(game.named_opponent in ANCHORS for game in games)
    met = dict.fromkeys(game.named_opponent.key for game in games)
    assert list(met) == ["fox", "bat", "snail"]  # it loses every game
    sides = [game.persons_side for game in games]
    assert all(one != other for one, other in zip(sides[::2], sides[1::2], strict=True))
    standings = ladder_standings("standard", now())
    assert [one.rating.rating for one in standings if one.anchor] == [2240, 1900, 1330, 810, 400]
    assert (standings[-1].bot, standings[-1].games) == (only, 20)
    changes = sum(game.rating_change(game.persons_side) for game in games)
    assert round(standings[-1].rating.rating) == 1500 + changes
    assert not any(one.bot for one in ladder_standings("most-boards", now()))


def test_upsets_move_a_new_bot_no_further_than_the_scale_goes():
    toe = bot()
    changes = [lose(ladder_game(toe, "snail"), toe).x_rating_change for _ in range(30)]
    assert changes[0] == -700
    assert LadderRating.objects.get().rating == 1500 + sum(changes) == 100


def test_a_bot_that_plays_both_variants_has_a_rating_in_each():
    both = seeker("Both", variant="")
    run_ladder(6)
    assert dict(both.ladder_ratings.values_list("variant", "games")) == dict.fromkeys(Variant, 3)


def test_one_owners_bots_never_meet():
    seeker("Second", seeker("First").owner)
    games = run_ladder(30)
    assert len(games) == 30
    assert all(game.computer_side for game in games)


def test_two_owners_bots_meet_a_few_times_an_hour_and_only_in_a_variant_of_both():
    one, other, apart = seeker("One"), seeker("Other"), seeker("Apart", variant="most-boards")
    meetings = [game for game in run_ladder(60) if not game.computer_side]
    assert 0 < len(meetings) <= 4
    assert all(game.player_ids == {one.pk, other.pk} for game in meetings)
    assert all(game.x_rating_change < 0 < game.o_rating_change for game in meetings)
    assert all(20 <= len(Game.objects.of(each.pk)) <= 24 for each in (one, other))
    assert len(Game.objects.of(apart.pk)) == 20


def test_a_bot_rests_at_its_hourly_limit():
    seeker("Keen")
    assert len(run_ladder(25)) == 20
    assert start_next_game(now(3601))


def test_a_bot_that_rests_still_meets_one_that_comes_later():
    early = seeker("Early")
    run_ladder(20)
    Game.objects.update(created_at=now(-600))
    late = seeker("Late")
    games = run_ladder(25)
    assert len(games) == 20
    assert all(late.pk in game.player_ids for game in games)
    assert any(early.pk in game.player_ids for game in games)


def test_a_bot_cannot_always_be_x_by_playing_seldom():
    rare = Seeker(1, 1, {Variant.STANDARD: NEW_BOT})
    assert {pair(rare, [], []).side for _ in range(64)} == set(Mark)


def test_a_bot_that_has_not_come_back_from_a_restart_is_not_paired():
    seeker("Gone")
    record_heartbeat(uuid4(), now(2))
    assert start_next_game(now(2)) is None


def test_only_a_bot_that_asked_and_is_free_is_paired():
    seeker("Content", ladder=False)
    disconnect(seeker("Revoked").pk)
    online_game(seeker("Busy"), online("Ann"))
    assert start_next_game(now()) is None


def test_games_start_further_apart_while_people_play():
    seeker("Only")
    assert len(run_ladder(20, seconds_apart=1)) == 10
    Game.objects.all().delete()
    computer_game()
    assert len(run_ladder(20, seconds_apart=1)) == 5


def test_a_bot_can_take_a_persons_challenge_during_a_ladder_game():
    ann, toe = online("Ann"), seeker("Toe")
    challenge = challenges.challenge_player(ann.pk, toe.pk, Terms(), now())
    challenges.close_superseded(start_next_game(now()), now())
    game = challenges.accept(toe.pk, challenge.pk, now())
    assert (game.with_bot, game.is_ladder, game.rated) == (True, False, False)


def test_a_bot_cannot_leave_a_game_that_it_does_not_like():
    x, o = bot("X side"), bot("O side")
    game = ladder_game(x, o)
    with refused("stale"):
        finish.abort(game.pk, now(), o.pk)
    with refused("not-allowed"):
        offers.make_offer(game.pk, now(), o.pk, Offer.DRAW)
    game = finish.enforce_deadline(game.pk, after(game, 61))
    assert (game.result, game.reason) == ("o", "time")
    assert game.x_rating_change < 0


def test_a_win_against_an_anchor_is_on_no_list_of_peoples():
    moves = next(
        moves for seed in range(50) if len(moves := random_game(seed, Variant.STANDARD)) % 2
    )
    game = ladder_game(bot(), "snail", played=" ".join(map(str, moves)))
    assert (game.result, game.opening_key) == ("x", "")
    assert LadderRating.objects.get().rating > 1500
    assert not any(model.objects.exists() for model in (BestScore, BeatenOpponent, Rating))


def test_an_anchor_is_never_away_or_out_of_time():
    game = ladder_game("dragon", bot())
    seats.update_seats(Game.objects.all(), now())
    game = finish.enforce_deadline(game.pk, after(game, 3600))
    assert (game.is_over, game.x_away_since) == (False, None)
    Game.objects.update(deadline=now(-1))
    assert jobs._claim_computer_turns.func() == [game]


def test_a_ladder_game_keeps_no_person_from_analysing_its_position():
    played = " ".join(map(str, random_game(0, Variant.STANDARD)[:20]))
    game = ladder_game(bot("X side"), bot("O side"), played=played)
    assert fair_play.require_help_allowed(None, [game.position]) is None


def test_a_game_is_kept_while_it_is_among_the_latest_of_either_bot(settings):
    settings.LIMITS = {"LADDER_GAMES_KEPT": 2}
    keen, rare = bot("Keen"), bot("Rare")
    with_a_person = online_game(keen, online("Ann"))
    lose(with_a_person, keen)
    games = [lose(ladder_game(keen, other), keen) for other in ("bat", rare, "bat", "bat", "bat")]
    delete_old_games()
    assert set(Game.objects.all()) == {with_a_person, games[1], *games[3:]}


def test_a_bot_that_is_banned_or_long_idle_leaves_the_list():
    toe = bot()
    lose(ladder_game(toe, "bat"), toe)

    def is_listed(at):
        return any(one.bot for one in ladder_standings("standard", at))

    assert is_listed(now())
    assert not is_listed(now() + timedelta(days=31))
    toe.banned = True
    toe.save()
    assert not is_listed(now())
