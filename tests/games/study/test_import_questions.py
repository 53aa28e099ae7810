"""What import asks, and what it does with the answers."""

import re
from datetime import UTC, date, datetime

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.ai.ugi.parsing import parse_position
from games.engine import Position, Variant, format_fen
from games.models import Game
from tests.factories import client_of, guest
from tests.games.engine.test_positions import UNCLEAR

pytestmark = pytest.mark.django_db

TWO_WAYS = "1. e5 e1 besser wäre 2. a9 i5"
AFTER_E5 = format_fen(Position().play("e5"))


def send(client, text="", file=None, **answers):
    files = {"file": SimpleUploadedFile("games.uttt", file)} if file else {}
    return client.post(reverse("import-games"), {"text": text, **files, **answers})


def answer(client, page, **answers):
    fields = {name.replace("_", "-"): value for name, value in answers.items()}
    return client.post(reverse("import-games"), {"kept": page.context["kept"], **fields})


def stored(field="moves"):
    return list(Game.objects.order_by("created_at").values_list(field, flat=True))


def told(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


@pytest.mark.parametrize(("reading", "moves"), [(1, "e5 e1 a9 i5"), (2, "e5 e1")])
def test_each_reading_is_shown_on_a_board_and_the_file_is_not_sent_again(client, reading, moves):
    page = send(client, file=TWO_WAYS.encode("cp1252"))
    assert (page.status_code, page.text.count('class="diagram"'), stored()) == (200, 2, [])
    for _ in range(2):
        assert answer(client, page, reading_1=reading).url.endswith("/review/")
    assert stored() == [moves]


@pytest.mark.parametrize("reading", ["", "0", "3", "x", "²", "1" * 5000])
def test_an_answer_that_is_none_is_asked_for_again(client, reading):
    page = answer(client, send(client, TWO_WAYS), reading_1=reading)
    assert (page.context["text"], len(page.context["questions"]), stored()) == (TWO_WAYS, 1, [])


def test_long_readings_are_written_from_where_they_part_and_results_in_words(client):
    start = "1. e5 e1 2. a9 i5 3. e3 c7 4. g5 e2 5. b1 a1"
    page = send(client, f"{start} besser 6. a2 b2")
    written = re.findall(r'translate="no">(….*?)<', page.text.replace("\xa0", " "))
    assert written == ["… 4. g5 e2 5. b1 a1 6. a2 b2", "… 4. g5 e2 5. b1 a1"]
    page = send(client, "1. e5 e1\nand then X resigned.")
    assert re.findall("<strong>(.*?)<", page.text) == ["No result", "O won"]


def test_of_many_games_the_one_in_doubt_is_shown(client):
    page = send(client, "".join(f"Game {n}\ne5\ne1\n" for n in range(1, 6)) + "besser a9 i5")
    assert "Game 5: on line 16, a9 i5 may be" in page.text
    shown = [
        (count, [moves for _, moves, _ in games])
        for count, games in page.context["questions"][0].readings
    ]
    assert shown == [(5, ["e5 e1 a9 i5"]), (5, ["e5 e1"])]


def test_the_review_asks_for_a_side_by_its_players_name(client):
    page = client.get(send(client, '[X "Jo"] [O "<Al>"] e5 e1').url)
    assert "X&nbsp;·&nbsp;<bdi>Jo</bdi></button>" in page.text
    assert "O&nbsp;·&nbsp;<bdi>&lt;Al&gt;</bdi></button>" in page.text


def test_many_unclear_games_are_asked_about_a_page_at_a_time(client):
    page = send(client, file=f'[Date "01/02/2026"]\n{TWO_WAYS}\n'.encode() * 22)
    assert "Questions left after these: 2" in page.text
    assert len(page.context["questions"]) == 20
    page = answer(client, page, first="month", **{f"reading-{n}": 2 for n in range(1, 21)})
    assert [one.name for one in page.context["questions"]] == ["reading-21", "reading-22"]
    hidden = dict(re.findall(r'type="hidden" name="(first|reading-\d+)" value="(\w+)"', page.text))
    answer(client, page, reading_21=1, reading_22=2, **hidden)
    assert stored() == ["e5 e1"] * 20 + ["e5 e1 a9 i5", "e5 e1"]
    assert set(stored("created_at__month")) == {1}


def test_an_answer_past_the_rate_can_be_sent_again_and_a_damaged_one_is_refused(settings):
    settings.LIMITS = settings.LIMITS | {"IMPORTS_A_MINUTE": 1}
    client = client_of(guest())
    page = send(client, file=TWO_WAYS.encode())
    refused = answer(client, page, reading_1=2)
    assert refused.status_code == 429
    settings.LIMITS = settings.LIMITS | {"IMPORTS_A_MINUTE": 10}
    client.post(reverse("import-games"), refused.context["answers"])
    assert stored() == ["e5 e1"]
    assert "Paste or choose it again" in send(client, kept=page.context["kept"][:-2]).text


def test_a_move_that_may_be_a_slip_is_named_above_what_could_be_kept(client):
    page = send(client, "Jo: e5\nAl: e1\nJo: a9\nAl: b5 haha")
    assert page.status_code == 400
    assert "b5: O had to play in board i" in page.text
    assert "Left out as a remark, on line 4: b5" in told(answer(client, page, reading_1=1))


def test_a_paste_and_a_file_are_both_read(client):
    assert "In the paste: Game 1, move 2" in send(client, "e5 c3", b"a1").text
    assert "In the file: Game 1, move 2" in send(client, "a1", b"e5 c3").text
    send(client, "a1 * b2 *", b"b2 * c3 *")
    assert stored() == ["a1", "b2", "c3"]


def test_a_file_takes_the_place_of_a_paste_that_was_refused_and_that_is_said(client):
    refused = send(client, "e5 c3").context["refused"]
    assert "was left out" in told(send(client, "e5 c3", b"a1", refused=refused))
    send(client, "e5 e1", b"b2", refused=refused)
    assert stored() == ["a1", "e5 e1", "b2"]


@pytest.mark.parametrize(
    "written",
    [
        *("2025.12.24", "2025-12-24", "2025/12/24", "20251224", "2025-12-24T18:30:00"),
        *("24.12.2025", "24. 12. 2025", "24.12.25", "24/12/2025", "12/24/2025", "12/24/25"),
        *("24 December 2025", "Dec 24, 2025", "24-Dec-25", "Mi., 24. Dezember 2025"),
        *("24 de diciembre de 2025", "٢٤/١٢/٢٠٢٥", "۲۰۲۵/۱۲/۲۴", "２０２５年１２月２４日"),
    ],
)
def test_a_date_is_read_as_people_write_it(client, written):
    send(client, f'[Date "{written}"] e5')
    assert stored("created_at") == [datetime(2025, 12, 24, 12, tzinfo=UTC)]


@pytest.mark.parametrize(("first", "day"), [("day", date(2025, 2, 1)), ("month", date(2025, 1, 2))])
def test_a_date_with_two_readings_is_asked_about_with_the_rest(client, first, day):
    page = send(client, f'[Date "01/02/2025"] {TWO_WAYS}')
    assert "Feb. 1, 2025" in page.text
    assert answer(client, page, reading_1=2).status_code == 200
    answer(client, page, reading_1=2, first=first)
    assert [moment.date() for moment in stored("created_at")] == [day]
    export = client.get(reverse("export-history")).text
    assert send(client_of(guest()), export).status_code == 302


def test_other_dates_in_the_file_settle_the_order_and_one_that_is_none_is_said(client):
    send(client, '[Date "01/02/2025"] e5 * [Date "01/25/2025"] a1 *')
    assert [moment.day for moment in stored("created_at")] == [2, 25]
    assert "“last Tuesday” is not a date" in told(send(client, '[Date "last Tuesday"] b2'))
    assert "not a date" not in told(send(client_of(guest()), '[Date "????.??.??"] c3'))


@pytest.mark.parametrize(
    "text", ["9/9/9/9/4X4/9/9/9/9 O 5", f"O;....@....;{AFTER_E5[:-4]}", AFTER_E5.upper()]
)
def test_a_position_is_the_same_wherever_it_is_typed(client, text):
    assert client.get(send(client, text).url).context["page_data"]["start"] == AFTER_E5
    assert client.get(reverse("analysis"), {"fen": text}).context["page_data"]["start"] == AFTER_E5
    assert client.post(reverse("analysis-position"), {"fen": text}).json() == {"fen": AFTER_E5}
    assert format_fen(parse_position(["fen", *text.split()], Variant.STANDARD)) == AFTER_E5


def test_an_unclear_position_is_asked_about_wherever_it_is_typed(client):
    typed = client.post(reverse("analysis-position"), {"fen": UNCLEAR}).json()
    fens = client.get(reverse("analysis"), typed).context["fens"]
    page = client.get(answer(client, send(client, UNCLEAR), reading_1=2).url)
    assert (len(fens), page.context["page_data"]["start"]) == (3, fens[1])
    with pytest.raises(ValueError, match="more than one way"):
        parse_position(["fen", *UNCLEAR.split()], Variant.STANDARD)


def test_the_command_names_the_cause_and_takes_a_choice(tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text("1. e5 e1 besser a9")
    with pytest.raises(CommandError, match=r"a9 may be part.*\n.*\n  --reading 2: 1. e5 e1 \*"):
        call_command("review", file)
    call_command("review", file, "--reading", "2")
    assert "Moves: 1. e5 e1\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("x", "o", "side"),
    [
        ("Someone", "Computer, level 3", "x"),
        ("Computer (Moth)", "Someone", "o"),
        ("Computer, Match me", "Someone", "o"),
        ("Someone", "quiet otter", "o"),
        ("Someone", "Someone else", ""),
        ("Computer, level 1", "Computer, level 2", ""),
    ],
)
def test_the_players_side_is_told_by_the_names_or_stays_unknown(x, o, side):
    send(client_of(guest("Quiet Otter")), f'[X "{x}"] [O "{o}"] e5 e1')
    assert stored("own_side") == [side]


@pytest.mark.parametrize(("exporters", "side"), [("x", ""), ("o", "o"), ("both", "both")])
def test_the_side_in_an_opponents_export_is_not_taken_for_the_players(exporters, side):
    record = f'[X "Someone"] [O "Quiet Otter"] [CaveSide "{exporters}"] e5 e1'
    send(client_of(guest("Quiet Otter")), record)
    assert stored("own_side") == [side]


def test_the_sides_of_many_games_are_asked_by_name_and_then_all_at_once():
    client, address = client_of(guest()), reverse("import-sides")
    pairs = [("Jo", "Al"), ("Bo", "Jo"), ("Al", "Bo"), ("Jo", "Cy")]
    imported = send(client, "".join(f'[X "{x}"] [O "{o}"] e5 *' for x, o in pairs))
    assert f'href="{address}"' in client.get(imported.url).text
    assert client.get(address).context["names"][0] == ("Jo", "Jo", 3)
    client_of(guest()).post(address, {"side": "both"})
    assert client.post(address, {"side": "z"}).status_code == 400
    for _ in range(2):
        assert client.post(address, {"name": "Jo"}).url == address
    assert client.post(address, {"side": "neither"}).url == reverse("history")
    assert stored("own_side") == ["x", "o", "neither", "x"]
    assert client.get(address).url == reverse("history")
