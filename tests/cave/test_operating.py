"""The dashboard, timed sanctions, the log, and how players reach the operator."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.utils import timezone

from games.models import Game, Player
from games.players.actions import sanctions
from games.players.actions.merge import merge_guest
from lobby.chat import actions as chat
from lobby.models import Report
from lobby.safety import actions as safety
from tests.accounts.factories import account
from tests.factories import client_of, computer_game, guest, online_game, refused
from tests.lobby.factories import now, room_of

pytestmark = pytest.mark.django_db


def act(admin_client, action, player, **terms):
    fields = {"action": action, "_selected_action": player.pk, **terms}
    return admin_client.post("/admin/games/player/", fields, follow=True)


def test_the_dashboard_counts_each_player_once_a_day(admin_client):
    old, new = guest("Old"), guest("New")
    week_ago = timezone.now() - timedelta(days=7)
    Player.objects.filter(pk=old.pk).update(created_at=week_ago, last_visit=week_ago)
    for player in old, old, new:
        client_of(player).get("/")
    computer_game(old), computer_game(new), online_game(old, new)
    safety.report(old.pk, new.pk, Report.Reason.NAME, "", now())
    page = admin_client.get("/admin/")
    rows = page.context["rows"]
    # The third is the administrator's own.
    assert (rows[0]["players"], rows[0]["returning"], rows[0]["games"]) == (3, 1, [2, 0, 1, 0])
    assert (rows[7]["players"], rows[7]["returning"]) == (1, 0)
    assert "1 open report<" in page.text
    assert "socialaccount" not in page.text
    assert "emailaddress" not in page.text


def test_a_timed_ban_says_why_and_until_when_and_then_ends(admin_client):
    player = guest()
    act(admin_client, "ban_players", player, hours="24", why="<i>Stalling</i> 100%")
    until = Player.objects.get(pk=player.pk).banned_until
    assert timedelta(hours=23) < until - now() <= timedelta(days=1)
    page = client_of(player).post("/tournaments/")
    assert page.status_code == 403
    assert "within 24 hours. Their reason: “&lt;i&gt;Stalling&lt;/i&gt; 100%”" in page.text
    assert page.cookies["ban"]["max-age"] <= 86_400
    sanctions.lift_expired(until - timedelta(seconds=1))
    assert client_of(player).post("/tournaments/").status_code == 403
    sanctions.lift_expired(until)
    assert client_of(player).post("/tournaments/").status_code == 302


@pytest.mark.parametrize(
    ("left", "said"),
    [
        (timedelta(seconds=-5), "1 minute"),
        (timedelta(minutes=59, seconds=30), "60 minutes"),
        (timedelta(minutes=61), "2 hours"),
        (timedelta(hours=47, minutes=30), "48 hours"),
        (timedelta(hours=49), "3 days"),
    ],
)
def test_the_end_of_a_ban_needs_no_time_zone_and_is_never_later_than_it_says(left, said):
    player = Player(banned_until=timezone.now() + left)
    assert str(player.ban_refusal()).endswith(f"That ends within {said}.")


def test_the_admin_says_in_words_who_is_banned_or_muted(admin_client):
    player = guest()
    assert "Banned for" not in admin_client.get("/admin/games/player/").text
    sanctions.ban(player)
    sanctions.mute(player, until=timezone.now() + timedelta(hours=2, seconds=50))
    assert "Banned for good. Muted for 2\xa0hours" in admin_client.get("/admin/games/player/").text


def test_the_admin_lists_the_latest_game_first_and_names_the_computer(admin_client):
    online_game(guest("Old"), guest("Older"))
    Game.objects.update(created_at=now(-60))
    computer_game(guest("New"))
    page = admin_client.get("/admin/games/game/").text
    assert page.index("New against Computer") < page.index("Old against Older")


def test_a_mute_stops_only_chat_and_follows_a_guest_who_signs_in(admin_client):
    player, member = guest(), account()
    room = room_of(player)
    act(admin_client, "mute_players", player, hours="1", why="Spam")
    merge_guest(player, member)
    game = online_game(member)
    for where in room.code, game.pk:
        with refused("muted", "That ends within 60 minutes. Their reason: “Spam”"):
            chat.say(member.pk, where, "Oops", now())
    sanctions.lift_expired(now(3600))
    chat.say(member.pk, room.code, "Sorry", now())


def test_a_short_ban_of_a_guest_does_not_shorten_their_accounts():
    player, member = guest(), account()
    sanctions.ban(member, "Cheating")
    sanctions.ban(player, "Rude", now(60))
    merge_guest(player, member)
    sanctions.lift_expired(now(120))
    assert Player.objects.get(pk=member.pk).ban_reason == "Cheating"


def test_terms_that_cannot_be_read_ban_nobody(admin_client):
    ann, bob = guest("Ann"), guest("Bob")
    report = safety.report(ann.pk, bob.pk, Report.Reason.NAME, "", now())
    page = f"/admin/lobby/report/{report.pk}/change/"
    answer = admin_client.post(page, {"_ban": "", "why": "x" * 201}, follow=True)
    assert "Nobody was banned" in answer.text
    assert f'value="{"x" * 201}"' in answer.text
    assert not Report.objects.get().handled
    admin_client.post(page, {"_mute": "", "hours": "168"})
    assert (Player.objects.get(muted=True), Report.objects.get().handled) == (bob, True)


@pytest.mark.parametrize(
    ("fields", "ban_reason", "mute_reason"),
    [
        ({"_save": "", "why": "Rude"}, "Rude", None),  # Enter presses Save
        ({"_continue": "", "hours": "24"}, "", None),
        ({"_save": "", "mute-why": "Loud"}, None, "Loud"),
        ({"_save": "", "why": "Rude", "mute-why": "Loud"}, "Rude", "Loud"),
        ({"_mute": "", "why": "Rude"}, None, "Rude"),
        ({"_save": "", "handled": "on", "why": "", "hours": ""}, None, None),
    ],
)
def test_what_is_typed_on_a_reports_page_is_done(admin_client, fields, ban_reason, mute_reason):
    ann, bob = guest("Ann"), guest("Bob")
    report = Report.objects.create(reporter=ann, reported=bob, created_at=now())
    admin_client.post(f"/admin/lobby/report/{report.pk}/change/", fields)
    bob.refresh_from_db()
    assert (bob.ban_reason if bob.banned else None) == ban_reason
    assert (bob.mute_reason if bob.muted else None) == mute_reason
    assert Report.objects.get().handled


def test_what_moderators_do_is_logged_and_the_log_cannot_be_edited(admin_client):
    player = guest()
    for action in "ban_players", "lift_bans", "mute_players", "lift_mutes":
        act(admin_client, action, player, hours="168", why="Rude")
    page = admin_client.get("/admin/admin/logentry/").text
    for line in "Banned for 7 days. Rude", "Lifted the ban.", "Muted for 7", "Lifted the mute.":
        assert line in page
    assert "delete_selected" not in page
    entry = f"/admin/admin/logentry/{LogEntry.objects.first().pk}"
    for path in "change", "delete":
        assert admin_client.post(f"{entry}/{path}/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("through", ["user", "player", "their own settings"])
def test_a_deleted_moderators_log_stays_under_their_name(admin_client, client, through):
    moderator = User.objects.create(username="mod", is_staff=True, is_superuser=True)
    client.force_login(moderator)
    act(client, "ban_players", guest(), why="Rude")
    player = Player.objects.get(user=moderator)
    if through == "user":
        page = f"/admin/auth/user/{moderator.pk}/delete/"
        assert "Log entry" not in admin_client.get(page).text
        admin_client.post(page, {"post": "yes"})
    elif through == "player":
        admin_client.post(f"/admin/games/player/{player.pk}/delete/", {"post": "yes"})
    else:
        client.post("/accounts/delete/", {"name": player.name})
    assert not User.objects.filter(username="mod").exists()
    stand_in = LogEntry.objects.get(change_message="Banned for good. Rude").user
    assert (stand_in.username, stand_in.is_active) == (f"mod (deleted {moderator.pk})", False)
    admin_client.post(f"/admin/auth/user/{stand_in.pk}/delete/", {"post": "yes"})
    assert stand_in.username in admin_client.get("/admin/admin/logentry/").text
    assert User.objects.filter(pk=stand_in.pk).exists()


@pytest.mark.parametrize("path", ["/conduct/", "/privacy/"])
def test_the_contact_is_shown_if_there_is_one(client, settings, path):
    assert "To reach" not in client.get(path).text
    settings.CONTACT = "help@example.org"
    assert 'href="mailto:help@example.org"' in client.get(path).text
