"""Playing the twelve opponents, marking those that are beaten, and offering the next."""

import re
from uuid import uuid4

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.engine import Mark, Variant
from games.models import BestScore, Game, SoloRating
from games.models.creatures import CREATURES
from games.play.actions.delete import delete_game
from games.play.actions.start import start_rematch
from games.players.actions.merge import merge_guest
from games.results.queries.opponents import beaten_by, next_opponent
from games.results.queries.solo import even_opponent, solo_report
from games.results.queries.statistics import tallies_of
from tests.accounts.factories import account, finished_computer_game, wins_for
from tests.factories import client_of, computer_game, guest

pytestmark = pytest.mark.django_db
WIN, LONGER_WIN = wins_for("x")[:2]
KEYS = [creature.key for creature in CREATURES]


def marks(player):
    return [creature.key for creature in beaten_by(player)]


def having_beaten(*keys, player=None):
    player = player or guest()
    for key in keys:
        player.beaten_opponents.create(creature=key)
    return player


def upload(player, **fields):
    game = {"key": uuid4().hex, "variant": "standard", "moves": WIN.split(), "resigned": False}
    game |= {"assisted": False, "level": 4, "creature": "bear", "computer_side": "o"}
    return client_of(player).post("/play/upload/", game | fields, content_type="application/json")


@pytest.mark.parametrize("creature", CREATURES, ids=KEYS)
def test_none_is_locked_and_each_is_shown_as_the_computer(client, creature):
    form = {"mode": "computer", "level": creature.choice, "side": "x", "variant": "most-boards"}
    page = client.post("/play/", form, follow=True)
    game = Game.objects.get()
    assert (game.named_opponent, game.opponent_rating) == (creature, creature.rung.most_boards)
    assert re.search(rf"<title>.* against Computer.*\({creature.name}\)", page.text)
    assert game.recorded_name(Mark.O).startswith("Computer")


def test_one_between_the_levels_keeps_its_name_everywhere():
    player = guest()
    game = finished_computer_game(player, WIN, level="moth")
    address, client = game.get_absolute_url(), client_of(player)
    for path in "/history/", f"{address}review/", f"{address}export/", "/accounts/download/":
        assertContains(client.get(path), "Computer (Moth)")
    assertContains(Client().get(address), "against Computer (Moth)")
    assert start_rematch(game, game.finished_at, Mark.X).opponent == "moth"


def test_the_start_options_show_one_between_the_levels_only_once_it_is_chosen(client):
    def shown():
        return re.findall(r'"chip"><input[^>]*"level" value="(\w+)"', client.get("/").text)

    assert shown() == ["1", "2", "3", "4", "5", "match"]
    form = {"mode": "computer", "level": "crab", "side": "x", "variant": "standard"}
    client.post("/play/", form)
    assert shown() == ["1", "2", "3", "4", "crab", "5", "match"]
    assert client.post("/play/", form | {"level": "unicorn"}).status_code == 400


def test_wins_on_either_side_mark_an_opponent_once():
    player = guest()
    for _ in range(2):
        finished_computer_game(player, WIN, level="moth")
    finished_computer_game(player, wins_for("o")[0], level=3, side=Mark.O)
    assert marks(player) == ["moth", "owl"]
    assert solo_report(player)["beaten"] == ["moth", 3]


@pytest.mark.parametrize("terms", [{"assisted": True}, {"side": Mark.O}, {"level": "match"}])
def test_help_a_loss_or_match_me_marks_nobody(terms):
    player = guest()
    assert finished_computer_game(player, WIN, **terms).result == "x"
    assert marks(player) == []


def test_a_win_on_a_device_is_marked_unless_it_was_played_on():
    player = guest()
    assert upload(player, given_plies=4).json()["solo"]["beaten"] == []
    answer = upload(player).json()
    assert (answer["game"]["creature"], answer["solo"]["beaten"]) == ("bear", ["bear"])


@pytest.mark.parametrize(
    "fields", [{"creature": "unicorn"}, {"creature": "fox"}, {"level": 5}, {"matched_rating": 900}]
)
def test_an_upload_that_misnames_its_opponent_is_refused(fields):
    answer = upload(guest(), **fields).json()
    assert (answer["refused"], "`creature`" in answer["message"]) == ("bad-message", True)


def test_an_upload_cannot_change_a_games_opponent():
    player = guest()
    game = computer_game(player, level="bear")
    assert upload(player, id=game.pk, creature="crab").json()["game"]["id"] != game.pk
    assert marks(player) == ["crab"]


def test_a_win_between_the_levels_is_not_credited_to_the_level_below():
    player = guest()
    finished_computer_game(player, WIN, level="moth")
    best = finished_computer_game(player, LONGER_WIN, level=1)
    assert BestScore.objects.get().game == best
    wins = [(tally.level, tally.wins) for tally in tallies_of(player) if tally.games]
    assert wins == [(1, 1), ("moth", 1)]
    delete_game(player, best.pk)
    assert not BestScore.objects.exists()
    assert marks(player) == ["snail", "moth"]


def test_a_guests_marks_join_their_accounts():
    visitor, member = having_beaten("snail", "moth"), having_beaten("moth", "fox", player=account())
    merge_guest(visitor, member)
    assert (marks(visitor), marks(member)) == ([], ["snail", "moth", "fox"])


@pytest.mark.parametrize(
    ("beaten", "offered"),
    [([], "snail"), (["snail", "owl"], "frog"), (["bear", "dragon"], "snake"), (KEYS, None)],
)
def test_the_next_opponent(beaten, offered):
    creature = next_opponent(beaten_by(having_beaten(*beaten)))
    assert (creature and creature.key) == offered


def test_the_home_page_offers_the_next_to_a_returning_player_only():
    player = guest()
    client = client_of(player)
    assertNotContains(client.get("/"), "Next opponent")
    finished_computer_game(player, WIN, level=1)
    assertContains(client.get("/"), "<strong>Computer (Moth)</strong>")
    having_beaten(*KEYS[1:], player=player)
    assertContains(client.get("/"), "You have beaten all twelve.")


def test_the_page_marks_and_counts_them(client):
    assertNotContains(client.get("/opponents/"), "You have beaten")
    page = client_of(having_beaten("snail", "moth")).get("/opponents/")
    assertContains(page, "You have beaten 2 of 12.")
    assertContains(page, '<b class="beaten">', count=2)
    assert re.findall(r'"button primary" name="level" value="(\w+)"', page.text) == ["2"]


@pytest.mark.parametrize(
    ("beaten", "solo", "offered"),
    [
        ([], None, "bat"),
        (["snail", "crab"], None, "crab"),
        (["owl"], {"rating": 1700, "games": 3}, "scorpion"),
        (["dragon"], {"rating": 560, "games": 30}, "moth"),
    ],
)
def test_the_lobby_holds_an_opponent_at_the_players_strength(beaten, solo, offered):
    player = having_beaten(*beaten)
    if solo:
        SoloRating.objects.create(player=player, peak=0, **solo)
    creature = even_opponent(player, Variant.STANDARD)
    assert creature.key == offered
    assertContains(client_of(player).get("/lobby/"), str(creature.seat_name))
