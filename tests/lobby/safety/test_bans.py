import json

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from games.models import Block, Ending, Game, Player, Rating
from games.play.actions.finish import resign
from games.players.actions.erase import erase_player
from games.players.actions.merge import merge_guest
from games.players.actions.naming import give_name
from games.players.actions.sanctions import ban, lift_ban
from lobby.challenges.actions import challenges, quick_match
from lobby.chat import actions as chat
from lobby.models import Challenge, Report
from lobby.models.terms import Terms
from lobby.presence.queries.roster import GAMES_SHOWN, Viewpoint, WhoIsOnline
from lobby.rooms.actions import rooms
from lobby.safety import actions as safety
from tests.accounts.factories import account
from tests.factories import client_of, guest, online_game, race
from tests.lobby.factories import now, online, room_of, state_of
from tests.sockets import db


def erase(player):
    erase_player(player, now())


@pytest.mark.parametrize("remove", [ban, erase])
@pytest.mark.parametrize("place", ["room", "room that he left", "game"])
async def test_the_abuse_leaves_an_open_page(connect, ann, bob, remove, place):
    room = await db(room_of, ann, bob)
    where = await db(online_game, ann, bob) if place == "game" else room
    await db(chat.say, bob.pk, where.pk, "abuse", now())
    await db(chat.say, ann.pk, where.pk, "stop", now())
    if place != "room":
        await db(rooms.leave_room, bob.pk, room.code)
    if place == "game":
        await db(resign, where.pk, now(), ann.pk)
    page = await connect(f"/ws/lobby/{where.pk}/" if place == "game" else "/ws/lobby/", ann)
    assert len((await page.next("state"))["lines"]) == 2
    await db(remove, bob)
    state = await page.next("state")
    assert "abuse" not in [line["text"] for line in state["lines"]]
    assert [member["name"] for member in state["rooms"][0]["members"]] == ["Ann"]


async def test_a_moderators_rename_reaches_the_lines_of_one_who_left(connect, ann, bob):
    room = await db(room_of, ann, bob)
    await db(chat.say, bob.pk, room.code, "hello", now())
    await db(rooms.leave_room, bob.pk, room.code)
    page = await connect("/ws/lobby/", ann)
    await page.next("state")
    await db(give_name, bob, "Polite")
    assert (await page.next("state"))["lines"][0]["author"]["name"] == "Polite"


def test_lifting_a_ban_shows_the_lines_again(ann, bob):
    chat.say(bob.pk, room_of(ann, bob).code, "misread", now())
    ban(bob)
    lift_ban(bob)
    assert [line.text for line in state_of(ann).lines] == ["misread"]


def test_a_ban_closes_every_challenge(ann, bob, cat):
    invitation = challenges.invite(bob.pk, Terms(), now())
    quick_match.seek(bob.pk, Terms(), now())
    challenges.challenge_player(bob.pk, ann.pk, Terms(), now())
    challenges.challenge_player(cat.pk, bob.pk, Terms(), now())
    ban(bob)
    assert list(Challenge.objects.values_list("outcome", flat=True)) == ["cancelled"] * 4
    assert "was cancelled" in client_of(ann).get(invitation.get_absolute_url()).text


@pytest.mark.parametrize(
    ("played", "ending"), [("e5", ("", Ending.ABORTED)), ("e5 e1", ("o", Ending.ABANDONMENT))]
)
def test_a_ban_settles_a_live_game_once(transactional_db, played, ending):
    game = online_game(account(), account("Amber Lynx"), rated=True, played=played)
    race(lambda: ban(game.x), lambda: ban(game.x))
    assert Game.objects.values_list("result", "reason").get() == ending
    assert all(rating.games == 1 for rating in Rating.objects.all())


def test_an_account_that_takes_over_a_banned_guest_leaves_its_rooms(ann):
    visitor, owner = guest(), account()
    room = room_of(ann, owner)
    ban(visitor)
    merge_guest(visitor, owner)
    assert room.member_ids() == [ann.pk]


def test_a_blocked_players_games_give_way_to_others(db):
    games = [online_game(online(f"X {n}"), online(f"O {n}")) for n in range(GAMES_SHOWN + 2)]
    blocked = frozenset({games[-1].x_id, games[-2].o_id})
    roster = json.loads(WhoIsOnline.read().encoded_for(0, Viewpoint(blocked=blocked)))
    assert {game["id"] for game in roster["games"]} == {game.pk for game in games[:-2]}


def page_of_a_report(ann, bob):
    safety.set_block(ann.pk, bob.pk, Block.Kind.BLOCK, now())
    made = safety.report(ann.pk, bob.pk, Report.Reason.NAME, "", now())
    return reverse("admin:lobby_report_change", args=[made.pk])


def test_a_reports_page_bans(admin_client, ann, bob):
    page = page_of_a_report(ann, bob)
    assert 'value="Ban Bob"' in admin_client.get(page).text
    assert "Players banned: 1." in admin_client.post(page, {"_ban": "Ban"}, follow=True).text
    assert (Player.objects.get(banned=True), Report.objects.get().handled) == (bob, True)
    assert "_ban" not in admin_client.get(page).text
    erase(bob)
    assert "_ban" not in admin_client.get(page).text


def test_the_button_needs_the_right_to_ban(client, ann, bob):
    clerk = User.objects.create(username="clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="change_report"))
    client.force_login(clerk)
    page = page_of_a_report(ann, bob)
    assert "_ban" not in client.get(page).text
    assert client.post(page, {"_ban": "Ban"}).status_code == 403
    assert not Player.objects.filter(banned=True).exists()
