"""The admin writes through the site's own actions."""

import pytest
from django.contrib.auth.models import Permission, User
from pytest_django.asserts import assertContains

from games.models import Game, Player
from games.play.jobs import show_new_names
from games.players.actions.merge import merge_guest
from tests.accounts.factories import account, won_online
from tests.factories import computer_game, guest, online_game
from tests.lobby.factories import go_online, room_of
from tests.sockets import db

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/games/player/"


@pytest.fixture
def admin_client(client, admin_user):
    """With a fixed name, since a generated one could be one that a test gives to an account."""
    Player.objects.create(name="Boss", user=admin_user)
    client.force_login(admin_user)
    return client


def rename(client, player, name):
    return client.post(f"{PLAYERS}{player.pk}/change/", {"name": name})


def delete_selected(client, path, *rows):
    chosen = [row.pk for row in rows]
    return client.post(path, {"action": "delete_selected", "_selected_action": chosen, "post": "y"})


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_a_player_settles_their_game_and_takes_their_user(admin_client, in_bulk):
    player, former = account(username="doomed"), guest()
    merge_guest(former, player)
    game = online_game(player, account("Amber Lynx"), rated=True, played="e5 e1")
    computer_game(player)
    assertContains(admin_client.get(f"{PLAYERS}{player.pk}/delete/"), "User: doomed")
    if in_bulk:
        delete_selected(admin_client, PLAYERS, player, former)
    else:
        admin_client.post(f"{PLAYERS}{player.pk}/delete/", {"post": "yes"})
    assert list(Game.objects.values_list("pk", "x", "result")) == [(game.pk, None, "o")]
    assert not User.objects.filter(username="doomed").exists()


@pytest.mark.parametrize("term", ["Élodie", "élo", "ÉLODIE", "otter élo", '"DIE OT"'])
def test_a_search_finds_any_part_of_a_name_in_any_case_and_no_merged_guest(admin_client, term):
    player, former = account("Élodie Otter"), guest("Élodie Otter")
    merge_guest(former, player)
    assert list(admin_client.get(PLAYERS, {"q": term}).context["cl"].result_list) == [player]


def test_both_players_of_a_live_game_can_be_deleted_at_once(admin_client):
    game = online_game(played="e5 e1")
    assert delete_selected(admin_client, PLAYERS, game.x, game.o).status_code == 302
    assert not Game.objects.exists()


def test_deleting_an_accounts_player_needs_the_right_to_delete_users(client):
    clerk = User.objects.create(username="clerk", is_staff=True)
    clerk.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    client.force_login(clerk)
    assert delete_selected(client, PLAYERS, account()).status_code == 403
    assert delete_selected(client, PLAYERS, guest()).status_code == 302


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("amber lynx", "An account already has"),
        ("\u0410mber Lynx", "looks too much like"),
        ("Sam", "A room-mate or another player here already has"),
        ("Moderator", "reserved"),
        ("x" * 21, "2 to 20"),
        ("", "required"),
    ],
)
def test_a_bad_name_is_a_form_error(admin_client, name, problem):
    player, _ = account(), account("Amber Lynx")
    room_of(player, guest("Sam"))
    assertContains(rename(admin_client, player, name), problem)
    assert Player.objects.get(pk=player.pk).name == "Cobalt Fox"


@pytest.mark.parametrize("kind", ["live", "finished", "computer"])
async def test_an_open_game_shows_the_new_name_with_no_move(connect, admin_client, kind):
    x, o = await db(guest, "Rude"), await db(guest)
    start = {"live": online_game, "finished": won_online}.get(kind)
    game = await (db(start, x, o) if start else db(computer_game, x))
    watcher = await connect(f"/ws/play/{game.pk}/")
    await watcher.next("welcome")
    await db(rename, admin_client, x, " Polite\u200e")
    if kind != "live":
        await show_new_names()
    assert (await watcher.next("snapshot"))["x"]["name"] == "Polite"


async def test_a_new_name_is_sent_once_and_changes_no_finished_game(connect, admin_client):
    x = await db(guest, "Rude")
    game = await db(won_online, x, await db(guest))
    watcher = await connect(f"/ws/play/{game.pk}/")
    await watcher.next("welcome")
    for name in "Polite", "Kind":
        await db(rename, admin_client, x, name)
        await show_new_names()
        await show_new_names()
        snapshot = await watcher.next("snapshot")
        assert (snapshot["x"]["name"], snapshot["version"]) == (name, game.version)


def test_no_game_can_be_deleted(admin_client):
    game = online_game()
    delete_selected(admin_client, "/admin/games/game/", game)
    page = f"/admin/games/game/{game.pk}/delete/"
    assert admin_client.post(page, {"post": "yes"}).status_code == 403
    assert Game.objects.exists()


def test_a_new_password_ends_the_users_sockets(admin_client):
    player = account()
    go_online(player)
    fields = {"password1": "a new secret", "password2": "a new secret", "usable_password": "true"}
    admin_client.post(f"/admin/auth/user/{player.user_id}/password/", fields)
    assert player.connections.get().revoked
