"""A whole history, exported and imported again."""

from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.messages import get_messages
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.engine import Position, format_fen
from games.engine.records import read_records
from games.models import Game, Player
from games.study.records.actions import import_games
from tests.factories import client_of, guest, online_game, play, race, same_device_game

pytestmark = pytest.mark.django_db

NOW = datetime(2025, 3, 9, 8, 30, tzinfo=UTC)
OPENINGS = ["i9", "a1", "e5", "e5", "c3", "g7"]


def history(player):
    games = Game.objects.of(player.pk).order_by("created_at", "pk")
    return [(game.moves, game.created_at.replace(microsecond=0)) for game in games]


def paste(player, text):
    """What the player is told."""
    response = client_of(player).post(reverse("import-games"), {"text": text})
    assert response.status_code == 302
    return " ".join(map(str, get_messages(response.wsgi_request)))


def export(player, **query):
    return client_of(player).get(reverse("export-history"), query)


def released_export(openings):
    return "\n".join(f'[X "Otter"]\n[Date "2025.03.01"]\n\n1. {move} *\n' for move in openings)


@pytest.fixture
def owner():
    """Two of their games share each second, and two of those their moves too."""
    player = guest()
    for number, move in enumerate(OPENINGS):
        game = same_device_game(player, played=move)
        Game.objects.filter(pk=game.pk).update(created_at=NOW + timedelta(seconds=number / 2))
    return player


def test_order_and_dates_are_kept_from_one_history_to_the_next(owner):
    import_games(owner, NOW, read_records('[Date "last Tuesday"] b2 *\nd4'))
    second, third = guest(), guest()
    paste(second, export(owner).text)
    paste(third, export(second).text)
    assert history(third) == history(second) == history(owner)


def test_games_with_only_a_date_keep_the_files_order():
    player = guest()
    paste(player, released_export(OPENINGS[:3]) + "b2 *\n" + released_export(OPENINGS[3:]))
    noon = datetime(2025, 3, 1, 12, tzinfo=UTC)
    assert history(player) == [(move, noon) for move in [*OPENINGS[:3], "b2", *OPENINGS[3:]]]


@pytest.mark.parametrize("day", ["2025.03.09", "2999.01.01", "2025.02.30", "25/25/2025", "????"])
def test_a_date_that_cannot_be_used_gives_the_time_of_the_import(day):
    (game,) = import_games(guest(), NOW, read_records(f'[Date "{day}"] e5'))
    assert (game.created_at, game.tags["Date"]) == (NOW, day)


def test_a_second_import_adds_only_what_is_new(owner):
    player = guest()
    for text in export(owner).text, released_export(OPENINGS), "b2 * b2 * d4":
        paste(player, text)
        count = len(history(player))
        assert "Imported" not in paste(player, text)
        told = paste(player, f'{text}\n[X "{count}"] h8')
        assert told.startswith("Imported 1 game. Skipped ")
    assert len(history(player)) == 6 + 6 + 3 + 3
    assert paste(player, export(player).text).startswith("Skipped 18 games that are already")


def test_ones_own_games_are_known_after_more_moves_and_a_new_name():
    game = online_game(played="e5 e1")
    text = export(game.x).text
    play(game, "a9")
    Player.objects.filter(pk=game.o_id).update(name="Renamed")
    response = client_of(game.x).post(reverse("import-games"), {"text": text})
    assert (response.url, Game.objects.count()) == (reverse("review", args=[game.id]), 1)
    assert paste(game.x, text.replace(" e1 ", " e2 ")).startswith("Imported 1 game.")


def test_ones_own_games_are_known_in_an_export_that_has_only_dates(owner):
    text = released_export(OPENINGS).replace("03.01", "03.09")
    assert paste(owner, text).startswith("Skipped 6 games")


def test_the_same_moves_between_other_players_or_on_another_day_are_another_game():
    player = guest()
    for tag in 'X "Otter"', 'X "Lynx"', 'Date "2025.03.01"', 'Date "2025.03.02"':
        assert paste(player, f"[{tag}] e5").startswith("Imported 1 game.")


@pytest.mark.django_db(transaction=True)
def test_simultaneous_imports_make_no_doubles():
    player, records = guest(), read_records(released_export(OPENINGS))
    kept = race(*[lambda: import_games(player, timezone.now(), records)] * 3)
    assert (sorted(map(len, kept)), Game.objects.count()) == ([0, 0, 6], 6)


@pytest.mark.django_db(transaction=True)
def test_no_game_is_replayed_and_no_row_is_made_inside_the_transaction(monkeypatch):
    records, player, in_transaction = read_records("e5 e1"), guest(), set()
    tags = Game._meta.get_field("tags")
    prepare = tags.get_db_prep_save

    def watched(*arguments, **options):
        in_transaction.add(connection.in_atomic_block)
        return prepare(*arguments, **options)

    monkeypatch.delattr(Position, "play")
    monkeypatch.setattr(tags, "get_db_prep_save", watched)
    import_games(player, NOW, records)
    assert in_transaction == {False}


def test_whatever_tags_a_game_was_stored_with_its_export_imports():
    player, other = guest(), guest()
    (game,) = import_games(player, NOW, read_records("e5"))
    tags = {f"T{number}": '"\\' * 127 for number in range(38)}
    game.tags = tags | {"Position": "third", "Start": format_fen(Position().play("a1"))}
    game.save()
    paste(other, export(player).text)
    assert history(other) == history(player)
