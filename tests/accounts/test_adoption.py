"""Signing in through the site's own pages, with a guest's things in hand."""

import pytest
from django.utils import timezone

from games.models import Game, Offer, Player
from games.play.actions import finish, offers
from games.players.actions.merge import merge_guest
from games.sockets.messages import CloseCode
from lobby.challenges.actions import challenges, quick_match
from lobby.models import Challenge, ChatLine, Closure, Kind, Membership, Report
from lobby.models.terms import Terms
from lobby.safety import actions as safety
from tests.accounts.factories import account, sign_in, sign_up, won_online
from tests.factories import client_of, guest, online_game, play, same_device_game
from tests.games.play.tables import fresh, with_both_there
from tests.lobby.factories import go_online, now, online, outcome_of, room_of
from tests.sockets import db

pytestmark = pytest.mark.django_db


def history_of(client):
    return [entry.game.id for entry in client.get("/history/").context["page"].entries]


@pytest.fixture(params=["a new account", "an old account"])
def become_account(request, db):
    """Sign a client in, and return the Player that it is now."""

    def by_signing_up(client):
        sign_up(client)
        return Player.objects.get(user__username="my-login")

    def by_signing_in(client):
        player = account()
        sign_in(client, player)
        return player

    return by_signing_up if request.param == "a new account" else by_signing_in


async def test_the_seat_follows_a_sign_in_mid_game(connect, become_account):
    visitor, opponent = await db(guest), await db(account, "Amber Lynx")
    game = await db(online_game, visitor, opponent, played="e5 e1")
    socket = await connect(f"/ws/play/{game.id}/", visitor)
    await socket.next("welcome")

    player = await db(become_account, await db(client_of, visitor))
    assert await socket.close_code() == CloseCode.RECONNECT
    socket = await connect(f"/ws/play/{game.id}/", player)
    assert (await socket.next("welcome"))["seats"] == ["x"]

    assert (await db(play, game, "a9")).x == player
    game = await db(finish.resign, game.id, timezone.now(), opponent.pk)
    assert (game.moves, game.rated, game.x_rating_change) == ("e5 e1 a9", False, None)


def test_two_games_a_sign_in_and_a_rematch_make_three_games(become_account):
    visitor, opponent = guest(), guest("Amber Lynx")
    client = client_of(visitor)
    first, second = same_device_game(visitor, played="e5"), won_online(visitor, opponent)
    player = become_account(client)
    with_both_there(fresh(second))
    offers.make_offer(second.id, timezone.now(), player.pk, Offer.REMATCH)
    rematch = offers.accept_offer(second.id, timezone.now(), opponent.pk, Offer.REMATCH).rematch
    assert history_of(client) == [rematch.id, second.id, first.id]

    client.post("/accounts/logout/")
    assert history_of(client) == []
    sign_in(client, account("Next Pupil"))
    assert history_of(client) == []
    assert Game.objects.of(player.pk).count() == 3


def test_a_copy_of_the_guests_session_gives_no_way_into_the_account(become_account):
    visitor = guest()
    same_device_game(visitor)
    copy = client_of(visitor)
    become_account(client_of(visitor))
    assert history_of(copy) == []


def test_rooms_messages_and_reports_move():
    visitor, player, friend = guest(), account(), guest("Amber Lynx")
    own, shared = room_of(visitor, friend), room_of(player, visitor)
    ChatLine.objects.create(room=own, author=visitor, text="hello", sent_at=now())
    safety.report(visitor.pk, friend.pk, Report.Reason.NAME, "", now())
    safety.report(friend.pk, visitor.pk, Report.Reason.MESSAGES, "", now())
    sign_in(client_of(visitor), player)

    rooms = Membership.objects.exclude(player=friend).values_list("player", "room")
    assert sorted(rooms) == sorted([(player.pk, own.pk), (player.pk, shared.pk)])
    assert ChatLine.objects.get().author == player
    pairs = set(Report.objects.values_list("reporter", "reported"))
    assert pairs == {(player.pk, friend.pk), (friend.pk, player.pk)}


def test_challenges_move_except_those_between_the_two():
    visitor, player, friend = online("Quiet Otter"), account(), online("Amber Lynx")
    go_online(player)
    to_self = challenges.challenge_player(visitor.pk, player.pk, Terms(), now())
    received = challenges.challenge_player(friend.pk, visitor.pk, Terms(), now())
    link = challenges.invite(visitor.pk, Terms(), now())
    merge_guest(visitor, player)

    assert outcome_of(to_self) == Closure.CANCELLED
    assert challenges.accept(friend.pk, link.pk, now()).player_ids == {player.pk, friend.pk}
    assert Challenge.objects.get(pk=received.pk).opponent == player


def test_the_account_does_not_wait_in_the_queue_twice():
    visitor, player = online("Quiet Otter"), account()
    go_online(player)
    quick_match.seek(visitor.pk, Terms(clock="3+2"), now())
    quick_match.seek(player.pk, Terms(clock="10+5"), now())
    merge_guest(visitor, player)
    assert Challenge.objects.open(now()).get(kind=Kind.QUICK).terms.clock == "10+5"
