"""What holds for every operation: the document, the errors, the limits and who is asking."""

from io import BytesIO
from itertools import product
from urllib.parse import quote

import pytest
from django.core.cache import cache
from django.db import OperationalError
from django.test import Client
from jsonschema import ValidationError
from openapi_spec_validator import OpenAPIV31SpecValidator

from cave.server.requests import WellFormedOnly
from games.base import limits
from games.base.limits import CLASSROOM
from games.models import Player
from games.play import api as play
from tests.api.schema import ROOT, ask, document, read, validate
from tests.factories import bot, client_of, guest
from tests.server import PROJECT

pytestmark = pytest.mark.django_db

RATES = "API_REQUESTS_A_MINUTE", "API_STREAMS_A_MINUTE", "ANALYSES_A_MINUTE"
ODD = [
    *("", " ", "0", "-1", "1.5", "1e9", "nan", "٣", "9" * 19, "9" * 5000, str(2**63), "\0", "e5\0"),
    *("null", "<b>", "%", "\u202e", "😀", "0000-00-00", "0001-01-01", "9999-12-31", "1\n"),
    *("0001-01-01T00:00:00+14:00_a", "9999-12-31T23:59:59-12:00_a", "0001-01-01T00:00:00Z_a"),
]


def test_the_document_is_valid_openapi_and_is_found_from_the_root(client):
    served = client.get(ROOT, follow=True).json()
    OpenAPIV31SpecValidator(served).validate()
    assert len(served["paths"]) == 8


def test_the_manual_has_every_operation_with_its_parameters():
    rows = (PROJECT / "docs/building/api.md").read_text().splitlines()
    for path, methods in document()["paths"].items():
        address = path.removeprefix(ROOT).format(
            game_id="<id>", tournament_id="<id>", player_id="<number>"
        )
        (row,) = (row for row in rows if row.startswith(f"| `{address}` |"))
        for parameter in methods["get"]["parameters"]:
            assert parameter["in"] == "path" or f"`{parameter['name']}`" in row


def test_every_operation_answers_as_the_document_says_and_only_to_its_visitor(paths, player):
    own = client_of(player)
    for path in paths:
        response = own.get(path, headers={"Origin": "https://other.example"})
        assert response.status_code == 200, path
        assert read(response, path), path
        assert "private" in response["Cache-Control"]
        assert "Cookie" in response["Vary"]
        assert not [name for name in response.headers if name.startswith("Access-Control")]
        assert own.head(path).status_code == 200


@pytest.mark.parametrize("fault", [{"moves": "e5"}, {"result": "won"}, {"owner": 1}])
def test_the_check_notices_an_answer_that_departs_from_the_document(client, ids, fault):
    game = ask(client, f"games/{ids['game_id']}/")
    with pytest.raises(ValidationError):
        validate(game | fault, {"$ref": "#/components/schemas/GameDetails"})


def test_a_bots_token_changes_no_answer_and_reading_makes_no_player(client, paths):
    token, players = bot("Second").token, Player.objects.count()
    for path in paths:
        plain = client.get(path)
        expected = plain.status_code, plain.getvalue()
        for sent in token, "rubbish":
            with_token = client.get(path, headers={"Authorization": f"Bearer {sent}"})
            assert (with_token.status_code, with_token.getvalue()) == expected
    assert Player.objects.count() == players


