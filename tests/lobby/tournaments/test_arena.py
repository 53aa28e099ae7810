"""Pairing and scoring, and what sign-ins, bans and deletions do to them."""

from datetime import timedelta
from itertools import pairwise

import pytest

from games.models import Block, Connection, Game, Offer
from games.play.actions.finish import abort, enforce_deadline, resign
from games.play.actions.offers import make_offer
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from games.players.actions.sanctions import ban, lift_expired
from lobby.models import Entry, Pairing, Tournament
from lobby.safety.actions import set_block
from lobby.tournaments.actions import entering, hosting, pairing
from tests.accounts.factories import account
from tests.factories import online_game, play, race, refused
from tests.lobby.factories import go_online, now, online
from tests.lobby.tournaments.factories import (
    RESTED,
    check_by_recounting,
    draw,
    entry_of,
    pair,
    running,
    seated_game,
    sit_down,
    standings,
    waiting,
    win,
)


def test_two_points_for_a_win_one_for_a_draw_and_sides_take_turns(ann, bob):
    tournament = running(ann, bob, clock="5+3", variant="most-boards")
    first = seated_game(tournament)
    assert (first.time_control, first.variant, first.rated) == ("5+3", "most-boards", False)
    assert pair(tournament) == []
    win(first, bob)
    assert pair(tournament, 1) == [], "they are still looking at the result"
    second = seated_game(tournament)
    assert second.x == first.o
    draw(second)
    assert standings(tournament) == [("Bob", 3), ("Ann", 1)]
    check_by_recounting(tournament)


def test_ties_go_to_more_wins_and_then_to_the_first_there(ann, bob, cat):
    tournament = running(ann, bob, cat)
    for player, wins, seconds in (ann, 0, 0), (bob, 1, 2), (cat, 1, 1):
        Entry.objects.filter(player=player).update(points=2, wins=wins, scored_at=now(seconds))
    assert [name for name, _ in standings(tournament)] == ["Cat", "Bob", "Ann"]


def test_only_free_players_who_are_here_are_paired_and_only_while_it_runs(ann, bob, cat):
    tournament = waiting(ann, bob)
    assert pair(tournament) == []
    hosting.start(tournament.host_id, tournament.pk, now())
    assert pair(tournament, 30 * 60 - 20) == []
    Connection.objects.filter(player=bob).delete()
    assert pair(tournament) == []
    go_online(bob)
    entering.pause(bob.pk, tournament.pk, now())
    assert pair(tournament) == []
    entering.join(bob.pk, tournament.pk, now())
    entering.join(cat.pk, tournament.pk, now())
    online_game(bob, cat)
    assert pair(tournament) == []


def test_a_scheduled_one_starts_by_itself(ann, bob):
    tournament = waiting(ann, bob, starts_at=now(60))
    assert (pair(tournament, 59), len(pair(tournament, 61))) == ([], 1)


def test_nobody_meets_someone_blocked(ann, bob):
    tournament = running(ann, bob)
    set_block(bob.pk, ann.pk, Block.Kind.BLOCK, now())
    assert pair(tournament) == []


def test_the_one_left_over_plays_next_and_is_not_the_next_left_over(ann, bob, cat):
    tournament, sat_out = running(ann, bob, cat), []
    for _ in range(6):
        game = seated_game(tournament)
        sat_out += {ann.pk, bob.pk, cat.pk} - game.player_ids
        win(game, game.x)
    assert all(one != following for one, following in pairwise(sat_out))
    assert len(set(sat_out)) == 3


def test_two_who_have_just_met_wait_a_while_for_others(ann, bob, cat):
    tournament = running(ann, bob, cat, online("Dan"))
    game, _other = pair(tournament)
    sit_down(game, game.x, game.o)
    win(game, game.x)
    assert pair(tournament) == []
    (repeat,) = pair(tournament, RESTED + pairing.WAIT_BEFORE_A_REPEAT.seconds)
    assert repeat.player_ids == game.player_ids


@pytest.mark.parametrize("how", ["never moves", "never answers", "aborts", "walks away"])
def test_one_who_does_not_play_is_paused_and_the_other_is_not(ann, bob, how):
    tournament = running(ann, bob)
    (game,) = pair(tournament)
    absent, present = (game.o, game.x) if how in ("never answers", "aborts") else (game.x, game.o)
    sit_down(game, present)
    game = play(game, {"never answers": "e5", "walks away": "e5 e1"}.get(how, ""))
    if how == "aborts":
        abort(game.pk, now(), absent.pk)
    else:
        enforce_deadline(game.pk, game.deadline)
    assert [entry_of(one).state for one in (absent, present)] == ["missed", "active"]
    assert entry_of(present).points == (2 if how == "walks away" else 0)
    assert pair(tournament, 300) == []
    entering.join(absent.pk, tournament.pk, now())
    assert len(pair(tournament, 300)) == 1


def test_a_game_that_outlasts_the_end_does_not_count_and_none_has_a_rematch(ann, bob):
    tournament = running(ann, bob)
    game = seated_game(tournament)
    hosting.end(tournament.host_id, tournament.pk, now())
    assert win(game, ann).result
    assert standings(tournament) == [("Ann", 0), ("Bob", 0)]
    with refused("not-allowed", "no rematch"):
        make_offer(game.pk, now(), ann.pk, Offer.REMATCH)


