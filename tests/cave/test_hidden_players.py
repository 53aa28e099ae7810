"""A stranger tries every address and socket request, and never learns a hidden pupil's name.

The routes and requests are read from the site. A new one is walked as it is, and one with a new
parameter or field fails here until `ids_for` or `fields_for` has values for it.
"""

import json
import re
from collections import defaultdict
from itertools import product
from types import SimpleNamespace
from typing import get_args

import msgspec
import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from cave import routing
from games.base.limits import Limit, Rate
from games.models import Block, Game, Mode, Player
from games.play.actions import start
from games.play.actions.finish import resign
from games.players.actions.merge import merge_guest
from games.players.actions.naming import lock_and_rename
from games.players.actions.players import show_achievements, show_games
from lobby.challenges.actions import challenges, quick_match
from lobby.chat.actions import say
from lobby.friends.actions import befriend
from lobby.friends.links import friend_link
from lobby.models import HostLink, Report
from lobby.models.terms import Terms
from lobby.page.consumers import LobbyConsumer
from lobby.rooms.actions import hosts
from lobby.safety import actions as safety
from lobby.tournaments.actions import entering, hosting
from tests.accounts.factories import account, finished_computer_game, rated_account, won_online
from tests.factories import bot, client_of, guest, ladder_game, online_game, play
from tests.lobby.classes.factories import class_of, class_tournament
from tests.lobby.factories import go_online, now, room_of
from tests.lobby.tournaments.factories import pair, running, settings_of, waiting, win
from tests.sockets import PATIENCE, db
from tests.vectors import SHORTEST_WIN

NAME = "Zebedee"
NOBODY = 987_654
STRANGERS = {
    "guest": guest,
    "signed in": account,
    "signed out": lambda name: None,
    "another class's teacher": lambda name: class_of("Own", teacher=account(name)).host,
}


@pytest.fixture(autouse=True)
def _no_rate_hides_an_answer(settings):
    rates = (name for name, limit in Limit.declared.items() if isinstance(limit, Rate))
    settings.LIMITS = dict.fromkeys(rates, 10_000)


@pytest.fixture
def _static_files(settings, tmp_path):
    """The service worker's route reads them."""
    settings.STATIC_ROOT = tmp_path
    call_command("collectstatic", link=True, interactive=False, verbosity=0)


def set_the_scene(stranger):
    """A pupil who has done all that leaves a trace, and whom the stranger has pestered."""
    pupil, classmate, teacher = rated_account(NAME, 1700), account("Classmate"), guest("Teacher")
    merge_guest(former := guest(NAME), pupil)
    for player in pupil, classmate:
        go_online(player)
        show_games(player, is_shown=True)
        show_achievements(player, is_shown=True)
    public = running(pupil, classmate, public=True, host=stranger)
    win(*pair(public), pupil)
    won_online(pupil, classmate)
    own_bot = bot(owner=pupil)
    resign(ladder_game(own_bot, "snail").pk, now(), own_bot.pk)
    strangers_bot = bot("Other Toe", stranger if stranger and stranger.user else None)
    won_online(pupil, strangers_bot)
    finished_computer_game(pupil, SHORTEST_WIN)
    for mode, tags in (Mode.SAME_DEVICE, {"X": NAME}), (Mode.IMPORTED, {"O": NAME, "Event": NAME}):
        own = play(start.start_same_device_game(pupil, now(), variant="standard"), "e5 e1")
        resign(own.pk, now(), pupil.pk)
        Game.objects.filter(pk=own.pk).update(mode=mode, tags=tags)
    invitation = challenges.invite(pupil.pk, Terms(), now())
    offers = [invitation, quick_match.seek(pupil.pk, Terms(clock="7d"), now())]
    if stranger:
        go_online(stranger)
        for clock in "1d", "3d":
            offers.append(
                challenges.challenge_player(stranger.pk, pupil.pk, Terms(clock=clock), now())
            )
            if clock == "1d":
                challenges.decline(pupil.pk, offers[-1].pk, now())
        befriend(stranger.pk, pupil.pk, now())
        safety.set_block(stranger.pk, pupil.pk, Block.Kind.MUTE, now())
        safety.report(stranger.pk, pupil.pk, Report.Reason.NAME, "", now())
    removing = waiting(pupil, public=True, host=stranger)
    hosting.remove(removing.host_id, removing.pk, removing.entries.get().pk, now())
    online_game(pupil, classmate, time_control="3d", played="e5")
    Game.objects.filter(pk=online_game(pupil, classmate).pk).update(tags={"X": f"{NAME} B"})
    return SimpleNamespace(
        pupil=pupil,
        others=[classmate, teacher],
        players=[pupil.pk, former.pk, classmate.pk, own_bot.pk, strangers_bot.pk],
        games=list(Game.objects.values_list("pk", flat=True)),
        challenges=[one.pk for one in offers],
        tournaments=[public.pk, removing.pk],
        entries=list(pupil.entries.values_list("pk", flat=True)),
        room=room_of(stranger or teacher).code,
        own_links=list(HostLink.objects.filter(host=stranger).values_list("pk", flat=True)),
    )


