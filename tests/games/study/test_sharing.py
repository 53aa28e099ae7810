import io

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from games.engine import Position, format_fen
from games.engine.records import read_records
from games.models import BestScore, Game, Mode, Player, Rating
from games.play.actions.finish import resign
from tests.factories import client_of, computer_game, guest, online_game, same_device_game
from tests.vectors import GAMES

pytestmark = pytest.mark.django_db

FEN = format_fen(Position().play("e5"))


def paste(client, text):
    return client.post(reverse("import-games"), {"text": text})


def export(client, game):
    return client.get(reverse("export-game", args=[game.id]))


def essence(game):
    names = [game.recorded_name(side) for side in (game.turn, game.turn.other)]
    return game.variant, game.start, game.moves, game.result, game.reason, names


def test_an_imported_game_is_kept_as_finished_and_counts_for_nothing(client):
    response = paste(client, f'[O "Computer, level 5"] {GAMES[0]["moves"]}')
    game = Game.objects.get(mode=Mode.IMPORTED, result="o", reason="line", level=None)
    assert response.url == reverse("review", args=[game.id])
    assert game.x == game.o == Player.objects.get()
    assert not (Rating.objects.exists())
    assert not (BestScore.objects.exists())


@pytest.mark.parametrize(
    ("text", "result", "reason"),
    [
        ("e5", "", "recorded"),
        ("e5 1-0", "x", "recorded"),
        ('[Termination "Time forfeit"] e5 1-0', "x", "time"),
        ('[Termination "line"] e5 1-0', "x", "recorded"),
        ('[Termination "resignation"] e5 *', "", "recorded"),
    ],
)
def test_a_termination_is_believed_only_if_it_fits(client, text, result, reason):
    paste(client, text)
    assert Game.objects.values_list("result", "reason").get() == (result, reason)


def test_a_file_of_several_games_reports_what_was_decided(client):
    file = SimpleUploadedFile("games.uttt", "e5 e1 *\nE5 D6 *".encode("utf-16"))
    response = client.post(reverse("import-games"), {"file": file})
    (message,) = get_messages(response.wsgi_request)
    assert str(message).startswith("Imported 2 games. Game 1: Read as board-cell")
    assert "Game 2: Read as grid" in str(message)
    assert (response.url, Game.objects.count()) == (reverse("history"), 2)


def test_one_bad_game_imports_nothing_and_keeps_the_text(client):
    response = paste(client, "e5 e1 * e5 </textarea>")
    assert response.status_code == 400
    assert "Game 2, move 2, &lt;/textarea&gt;" in response.text
    assert "e5 e1 * e5 &lt;/textarea&gt;</textarea>" in response.text
    assert not (Game.objects.exists())
    assert not (Player.objects.exists())


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("IMPORT_BYTES", "is 1 byte."),
        ("IMPORT_GAMES", "too many"),
        ("IMPORTS_A_MINUTE", "too fast"),
    ],
)
def test_the_limits_hold(settings, limit, message):
    settings.LIMITS = settings.LIMITS | {limit: 1}
    client = client_of(guest())
    paste(client, "")
    assert message in paste(client, "e5 * e5").text
    assert not Game.objects.exists()


def test_a_position_alone_opens_on_the_analysis_board(client):
    response = client.get(paste(client, FEN).url)
    assert response.context["page_data"]["start"] == FEN
    assert not Game.objects.exists()


def test_export_then_import_returns_the_same_game(client):
    resigned = online_game(guest('"Zoë" \\ ]'), time_control="5+3", played="e5 e1")
    aborted, from_position = online_game(), computer_game(played="e1 a9")
    Game.objects.filter(pk=from_position.pk).update(start=FEN)
    games = [
        same_device_game(variant=GAMES[1]["variant"], played=GAMES[1]["moves"]),
        *(resign(g.id, timezone.now(), g.x_id) for g in (resigned, aborted, from_position)),
    ]
    for game in games:
        text = export(client, game).text
        copy = Game.objects.get(pk=paste(client, text).url.split("/")[2])
        assert essence(copy) == essence(game)
        side = '[CaveSide "x"]\n' * (game.mode == Mode.COMPUTER)  # it faced the computer
        assert export(client, copy).text == text.replace("\n\n", f"\n{side}\n")


def test_tags_stay_text(client):
    page = client.get(paste(client, '[X "<script>x()</script>\\""] e5').url)
    assert "<script>x()" not in page.text
    assert "&lt;script&gt;x()&lt;/script&gt;&quot; against Player O" in page.text
    response = export(client, Game.objects.get())
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response["Content-Disposition"].endswith(f'"{Game.objects.get().id}.uttt"')


def test_the_history_export_holds_the_viewers_games_only(client, settings):
    settings.LIMITS = settings.LIMITS | {"EXPORTS_A_MINUTE": 1}
    me = guest()
    computer_game(me, played="e5"), same_device_game(me, played="a1"), computer_game(played="i9")
    mine = client_of(me)
    records = read_records(mine.get(reverse("export-history")).content)
    assert [str(*record.moves) for record in records] == ["e5", "a1"]
    assert mine.get(reverse("export-history")).status_code == 429
    assert client.get(reverse("export-history")).status_code == 404


def test_a_link_has_a_picture_of_the_board(client):
    game = same_device_game(played=GAMES[0]["moves"])
    address = reverse("game-picture", args=[game.id])
    assert f'{address}">' in client.get(reverse("review", args=[game.id])).text
    picture = Image.open(io.BytesIO(client.get(address).content))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    red, green, _ = picture.getpixel((128, 128))  # the middle of board a, which X has won
    assert red < 100 < green


def test_a_picture_that_renews_a_session_is_kept_out_of_shared_caches():
    game = same_device_game(played="e5")
    client = client_of(game.x)
    first, second = (client.get(reverse("game-picture", args=[game.id])) for _ in range(2))
    assert "sessionid" in first.cookies
    assert "public" not in first["Cache-Control"]
    assert not second.cookies
    assert "public" in second["Cache-Control"]