def test_a_result_is_stored_with_its_score_or_not_at_all(ann, bob, monkeypatch):
    game = seated_game(running(ann, bob))
    monkeypatch.setattr(Entry, "save", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        win(game, ann)
    assert not Game.objects.get().is_over
    assert not Pairing.objects.get().is_over


def test_two_endings_at_once_are_scored_once(ann, bob):
    tournament = running(ann, bob)
    game = play(seated_game(tournament), "e5 e1")
    race(lambda: resign(game.pk, now(), ann.pk), lambda: resign(game.pk, now(), bob.pk))
    assert sorted(points for _, points in standings(tournament)) == [0, 2]
    assert Pairing.objects.get().result == Game.objects.get().result


def test_one_process_pairs_at_a_time_and_another_takes_over_from_a_dead_one(ann, bob):
    tournament = running(ann, bob)
    lease, (planned,) = pairing.plan_round(tournament.pk, now())
    assert pair(tournament, 1) == []
    later = now() + pairing.LEASE + timedelta(seconds=1)
    heir, _ = pairing.plan_round(tournament.pk, later)
    pairing.start_game(tournament.pk, lease, planned, later)
    assert not Game.objects.exists()
    pairing.start_game(tournament.pk, heir, planned, later)
    pairing.start_game(tournament.pk, heir, planned, later)
    assert Game.objects.count() == 1


def test_one_who_pauses_after_the_round_was_planned_gets_no_game(ann, bob):
    tournament = running(ann, bob)
    lease, (planned,) = pairing.plan_round(tournament.pk, now())
    entering.pause(planned[1].player_id, tournament.pk, now())
    pairing.start_game(tournament.pk, lease, planned, now())
    assert not Game.objects.exists()
    assert not Entry.objects.filter(ready_at=None).exists()


def test_one_who_leaves_keeps_their_points_and_can_come_back(ann, bob, cat):
    tournament = running(ann, bob)
    game = seated_game(tournament)
    entering.join(cat.pk, tournament.pk, now())
    for player in ann, cat, ann:
        entering.leave(player.pk, tournament.pk, now())
    win(game, ann)
    assert (standings(tournament), pair(tournament)) == ([("Ann", 2), ("Bob", 0)], [])
    entering.join(ann.pk, tournament.pk, now())
    assert len(pair(tournament)) == 1


def test_a_guest_who_signs_in_during_a_game_keeps_their_place(ann, bob):
    tournament, member = running(ann, bob), account("Maple")
    game = seated_game(tournament)
    merge_guest(ann, member)
    win(game, member)
    assert standings(tournament) == [("Ann", 2), ("Bob", 0)]


def test_of_a_guests_place_and_their_accounts_the_better_is_kept(ann, bob):
    tournament, member = running(ann, bob), account("Maple")
    win(seated_game(tournament), ann)
    entering.join(member.pk, tournament.pk, now())
    merge_guest(ann, member)
    assert standings(tournament) == [("Ann", 2), ("Bob", 0)]
    check_by_recounting(tournament)


@pytest.mark.parametrize("how", ["ban", "removal", "deletion"])
def test_the_opponent_of_one_who_is_taken_out_wins_and_plays_on(ann, bob, cat, how):
    tournament = running(ann, bob)
    win(seated_game(tournament), bob)
    play(seated_game(tournament), "e5 e1")
    if how == "removal":
        hosting.remove(tournament.host_id, tournament.pk, entry_of(bob).pk, now())
    else:
        ban(bob) if how == "ban" else erase_player(bob, now())
    assert standings(tournament) == [(None, 2)] * (how == "deletion") + [("Ann", 2)]
    check_by_recounting(tournament)
    entering.join(cat.pk, tournament.pk, now())
    assert seated_game(tournament).player_ids == {ann.pk, cat.pk}


def test_one_who_was_removed_stays_out_until_the_host_relents(ann):
    tournament = running(ann)
    where = tournament.host_id, tournament.pk, entry_of(ann).pk, now()
    hosting.remove(*where)
    entering.leave(ann.pk, tournament.pk, now())
    with refused("not-allowed", "removed"):
        entering.join(ann.pk, tournament.pk, now())
    hosting.readmit(*where)
    entering.join(ann.pk, tournament.pk, now())
    assert entry_of(ann).state == "active"


def test_without_its_host_it_runs_on_unless_it_had_not_started(ann, bob, cat):
    started = running(ann, bob, host=cat)
    waiting(host=cat)
    erase_player(cat, now())
    assert list(Tournament.objects.all()) == [started]
    assert len(pair(started)) == 1


def test_a_game_begun_as_a_guest_counts_for_the_accounts_better_place(ann, bob):
    member = account("Maple")
    go_online(member)
    tournament = running(member, bob)
    win(seated_game(tournament), member)
    entering.pause(member.pk, tournament.pk, now())
    entering.join(ann.pk, tournament.pk, now())
    game = seated_game(tournament)
    merge_guest(ann, member)
    win(game, member)
    assert standings(tournament) == [("Ann", 4), ("Bob", 0)]
    check_by_recounting(tournament)


def test_signing_in_afterwards_takes_no_place_out_of_the_final_standings(ann):
    member = account("Maple")
    tournament = running(ann, member)
    hosting.end(tournament.host_id, tournament.pk, now())
    merge_guest(ann, member)
    assert standings(tournament) == [("Ann", 0), (None, 0)]


def test_a_short_ban_is_no_bar_to_a_tournament_that_is_still_to_come(ann):
    tournament = waiting(ann, starts_at=now(86_400))
    ban(ann, until=now(60))
    lift_expired(now(61))
    entering.join(ann.pk, tournament.pk, now(62))
    assert standings(tournament) == [("Ann", 0)]