def in_a_hidden_room(scene):
    classmate, teacher = scene.others
    hosts.set_room(teacher.pk, room_of(teacher, scene.pupil, classmate).code, now(), closed=True)


def in_a_private_tournament(scene):
    """The classmate stays in sight, with a public list of games."""
    running(scene.pupil, host=scene.others[1])


def with_a_card(scene):
    """Another of that name. The stranger has their class's code, and every link but the card."""
    in_a_hidden_room(scene)
    room = class_of(NAME, "Classmate")
    pupil, classmate = room.pupils
    tournament = class_tournament(room, pupil, classmate)
    win(*pair(tournament), pupil)
    finished_computer_game(pupil, SHORTEST_WIN)
    online_game(pupil, classmate, time_control="3d", played="e5")
    say(pupil.pk, room.code, "Oops", now())
    offers = [
        challenges.invite(pupil.pk, Terms(), now()),
        quick_match.seek(pupil.pk, Terms(clock="7d"), now()),
    ]
    scene.pupil, scene.players, scene.room = pupil, [pupil.pk, room.host_id], room.code
    scene.games = list(Game.objects.of(pupil.pk).values_list("pk", flat=True))
    scene.challenges, scene.tournaments = [one.pk for one in offers], [tournament.pk]
    scene.entries = [pupil.entries.get().pk]
    return room


def ids_for(scene):
    """For each parameter of an address, all but the class's own code and links."""
    return {
        **dict.fromkeys(["player_id", "opponent_id", "object_id"], scene.players),
        **dict.fromkeys(["tournament_id", "id"], scene.tournaments),
        **dict.fromkeys(["slug", "theme", "name", "url"], (scene.games[0], scene.pupil.pk)),
        **dict.fromkeys(["page", "content_type_id"], (1,)),
        "game_id": scene.games,
        "challenge_id": scene.challenges,
        "entry_id": scene.entries,
        "token": [friend_link(one).split("/")[2] for one in scene.players],
        "secret": ["no-such-link", *scene.own_links],
        "typed": [scene.room],
        "code": [scene.room],
        "language": ["de"],
        "app_label": ["games"],
    }


def fields_for(scene):
    """For each field that a socket's request must have."""
    return {
        "player": scene.players,
        "challenge": scene.challenges,
        "chat": [*scene.games, scene.room],
        "kind": ["mute", "block", None, "draw", "takeback", "rematch"],
        "terms": [{}, {"clock": "7d"}],
        "text": ["", NAME[:3]],
        **dict.fromkeys(["room", "code"], (scene.room,)),
        **dict.fromkeys(["name", "x", "o"], ("Someone",)),
        "reason": ["name"],
        "source": ["anyone"],
        "move": ["e1"],
        "ply": [1],
        "hidden": [True],
    }


def paths_of(patterns, ids, prefix=""):
    """Each (pattern, route, path), with every choice of its parameters."""
    for pattern in patterns:
        regex = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from paths_of(pattern.url_patterns, ids, regex)
            continue
        ((route, names),) = normalize(regex)
        for values in product(*(ids[name] for name in names)):
            yield pattern, f"/{route}", f"/{route}" % dict(zip(names, values, strict=True))


def requests_of(consumer, fields):
    kinds = get_args(consumer.requests.type) or [consumer.requests.type]
    for kind in kinds:
        names = [field.name for field in msgspec.structs.fields(kind) if field.required]
        made = [
            {"type": kind.__struct_config__.tag, **dict(zip(names, values, strict=True))}
            for values in product(*(fields[name] for name in names))
        ]
        valid = [request for request in made if is_readable(request, kind)]
        assert valid, kind
        yield from valid


def is_readable(request, kind):
    try:
        return bool(msgspec.convert(request, kind))
    except msgspec.ValidationError:
        return False


def fetch_pages(scene, stranger, method):
    """Each route, with all that it answered."""
    asked = {"all": 1, "player": scene.pupil.pk, "game": scene.games[0], "do": "join"}
    asked["answer"], client = "accept", Client()
    for _pattern, route, path in paths_of(get_resolver().url_patterns, ids_for(scene)):
        if not stranger:
            client.cookies.clear()
        elif not getattr(client.cookies.get("sessionid"), "value", ""):
            client = client_of(stranger)
        answer = getattr(client, method)(path, asked, follow=not path.startswith("/admin/"))
        assert answer.status_code not in (429, 500), path
        yield route, f"{answer.headers} {answer.getvalue().decode(errors='replace')}"


