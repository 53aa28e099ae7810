"""What people see of bots: their label, their own pages and the ladder."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from games.engine import Mark
from games.models import Block, Connection, Game, LadderRating, Mode
from games.play.actions.finish import resign
from games.results.queries.history import PAGE_SIZE
from lobby.challenges.actions.challenges import challenge_player
from lobby.models import Report
from lobby.models.terms import Terms
from lobby.safety.actions import report, set_block
from tests.accounts.factories import account, won_online
from tests.factories import bot, client_of, guest, ladder_game, online_game, refused
from tests.lobby.factories import go_online, now, state_of
from tests.lobby.tournaments.factories import running

pytestmark = pytest.mark.django_db

#: Facts for scripts, which have a flag beside them, and the admin's field for the name.
FOR_PROGRAMS = re.compile(r'<script.*?</script>|data-name="[^"]*"|name="name" value="[^"]*"', re.S)


def finished(x, o, **options):
    game = ladder_game(x, o, played="e5 e1", **options)
    return resign(game.pk, now(), game.x_id or game.o_id)


def labels_on(page):
    """For each time that the name appears, whether it is labelled."""
    assert page.status_code == 200
    return {
        bool(one) for one in re.findall(r"Deep Toe( \(bot\))?", FOR_PROGRAMS.sub("", page.text))
    }


def test_a_bot_is_labelled_wherever_its_name_appears(admin_client):
    own, person = bot(owner=account()), guest()
    games = won_online(person, own), finished(own, "fox"), finished(bot("Rival"), own)
    made = report(person.pk, own.pk, Report.Reason.NAME, "", now())
    online_game(person, own)
    public = ["/bots/", own.get_absolute_url(), f"{own.get_absolute_url()}?all=1"]
    public += [f"/play/{game.pk}/{page}" for game in games for page in ("", "review/")]
    admin = ["games/player/", f"games/player/{own.pk}/change/", "games/game/", "lobby/report/"]
    admin += [f"games/game/{games[0].pk}/change/", f"lobby/report/{made.pk}/change/"]
    walks = [
        (client_of(person), [*public, "/", "/games/ultimate-tic-tac-toe/", "/history/"]),
        (client_of(own.owner), public),
        (admin_client, [f"/admin/{path}" for path in admin]),
    ]
    for client, paths in walks:
        assert {path: labels_on(client.get(path)) for path in paths} == {p: {True} for p in paths}


def test_the_lobby_and_the_download_tell_that_it_is_a_bot():
    own, person = bot(), guest()
    go_online(own)
    online_game(own, guest())
    with refused("already-playing", r"Deep Toe \(bot\) is already"):
        challenge_player(person.pk, own.pk, Terms(), now())
    set_block(person.pk, own.pk, Block.Kind.BLOCK, now())
    assert state_of(person).blocks[0].player.bot
    report(person.pk, own.pk, Report.Reason.NAME, "", now())
    assert labels_on(client_of(person).get("/accounts/download/")) == {True}


def test_the_label_survives_export_and_import(client):
    record = client.get(f"/play/{finished('snail', bot()).pk}/export/").text
    assert '[O "Deep Toe"]' in record
    assert re.findall(r"\[.Type .*", record) == ['[OType "bot"]']
    importer = client_of(guest())
    importer.post("/import/", {"text": record})
    copy = Game.objects.get(mode=Mode.IMPORTED)
    assert str(copy) == "Computer, level 1 against Deep Toe (bot)"
    assert '[OType "bot"]' in importer.get(f"/play/{copy.pk}/export/").text
    Game.objects.update(own_side="")
    for path in f"/play/{copy.pk}/review/", reverse("import-sides"):
        assert labels_on(importer.get(path)) == {True}


@pytest.mark.parametrize("side", Mark)
def test_an_anchor_is_the_computer_to_a_spectator(client, side):
    own = bot()
    game = finished(*(("fox", own) if side is Mark.X else (own, "fox")))
    for path in own.get_absolute_url(), game.get_absolute_url(), f"/play/{game.pk}/review/":
        page = client.get(path).text
        assert "Computer, level 4 (Fox)" in page
        assert "Ladder" in page
        assert "Anonymous" not in page
    assert client.get(f"/play/{game.pk}/picture.png").status_code == 200
    assert client.post(f"/play/{game.pk}/review/progress/").json() == {"ahead": 0, "done": 0}


def test_a_game_against_a_bot_has_no_chat_but_leads_to_its_page():
    own, person = bot(), guest()
    page = client_of(person).get(online_game(person, own).get_absolute_url()).text
    assert not re.search("chat|friend|rated", FOR_PROGRAMS.sub("", page), re.IGNORECASE)
    assert f'href="{own.get_absolute_url()}"' in page


def test_its_page_lists_its_games_in_pages_to_anyone():
    own, client = bot(), client_of(guest())
    games = [finished(own, "snail") for _ in range(PAGE_SIZE + 1)]
    first = client.get(own.get_absolute_url())
    assert first.text.count("/review/") == PAGE_SIZE
    assert own.ladder_ratings.get().label in first.text
    assert "Add friend" not in first.text
    last = client.get(own.get_absolute_url(), {"before": str(first.context["page"].older)})
    assert re.findall(r"/play/(\w+)/review/", last.text) == [games[0].pk]


def test_its_page_offers_a_challenge_only_while_one_would_be_taken(client):
    own, blocker, pupil = bot(), guest(), guest()

    def offered(viewer=None):
        page = (client_of(viewer) if viewer else client).get(own.get_absolute_url())
        return re.findall(r'data-challenge data-variant="([^"]+)"', page.text)

    assert offered() == []
    go_online(own)
    ladder_game(own, "snail")
    assert offered() == offered(blocker) == ["standard"]
    Connection.objects.update(only_variant="most-boards")
    assert offered() == ["most-boards"]
    set_block(blocker.pk, own.pk, Block.Kind.BLOCK, now())
    running(pupil)
    assert offered(blocker) == offered(pupil) == []
    online_game(own, guest())
    assert offered() == []


def test_its_page_names_its_owner_unless_they_are_hidden(client):
    own = bot()
    assert own.owner.name in client.get(own.get_absolute_url()).text
    running(own.owner)
    page = client.get(own.get_absolute_url()).text
    assert own.owner.name not in page
    assert f'"{own.owner.get_absolute_url()}"' not in page


def test_each_ladder_has_its_anchors_and_says_when_it_has_no_bot(client):
    assert client.get("/bots/").text.count("No bot is on this ladder yet") == 2
    LadderRating.objects.create(
        player=bot(), variant="standard", rating=9000, deviation=50, played_at=timezone.now()
    )
    page = client.get("/bots/").text
    assert (page.count("No bot is on this ladder yet"), page.count("Computer, level 4 (Fox)")) == (
        1,
        2,
    )
    assert page.index("Deep Toe (bot)") < page.index("Computer, level 4 (Fox)")
    assert "Deep Toe" not in client.get("/leaderboards/").text
