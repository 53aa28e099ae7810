"""Starting a game with days per move: by link, with a friend who is away, or by an open offer."""

from functools import partial

import pytest

from games.base.refusals import RefusalError
from games.models import Block, Game
from lobby.challenges.actions import challenges, quick_match
from lobby.challenges.queries import offers_for, read_offers
from lobby.models.terms import Terms
from lobby.page.queries.state import Viewer, read_summaries
from lobby.safety import actions as safety
from tests.accounts.factories import won_online
from tests.factories import client_of, guest, online_game, race, refused
from tests.lobby.factories import friends, now, outcome_of, state_of

pytestmark = pytest.mark.django_db(transaction=True)

DAY = 24 * 3600
DAYS = Terms(clock="3d")


def offered_to(player):
    (summary,) = read_summaries([Viewer(player.pk, None)], now()).values()
    return [str(one.terms) for one in offers_for(player.pk, summary.viewpoint, read_offers(now()))]


def test_a_link_lasts_a_week_and_its_game_starts_with_the_inviter_away():
    inviter = guest("Inviter")
    invitation = challenges.invite(inviter.pk, DAYS, now())
    game = challenges.accept(guest().pk, invitation.pk, now(6 * DAY))
    assert (game.pace, game.waits_until) == ("days", None)


def test_only_a_friend_can_be_challenged_while_away_and_only_for_days(ann):
    friend, stranger = guest("Friend"), guest("Stranger")
    friends(ann, friend)
    for opponent, terms in (stranger, DAYS), (friend, Terms()):
        with refused("unavailable", "no longer online"):
            challenges.challenge_player(ann.pk, opponent.pk, terms, now())
    challenge = challenges.challenge_player(ann.pk, friend.pk, DAYS, now())
    assert b"data-waiting" in client_of(friend).get("/privacy/").content
    assert b"data-waiting" not in client_of(ann).get("/privacy/").content
    ann.connections.all().delete()
    assert challenges.accept(friend.pk, challenge.pk, now(6 * DAY)).player_ids == {
        ann.pk,
        friend.pk,
    }


def test_neither_pace_gets_in_the_way_of_the_other(ann, bob, cat):
    seek = quick_match.seek(ann.pk, Terms(), now())
    left = quick_match.seek(ann.pk, DAYS, now())
    challenges.accept(bob.pk, challenges.challenge_player(ann.pk, bob.pk, DAYS, now()).pk, now())
    assert (outcome_of(seek), state_of(ann).live_games) == ("", [])
    online_game(ann, bob)
    assert (outcome_of(seek), outcome_of(left)) == ("superseded", "")
    challenges.accept(ann.pk, challenges.challenge_player(cat.pk, ann.pk, DAYS, now()).pk, now())
    assert Game.objects.of(ann.pk).count() == 3


def test_an_offer_waits_for_whoever_comes_next(ann):
    gone = guest("Gone")
    left = quick_match.seek(gone.pk, Terms(clock="3d", side="x"), now())
    assert (offered_to(ann), offered_to(gone)) == (["3 days per move · you play O"], [])
    quick_match.seek(ann.pk, Terms(clock="1d"), now())
    assert outcome_of(left) == ""
    quick_match.seek(ann.pk, DAYS, now(DAY))
    assert (Game.objects.get().x, Game.objects.get().o) == (gone, ann)
    assert offered_to(ann) == []


def test_of_two_who_take_an_offer_at_once_one_is_told_that_it_has_gone(ann, bob):
    left = quick_match.seek(guest().pk, DAYS, now())
    results = race(*(partial(challenges.accept, one.pk, left.pk, now()) for one in (ann, bob)))
    (refusal,) = (result for result in results if isinstance(result, RefusalError))
    assert (str(refusal), Game.objects.count()) == ("Someone has already taken that game.", 1)


def test_two_who_leave_offers_at_once_meet(ann, bob):
    race(*(partial(quick_match.seek, one.pk, DAYS, now()) for one in (ann, bob)))
    assert Game.objects.get().player_ids == {ann.pk, bob.pk}


def test_an_offer_lapses_after_a_week(ann, bob):
    left = quick_match.seek(ann.pk, DAYS, now())
    challenges.expire(now(7 * DAY - 60))
    assert outcome_of(left) == ""
    with refused("closed", "expired"):
        challenges.accept(bob.pk, left.pk, now(7 * DAY))
    challenges.expire(now(7 * DAY))
    assert outcome_of(left) == "expired"


def test_an_offer_is_not_for_its_maker_or_across_a_block_and_a_live_seek_is_no_offer(ann, bob, cat):
    left, seek = quick_match.seek(ann.pk, DAYS, now()), quick_match.seek(cat.pk, Terms(), now())
    safety.set_block(bob.pk, ann.pk, Block.Kind.BLOCK, now())
    assert offered_to(bob) == []
    for taker, taken, code in (
        (ann, left, "not-allowed"),
        (bob, left, "unavailable"),
        (bob, seek, "not-found"),
    ):
        with refused(code):
            challenges.accept(taker.pk, taken.pk, now())
    quick_match.seek(bob.pk, DAYS, now())
    assert (outcome_of(left), Game.objects.count()) == ("", 0)


def test_a_player_at_the_limit_is_told_before_anyone_is_invited(ann, settings):
    settings.LIMITS = {"DAYS_GAMES": 1}
    online_game(ann, time_control="1d")
    for ask in challenges.invite, quick_match.seek:
        with refused("limit", "You have 1 game with days per move"):
            ask(ann.pk, DAYS, now())


def test_a_challenge_shows_each_side_their_lasting_score(ann, bob, cat):
    for winner, loser in (ann, bob), (bob, ann), (ann, bob), (cat, ann):
        won_online(winner, loser)
    challenges.challenge_player(ann.pk, bob.pk, Terms(), now())
    scores = [str(state_of(player).challenges[0].score) for player in (ann, bob)]
    assert scores == ["You lead 2–1", "You trail 1–2"]


def test_any_number_of_offers_take_one_query_and_one_for_their_makers_circles(
    django_assert_num_queries,
):
    for days in "1d", "3d", "7d":
        quick_match.seek(guest().pk, Terms(clock=days), now())
    with django_assert_num_queries(2):
        assert len(read_offers(now())) == 3