async def talk(socket, requests):
    """All that a socket says up to its answer to the last of these."""
    for request in [*requests, {"type": "the-end"}]:
        await socket.communicator.send_json_to(request)
    said = []
    while "the-end" not in (said or [""])[-1]:
        event = await socket.communicator.receive_output(PATIENCE)
        if event["type"] == "websocket.close":
            break
        said.append(event["text"])
    await socket.close()
    return said


async def walk(connect, scene, stranger):
    """The routes on which the name came back."""
    answers = await db(lambda: list(fetch_pages(scene, stranger, "get")))
    for pattern, route, path in paths_of(routing._routes, ids_for(scene)):
        if consumer := getattr(pattern.callback, "consumer_class", None):
            # The lobby's requests do not depend on its socket's address.
            is_repeat = consumer is LobbyConsumer and path != "/ws/lobby/"
            requests = [] if is_repeat else requests_of(consumer, fields_for(scene))
            said = await talk(await connect(path, stranger), requests)
            answers += [(route, text) for text in said]
    answers += await db(lambda: list(fetch_pages(scene, stranger, "post")))
    if stranger:
        download = await db(lambda: client_of(stranger).get("/accounts/download/"))
        assert download.json()["reports_made"]
        answers.append(("the last download", download.text))
    return {route for route, text in answers if NAME in text}


@pytest.mark.parametrize(
    ("who", "hide"),
    [
        ("guest", in_a_private_tournament),
        ("signed in", in_a_hidden_room),
        ("signed out", in_a_private_tournament),
        ("signed out", with_a_card),
        ("another class's teacher", with_a_card),
    ],
)
@pytest.mark.usefixtures("_static_files")
async def test_the_name_never_comes_back(connect, who, hide):
    stranger = await db(STRANGERS[who], "Stranger")
    scene = await db(set_the_scene, stranger)
    await db(hide, scene)
    assert await walk(connect, scene, stranger) == set()


@pytest.mark.usefixtures("_static_files")
async def test_the_same_walk_finds_a_pupil_who_is_not_hidden(connect):
    stranger = await db(guest, "Stranger")
    found = await walk(connect, await db(set_the_scene, stranger), stranger)
    assert {re.sub(r"%\(\w+\)s", "*", route) for route in found} >= {
        *("/players/*/", "/leaderboards/", "/friend/*/", "/invite/*/", "/accounts/download/"),
        *("/play/*/", "/play/*/review/", "/play/*/export/", "/ws/play/*/"),
        *("/tournaments/*/", "/tournaments/*/games/", "/tournaments/*/standings.csv"),
        *("/ws/tournaments/*/*/", "/ws/tournaments/*/projector/"),
        *("/ws/lobby/", "/ws/calls/", "the last download"),
        *("/tournaments/*/export/", "/api/v1/tournaments/*/games/", "/api/v1/games/*/"),
        *("/api/v1/players/*/games/", "/api/v1/leaderboards/ratings/"),
    }


@pytest.mark.django_db
def test_a_class_and_its_tournament_are_answered_as_if_there_were_none():
    room = class_of(NAME, name="Badgers")
    real = SimpleNamespace(code=room.code, tournament=class_tournament(room, *room.pupils))
    ids = {"code": [real.code, "B" * 6], "tournament_id": [real.tournament.pk, "B" * 12]}
    ids |= {"player_id": [room.pupils[0].pk], "entry_id": [real.tournament.entries.get().pk]}
    every = defaultdict(list, ids)
    routes = [
        one
        for one in paths_of(get_resolver().url_patterns, every)
        if re.search(r"\((code|tournament_id)\)", one[1])
    ]
    assert len(routes) >= 2 * 14
    teacher, other_teacher = client_of(room.host), client_of(class_of().host)
    for _pattern, _route, path in routes:
        for stranger in Client(), other_teacher:
            answer = stranger.get(path)
            assert (answer.status_code, b"Badgers" in answer.getvalue()) == (404, False), path
    opened = {route for _pattern, route, path in routes if teacher.get(path).status_code == 200}
    assert {route for _pattern, route, _path in routes} - opened == {
        "/tournaments/%(tournament_id)s/export/"
    }
    assert other_teacher.post("/tournaments/", {"code": real.tournament.code}).status_code == 404