class TestErrors:
    @pytest.fixture(autouse=True)
    def _no_rate_hides_an_answer(self, settings):
        settings.LIMITS = dict.fromkeys(RATES, 10_000)

    def test_no_odd_parameter_is_the_sites_fault(self, ids, player):
        own = client_of(player)
        for template, methods in document()["paths"].items():
            for parameter, text in product(methods["get"]["parameters"], ODD):
                name, is_in_path = parameter["name"], parameter["in"] == "path"
                path = template.format(**ids | {name: quote(text, safe="") or "-"})
                response = own.get(path, {"moves": "e5"} | ({} if is_in_path else {name: text}))
                assert response.status_code in (200, 400, 404), (path, name, text)
                body = read(response, path)
                assert not (response.streaming and any("refused" in line for line in body))

    def test_each_bad_parameter_is_named(self, client):
        refusal = ask(client, "leaderboards/scores/", level=6, variant="chess")
        assert refusal["refused"] == "bad-options"
        assert "“variant”, “level”" in refusal["message"]

    @pytest.mark.parametrize(
        "path", ["nothing/", "games/nosuchgame/", "players/0/games/", "players/x/games/", "docs"]
    )
    def test_what_does_not_exist_is_not_found(self, client, path):
        response = client.get(ROOT + path, headers={"Accept": "text/html"})
        assert (response.status_code, read(response, ROOT + path)["refused"]) == (404, "not-found")
        assert int(response["Content-Length"]) == len(response.content)

    def test_a_missing_slash_is_added(self, client):
        assert client.get(f"{ROOT}openings?moves=e5").url == f"{ROOT}openings/?moves=e5"

    @pytest.mark.parametrize("method", ["POST", "DELETE", "OPTIONS"])
    def test_nothing_can_be_written(self, paths, method):
        client = Client(enforce_csrf_checks=True)
        for path in [*paths, ROOT, f"{ROOT}openapi.json"]:
            response = client.generic(method, path)
            assert (response.status_code, read(response, path)["refused"]) == (405, "read-only")
            assert set(response["Allow"].split(", ")) == {"GET", "HEAD"}

    def test_too_many_parameters_are_refused(self, client):
        assert ask(client, "leaderboards/scores/", a=[1] * 1001)["refused"] == "bad-message"

    @pytest.mark.parametrize("query", [b"moves=%00", b"moves=\xff"])
    def test_an_address_that_django_is_never_given_is_refused_alike(self, query):
        scope = {"method": "GET", "path": f"{ROOT}openings/", "query_string": query}
        _request, response = WellFormedOnly().create_request(scope, BytesIO())
        assert response.status_code == 400
        assert read(response, scope["path"])["refused"] == "bad-message"

    @pytest.mark.parametrize(("fault", "status"), [(KeyError, 500), (OperationalError, 503)])
    def test_so_is_a_fault_of_the_sites(self, monkeypatch, fault, status):
        def fail(game_id):
            raise fault("a secret")

        monkeypatch.setattr(play, "load_game", fail)
        response = Client(raise_request_exception=False).get(path := f"{ROOT}games/a/")
        assert (response.status_code, read(response, path)["refused"]) == (status, "try-again")
        assert "secret" not in response.text

    def test_a_message_is_in_the_visitors_language(self):
        refusal = ask(Client(headers={"Accept-Language": "de"}), "games/nosuchgame/")
        assert "Partie" in refusal["message"]

    def test_pages_keep_their_own_errors(self, client):
        assert client.get("/apis/")["Content-Type"].startswith("text/html")


class TestLimits:
    def test_every_operation_has_one(self, settings, paths, player):
        settings.LIMITS, own = dict.fromkeys(RATES, 1), client_of(player)
        for path in [*paths, f"{ROOT}openapi.json"]:
            cache.clear()
            first, second = own.get(path), own.get(path)
            assert (first.status_code, second.status_code) == (200, 429), path
            assert read(second, path)["refused"] == "limit"

    def test_retry_after_is_what_is_left_of_the_minute(self, settings, monkeypatch):
        settings.LIMITS, own, clock = dict.fromkeys(RATES, 1), client_of(guest()), [1e9]
        monkeypatch.setattr(limits.time, "time", lambda: clock[0])

        def wait_and_ask(seconds):
            clock[0] += seconds
            return own.get(f"{ROOT}puzzles/daily/").get("Retry-After")

        assert [wait_and_ask(seconds) for seconds in (0, 20.5, 39, 1)] == [None, "40", "1", None]

    def test_an_address_has_ten_shares_for_scripts_and_a_classrooms_in_all(self, settings, client):
        settings.LIMITS, path = dict.fromkeys(RATES, 1), f"{ROOT}puzzles/daily/"
        assert [client.get(path).status_code for _ in range(11)] == [200] * 10 + [429]
        statuses = [client_of(guest()).get(path).status_code for _ in range(CLASSROOM - 9)]
        assert statuses == [200] * (CLASSROOM - 10) + [429]
        assert Client(REMOTE_ADDR="192.0.2.1").get(path).status_code == 200
