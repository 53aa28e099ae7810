"""A player's name, their download, deleting it all, and forgetting idle guests."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from accounts.jobs import delete_idle_visitors
from games.engine import Mark
from games.models import BestScore, Block, Ending, Game, Player, Rating
from games.play.actions.finish import resign
from games.players.actions.erase import clear_idle_guests, erase_player
from games.players.actions.merge import merge_guest
from games.players.actions.players import set_block
from games.players.actions.sanctions import ban
from games.sockets.messages import CloseCode
from lobby.challenges.actions import challenges
from lobby.models import ChatLine, Report
from lobby.models.terms import Terms
from lobby.safety import actions as safety
from tests.accounts.factories import account, finished_computer_game, wins_for, won_online
from tests.factories import after, client_of, guest, online_game, race, same_device_game
from tests.lobby.factories import now, room_of
from tests.sockets import db

pytestmark = pytest.mark.django_db


def delete(player, typed=None):
    return client_of(player).post("/accounts/delete/", {"name": typed or player.name})


def test_a_player_picks_a_name_and_markup_in_it_stays_text():
    page = client_of(account()).post("/accounts/", {"name": "<b>Zoë</b>"}, follow=True)
    assertContains(page, "You are now &lt;b&gt;Zoë&lt;/b&gt;.")
    assert b"<b>" not in page.content


@pytest.mark.parametrize(
    ("name", "problem"),
    [("AMBER LYNX", "already has that name"), ("x", "2 to 20"), ("Anonymous", "reserved")],
)
def test_a_bad_name_says_why(name, problem):
    player, _ = account(), account("Amber Lynx")
    page = client_of(player).post("/accounts/", {"name": name})
    assert problem in page.context["form"].errors["name"][0]
    assertContains(page, f'value="{name}"')
    assert Player.objects.get(pk=player.pk).name == "Cobalt Fox"


def test_a_stranger_has_nothing_to_change_download_or_delete(client):
    account()
    assert client.get("/accounts/download/").status_code == 404
    assertContains(client.post("/accounts/", {"name": "Amber Lynx"}), "Once you have played")
    path = "/accounts/delete/"
    assertRedirects(client.post(path, {"name": "Cobalt Fox"}), f"/accounts/login/?next={path}")
    assert Player.objects.get().name == "Cobalt Fox"


def test_the_download_holds_all_of_ones_own_data_and_nobody_elses():
    player, other = account(username="my-login"), account("Amber Lynx", "their-login")
    rated = won_online(player, other, rated=True)
    solo = finished_computer_game(player, wins_for("x")[0])
    private = same_device_game(other)
    room = room_of(player, other)
    for author, text in (player, 'my "words" ✓'), (other, "their words"):
        ChatLine.objects.create(room=room, author=author, text=text, sent_at=now())
    challenges.invite(player.pk, Terms(), now())
    safety.report(player.pk, other.pk, Report.Reason.PLAY, "my note", now())
    safety.report(other.pk, player.pk, Report.Reason.PLAY, "their note", now())
    set_block(player, other.pk, Block.Kind.MUTE)

    response = client_of(player).get(f"/accounts/download/?player={other.pk}")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert (data["account"]["username"], data["player"]["name"]) == ("my-login", "Cobalt Fox")
    assert [(g["id"], g["moves"]) for g in data["games"]] == [
        (g.id, g.moves) for g in (rated, solo)
    ]
    assert (data["rating"]["games"], data["best_scores"][0]["game"]) == (1, solo.id)
    assert data["blocks"] == [{"name": "Amber Lynx", "kind": "mute"}]
    assert [line["text"] for line in data["messages"]] == ['my "words" ✓']
    assert (data["rooms"][0]["room"], data["challenges"][0]["kind"]) == (room.code, "invite")
    assert [report["note"] for report in data["reports_made"]] == ["my note"]
    for secret in "their", private.id, player.user.password:
        assert secret not in response.text


def test_downloads_are_limited(settings):
    settings.LIMITS = {**settings.LIMITS, "EXPORTS_A_MINUTE": 1}
    client = client_of(guest())
    assert [client.get("/accounts/download/").status_code for _ in range(2)] == [200, 429]


def test_deleting_needs_the_name():
    assertContains(delete(account(), "yes"), "nothing was deleted")
    assert User.objects.exists()


def test_deleting_removes_all_but_the_opponents_games():
    player, opponent, former = account(), account("Amber Lynx"), guest()
    shared = won_online(player, opponent, rated=True)
    won_online(player, former)
    merge_guest(former, player)
    same_device_game(player)
    finished_computer_game(player, wins_for("x")[0])
    ChatLine.objects.create(game=shared, author=player, text="gg", sent_at=now())
    phone = client_of(player)

    assertRedirects(delete(player, "cobalt fox"), "/")
    assert (Player.objects.get(), User.objects.get()) == (opponent, opponent.user)
    assert Rating.objects.get().player == opponent
    assert not BestScore.objects.exists()
    assert not ChatLine.objects.exists()
    assert Game.objects.get().name_of(Mark.X) == "Anonymous"
    assertContains(client_of(opponent).get("/history/"), "Anonymous")
    assert client_of(opponent).get("/profile/").context["records"][0].losses == 1
    assert phone.get("/accounts/download/").status_code == 404

    delete(opponent)
    assert not Game.objects.exists()


@pytest.mark.parametrize("seconds", [1, 1000], ids=["in time", "flag fallen"])
def test_deleting_resigns_a_live_game(seconds):
    player, opponent = account(), account("Amber Lynx")
    game = online_game(player, opponent, rated=True, time_control="3+2", played="e5 e1")
    erase_player(player, after(game, seconds))
    game.refresh_from_db()
    assert (game.result, game.reason, game.x) == ("o", Ending.RESIGNATION, None)
    assert game.o_rating_change > 0


def test_deleting_as_the_opponent_resigns_ends_the_game_once(transactional_db):
    opponent, player = account("Amber Lynx"), account()
    game = online_game(player, opponent, rated=True, played="e5 e1")
    race(lambda: erase_player(player, now()), lambda: resign(game.id, now(), opponent.pk))
    game.refresh_from_db()
    rating = Rating.objects.get()
    assert (rating.games, round(rating.rating)) == (1, 1500 + game.o_rating_change)
    assert game.x is None


def test_a_guest_can_delete_too_which_aborts_a_game_not_yet_begun():
    game = online_game()
    delete(game.x)
    game.refresh_from_db()
    assert (game.result, game.reason, game.x) == ("", Ending.ABORTED, None)


async def test_deleting_ends_the_sockets_and_tells_the_opponent(connect):
    game = await db(online_game, await db(account), played="e5 e1")
    mine, theirs = [await connect(f"/ws/play/{game.id}/", seat) for seat in (game.x, game.o)]
    await mine.next("welcome")
    await theirs.next("welcome")
    await db(delete, game.x)
    assert await mine.close_code() == CloseCode.RECONNECT
    await theirs.next("snapshot", lambda snapshot: snapshot["result"] == "o")


def test_deleting_a_user_in_the_admin_does_the_same(admin_client):
    player = account()
    game = online_game(player, played="e5 e1")
    same_device_game(player)
    fields = {"action": "delete_selected", "_selected_action": player.user_id, "post": "yes"}
    assertContains(admin_client.post("/admin/auth/user/", fields, follow=True), "deleted 1 user")
    assert list(Game.objects.values_list("pk", "result")) == [(game.id, "o")]


def test_only_idle_guests_with_nothing_saved_are_cleared():
    idle, recent, as_o, roomer, blocker, blocked, banned = (guest(f"Guest {n}") for n in range(7))
    online_game(account(), as_o)
    account("Amber Lynx")
    room_of(roomer)
    set_block(blocker, blocked.pk, Block.Kind.BLOCK)
    ban(banned)
    Player.objects.update(last_visit=now() - timedelta(days=31))
    Player.objects.filter(pk=recent.pk).update(last_visit=now() - timedelta(days=29))
    before = set(Player.objects.all())
    clear_idle_guests(timezone.now())
    assert before - set(Player.objects.all()) == {idle}


async def test_the_sweep_clears_guests_and_expired_sessions(transactional_db):
    long_ago = now() - timedelta(days=400)
    await db(client_of, await db(Player.objects.create, name="Gone", last_visit=long_ago))
    await Session.objects.aupdate(expire_date=long_ago)
    await delete_idle_visitors()
    assert (await Player.objects.acount(), await Session.objects.acount()) == (0, 0)
