"""An owner answers for their bots, and a bot has none of a person's life."""

from datetime import timedelta

import pytest

from cave.templatetags.dashboard import activity
from games.models import Connection, Game, OwnExercise, Player
from games.play.actions.finish import resign
from games.players.actions.erase import clear_idle_guests, erase_player
from games.players.actions.sanctions import ban, lift_ban, lift_expired
from games.training.practice.actions import keep_exercises
from lobby.bots.actions import delete_bot
from lobby.friends.actions import befriend
from lobby.friends.links import friend_link
from lobby.models import Report
from lobby.rooms.actions import hosts
from lobby.safety.actions import report
from tests.accounts.factories import won_online
from tests.factories import bot, client_of, guest, ladder_game, online_game, refused
from tests.lobby.factories import go_online, now, room_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def family():
    """An owner and two bots, all connected."""
    first = bot()
    members = first.owner, first, bot("Second Toe", first.owner)
    for member in members:
        go_online(member)
    return members


def banned():
    return set(Player.objects.filter(banned=True))


def results_of(*games):
    return [Game.objects.get(pk=game.pk).result for game in games]


@pytest.mark.parametrize("named", [0, 1])
def test_a_ban_takes_the_owner_and_every_bot_until_it_ends(family, named):
    owner, first, second = family
    games = [ladder_game(first, "snail"), ladder_game(second, bot("Rival"))]
    games += [online_game(one, guest(), played="e5 e1") for one in (owner, first)]
    ban(family[named], "Rude", now(60))
    assert banned() == set(family)
    assert results_of(*games) == ["o"] * 4
    assert not Connection.objects.filter(revoked=False).exists()
    lift_expired(now(61))
    assert banned() == set()


@pytest.mark.parametrize("named", [0, 2])
def test_lifting_any_ones_ban_lifts_them_all(family, named):
    ban(family[1])
    lift_ban(family[named])
    assert banned() == set()


def test_deleting_an_owner_takes_the_bots_and_leaves_opponents_their_games(family):
    owner, first, second = family
    ladder_game(first, "snail")
    kept = online_game(first, guest(), played="e5 e1"), ladder_game(second, bot("Rival"))
    online_game(owner, second, played="e5 e1")
    erase_player(owner, now())
    assert not Player.objects.filter(name__endswith="Toe").exists()
    assert set(Game.objects.all()) == set(kept)
    assert results_of(*kept) == ["o", "o"]
    assert str(Game.objects.get(pk=kept[1].pk)) == "Anonymous (bot) against Rival (bot)"


@pytest.mark.parametrize("leaves", ["bot", "person"])
def test_an_empty_seat_still_says_whether_a_bot_had_it(family, leaves, client):
    seats = {"bot": family[1], "person": guest("Ann")}
    game = online_game(*seats.values(), played="e5 e1")
    erase_player(seats[leaves], now())
    names = {"bot": "Anonymous (bot) against Ann", "person": "Deep Toe (bot) against Anonymous"}
    page = client.get(game.get_absolute_url())
    assert names[leaves] in page.text
    assert ("About this bot" in page.text) == (leaves == "person")


def test_deleting_a_bot_escapes_neither_a_report_nor_a_ban(family, admin_client):
    owner, first, second = family
    made = report(guest().pk, first.pk, Report.Reason.NAME, "", now())
    delete_bot(owner.pk, first.pk, now())
    assert list(owner.bots.all()) == [second]
    address = f"/admin/lobby/report/{made.pk}/change/"
    page = admin_client.get(address).text
    assert "Deep Toe (bot)" in page
    assert "owned it, and answers for it" in page
    admin_client.post(address, {"_ban": "1"})
    delete_bot(owner.pk, second.pk, now())
    assert banned() == {owner}


def test_the_admin_says_whom_a_ban_of_a_bot_takes(family, admin_client):
    owner, first, _second = family
    made = report(guest().pk, first.pk, Report.Reason.PLAY, "", now())
    address = f"/admin/lobby/report/{made.pk}/change/"
    assert "Ban Deep Toe (bot) and its owner" in admin_client.get(address).text
    told = f"this includes: {owner.name}, Second Toe (bot)."
    assert told in admin_client.post(address, {"_ban": "1"}, follow=True).text
    assert banned() == set(family)
    lifting = {"action": "lift_bans", "_selected_action": first.pk}
    assert told in admin_client.post("/admin/games/player/", lifting, follow=True).text
    assert banned() == set()


def test_the_admin_mutes_no_bot_and_leaves_its_report_open(family, admin_client):
    owner, first, _second = family
    reports = [report(guest().pk, one.pk, Report.Reason.NAME, "", now()) for one in (owner, first)]
    asked = {"action": "mute_reported", "_selected_action": [one.pk for one in reports]}
    page = admin_client.post("/admin/lobby/report/", asked, follow=True)
    assert "Players muted: 1." in page.text
    assert "Bots cannot chat, so these were not muted: Deep Toe (bot)." in page.text
    assert list(Report.objects.filter(handled=False)) == reports[1:]
    asked = {"action": "mute_players", "_selected_action": first.pk}
    assert "Players muted" not in admin_client.post("/admin/games/player/", asked, follow=True).text
    assert list(Player.objects.filter(muted=True)) == [owner]


def test_the_admin_lists_the_bots_that_a_deletion_takes(family, admin_client):
    owner = family[0]
    for path in f"auth/user/{owner.user_id}", f"games/player/{owner.pk}":
        assert "Second Toe (bot)" in admin_client.get(f"/admin/{path}/delete/").text
    chosen = [one.pk for one in family]
    deleting = {"action": "delete_selected", "_selected_action": chosen, "post": "yes"}
    admin_client.post("/admin/games/player/", deleting)
    assert not Player.objects.filter(pk__in=chosen).exists()


def test_the_download_has_each_bot_with_its_ratings_and_games():
    own = bot()
    game = resign(ladder_game(own, "snail").pk, now(), own.pk)
    (held,) = client_of(own.owner).get("/accounts/download/").json()["bots"]
    assert (held["name"], held["has_token"], len(held["ladder_ratings"])) == ("Deep Toe", True, 1)
    (played,) = held["games"]
    assert (played["id"], played["x"]["bot"], played["o"]["bot"]) == (game.pk, True, False)


def test_an_idle_bot_is_no_idle_guest():
    own = bot()
    clear_idle_guests(now() + timedelta(days=400))
    assert Player.objects.filter(pk=own.pk).exists()


def test_the_dashboard_counts_only_what_people_do():
    own = bot()
    ladder_game(own, "snail")
    online_game(own.owner, own)
    today = activity()["rows"][0]
    assert (today["players"], sum(today["games"])) == (1, 1)


def test_a_review_gives_a_bot_no_exercises():
    person = guest()
    game = won_online(person, bot())
    keep_exercises(game, [OwnExercise(game=game, ply=ply) for ply in (0, 1)], now())
    assert [one.player for one in OwnExercise.objects.all()] == [person]


def test_nobody_can_bring_a_bot_into_a_friendship_or_a_room():
    own, host = bot(), guest()
    with refused("unavailable"):
        befriend(host.pk, own.pk, now())
    assert client_of(host).post(friend_link(own.pk)).status_code == 404
    code = room_of(host).code
    with refused("not-found"):
        hosts.hand_over(host.pk, code, own.pk)
    with refused("not-found"):
        hosts.rename_member(host.pk, code, own.pk, "Pupil")
    hosts.readmit(host.pk, code, own.pk)
    assert not own.memberships.exists()