async def test_a_classs_standings_reach_only_its_own_sockets(connect):
    room = await db(class_of, NAME)
    path = f"/ws/tournaments/{(await db(class_tournament, room, *room.pupils)).pk}/1/"
    viewers = room.pupils[0], await db(guest), None
    said = [(await (await connect(path, viewer)).receive())["type"] for viewer in viewers]
    assert said == ["standings", "cancelled", "cancelled"]


async def test_a_hidden_players_number_is_answered_as_nobodys_is(connect):
    stranger, scene = await db(guest), await db(set_the_scene, None)
    await db(in_a_hidden_room, scene)
    scene.room = (await db(room_of, stranger)).code
    client, answers = await db(client_of, stranger), []
    pupil, former, *_others = scene.players
    for number in NOBODY, pupil, former:
        scene.players = [number]
        everything = requests_of(LobbyConsumer, fields_for(scene))
        said = await talk(
            await connect("/ws/calls/", stranger), [r for r in everything if "player" in r]
        )
        paths = f"/players/{number}/", f"/lobby/score/{number}/", friend_link(number)
        pages = [await db(client.get, path) for path in paths]
        replies = [one for one in map(json.loads, said) if "request" in one]
        answers.append([replies, [page.status_code for page in pages], pages[1].json()])
    assert answers[0] == answers[1] == answers[2]


async def test_one_who_was_already_watching_does_not_learn_a_name_taken_in_class(connect):
    pupil, other = await db(guest, "Quiet Otter"), await db(guest, "Amber Lynx")
    game = await db(online_game, pupil, other)
    watcher, opponent = [await connect(f"/ws/play/{game.pk}/", one) for one in (None, other)]
    assert (await watcher.next("welcome"))["game"]["x"]["name"] == "Quiet Otter"
    await opponent.next("welcome")
    await db(running, pupil)
    await db(lock_and_rename, pupil.pk, NAME)
    await db(play, game, "e5 e1")
    await opponent.next("snapshot", lambda shown: shown["x"]["name"] == NAME)
    while len((shown := await watcher.next("snapshot"))["moves"]) < 2:
        assert shown["x"]["name"] != NAME
    assert (shown["x"]["stand_in"], shown["o"]["name"]) == ("anonymous", "Amber Lynx")


@pytest.mark.django_db
def test_the_class_and_its_host_see_the_name_and_its_link_opens_the_standings(client):
    pupil, classmate = account(NAME), guest()
    game = won_online(pupil, guest())
    tournament = running(pupil, classmate)
    for viewer in classmate, tournament.host, Player.objects.get(pk=game.o_id):
        for thing in pupil, game:
            assert NAME in client_of(viewer).get(thing.get_absolute_url()).text
    pages = (client_of(one).get(pupil.get_absolute_url()).text for one in (classmate, game.o))
    assert ["Add friend" in page for page in pages] == [True, False]
    assert NAME in client.get(tournament.get_absolute_url()).text


@pytest.mark.django_db
@pytest.mark.parametrize("is_removed", [False, True])
def test_a_host_learns_no_name_by_making_a_public_tournament_private(is_removed):
    pupil, stranger = account(NAME), guest()
    tournament = waiting(pupil, public=True, host=stranger)
    running(pupil)
    if is_removed:
        hosting.remove(stranger.pk, tournament.pk, tournament.entries.get().pk, now())
    hosting.change(stranger.pk, tournament.pk, settings_of(public=False), now())

    def pages_that_name_them():
        pages = (client_of(stranger).get(one.get_absolute_url()) for one in (pupil, tournament))
        return [NAME in page.text for page in pages]

    assert pages_that_name_them() == [False, False]
    hosting.readmit(stranger.pk, tournament.pk, tournament.entries.get().pk, now())
    assert pages_that_name_them() == [False, False]
    entering.join(pupil.pk, tournament.pk, now())
    assert pages_that_name_them() == [True, True]


@pytest.mark.django_db
def test_a_teacher_who_makes_it_private_late_still_sees_the_class():
    pupil, teacher = account(NAME), guest()
    tournament = waiting(pupil, public=True, host=teacher)
    hosts.set_room(teacher.pk, room_of(teacher, pupil).code, now(), closed=True)
    hosting.change(teacher.pk, tournament.pk, settings_of(public=False), now())
    assert NAME in client_of(teacher).get(tournament.get_absolute_url()).text


@pytest.mark.django_db
def test_settings_says_when_strangers_cannot_open_ones_page():
    pupil = account(NAME)
    assert "strangers cannot open it" not in client_of(pupil).get("/accounts/").text
    running(pupil)
    assert "strangers cannot open it" in client_of(pupil).get("/accounts/").text
