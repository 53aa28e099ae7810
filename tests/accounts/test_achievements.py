"""The solo rating's chart, opponents beaten and the longest streak, and who sees them."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.achievements import achievements_of
from games.models import Block, Game, Mode, Player, PuzzleAttempt, SoloRating
from games.models.creatures import CREATURES
from games.models.game import unguessable_id
from games.players.actions.merge import merge_guest
from games.players.actions.players import set_block
from games.players.actions.sanctions import ban, lift_ban
from games.results.queries.statistics import RATINGS_CHARTED, solo_rating_history
from lobby.rooms.actions import hosts
from tests.accounts.factories import account, sign_up
from tests.accounts.test_pages import text_of
from tests.cave.test_long_histories import counting_steps
from tests.factories import client_of, guest
from tests.games.play.test_solo_rating import LOSS, WIN, begin
from tests.lobby.factories import now, room_of
from tools.bench.seed import insert

pytestmark = pytest.mark.django_db

SHOW = "/accounts/show-achievements/"
FACTS = "Opponents beaten 2 of 12", "Solo rating 1234", "best so far 1301", "Longest streak 3 days"


def add_solo_games(player, ratings, *, days_ago=0):
    """In either seat, the oldest first."""
    began = timezone.now() - timedelta(days=days_ago, minutes=len(ratings))
    seats = [{"x_id": player.pk, "computer_side": "o"}, {"o_id": player.pk, "computer_side": "x"}]
    games = (
        {"id": unguessable_id(), "solo_rating": one, "finished_at": began + timedelta(minutes=n)}
        | seats[n % 2]
        for n, one in enumerate(ratings)
    )
    alike = {"mode": Mode.COMPUTER, "variant": "standard", "level": 2, "matched": True}
    times = dict.fromkeys(["created_at", "turn_started_at"], began)
    insert(Game, games, result="x", reason="line", opponent_rating=900, **alike, **times)


def achiever(player):
    SoloRating.objects.create(player=player, rating=1234, peak=1301, games=13)
    add_solo_games(player, [1187, 1301, 1234])
    for creature in "snail", "bat":
        player.beaten_opponents.create(creature=creature)
    for at in (timezone.now() - timedelta(days=back) for back in (0, 7, 8, 9)):
        times = {"started_at": at, "solved_at": at, "streak_day": at.date()}
        PuzzleAttempt.objects.create(player=player, puzzle=str(at.date()), **times)
    return player


def facts_on(page):
    return tuple(fact for fact in FACTS if fact in text_of(page))


def chart_of(player):
    return achievements_of(Player.objects.get(pk=player.pk)).solo_chart


@pytest.fixture
def owner():
    return achiever(account())


@pytest.fixture
def proud_owner(owner):
    client_of(owner).post(SHOW, {"show": "yes"})
    return owner


def test_a_guests_profile_has_all_three_and_the_next_opponent():
    page = client_of(achiever(guest())).get("/profile/")
    assert facts_on(page) == FACTS
    assert "The rating went from 1187 to 1234. Its lowest was 1187" in page.text
    for text in "Snail beaten Moth not beaten yet Bat beaten", "Play Spider", "Only you can see":
        assert text in text_of(page)
    assert SHOW not in page.text


def test_its_buttons_start_their_games_with_the_last_side_and_rules():
    client = client_of(achiever(guest()))
    client.post("/play/", {"mode": "computer", "level": 5, "side": "x", "variant": "most-boards"})
    forms = re.findall(r'action="/play/">(.*?)</form>', client.get("/profile/").text, re.DOTALL)
    sent = [dict(re.findall(r'name="(\w+)" value="(.*?)"', form)) for form in forms]
    games = [Game.objects.get(pk=client.post("/play/", one).url.split("/")[-2]) for one in sent]
    assert [(game.opponent, game.variant, game.computer_side) for game in games] == [
        ("spider", "most-boards", "o"),
        ("match", "most-boards", "o"),
    ]


def test_each_empty_part_says_what_to_do_and_a_full_one_has_no_next():
    client = client_of(player := guest())
    text = text_of(client.get("/profile/"))
    for words in "0 of 12", "Play Snail", "After ten games", "Solve the daily puzzle":
        assert words in text
    for creature in CREATURES:
        player.beaten_opponents.create(creature=creature.key)
    text = text_of(client.get("/profile/"))
    assert "every creature" in text
    assert "to mark one as beaten" not in text


def test_the_chart_holds_nothing_from_before_the_rating_settled():
    player = guest()
    for _ in range(9):
        begin(player, LOSS)
    assert chart_of(player) is None
    tenth = begin(player, LOSS)
    assert "Its chart begins with your next game" in client_of(player).get("/profile/").text
    eleventh = begin(player, WIN)
    chart = chart_of(player)
    assert (chart.first, chart.last) == (tenth.solo_rating, eleventh.solo_rating)
    assert len(chart.line.split()) == 2


def test_the_chart_has_the_latest_games_and_ends_on_todays_rating():
    player, ratings = guest(), list(range(1000, 1000 + 3 * RATINGS_CHARTED))
    add_solo_games(player, ratings)
    add_solo_games(guest(), [500])
    latest = ratings[-RATINGS_CHARTED:]
    assert solo_rating_history(player, ratings[-1]) == latest
    assert solo_rating_history(player, 900) == [*latest, 900]  # the last game was deleted


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's work")
def test_old_games_add_no_work(owner):
    def steps():
        with counting_steps() as taken:
            achievements_of(owner)
        return len(taken)

    add_solo_games(owner, [1000] * 4 * RATINGS_CHARTED, days_ago=1)
    before = steps()
    add_solo_games(owner, [1000] * 1000, days_ago=9)
    add_solo_games(owner, [None] * 1000)
    assert steps() - before < 100


def test_they_are_private_until_shown_and_again_once_hidden(owner):
    own = client_of(owner)
    viewers = [own, Client(), client_of(guest()), client_of(account("Other"))]
    for choice, facts in (None, ()), ("yes", FACTS), ("yes", FACTS), ("no", ()), ("junk", ()):
        if choice:
            assert own.post(SHOW, {"show": choice}).url == "/profile/#audience"
        for viewer in viewers:
            page = viewer.get(owner.get_absolute_url())
            assert facts_on(page) == facts
            assert ("1187" in page.text) == ("emblem" in page.text) == bool(facts)
        assert own.get("/accounts/download/").json()["player"]["shows_achievements"] is bool(facts)


def test_others_see_no_rating_that_is_still_settling_and_no_prompts():
    client_of(player := account()).post(SHOW, {"show": "yes"})
    SoloRating.objects.create(player=player, rating=1234, peak=1301, games=9)
    text = text_of(Client().get(player.get_absolute_url()))
    assert "0 of 12" in text
    for absent in "1234", "1301", "9 of 10", "Play Snail", "Play Match me", "Longest streak":
        assert absent not in text


def test_a_block_either_way_withholds_them_and_a_mute_does_not(proud_owner):
    blocked, blocker, muted = guest(), guest(), guest()
    set_block(proud_owner, blocked.pk, Block.Kind.BLOCK)
    set_block(blocker, proud_owner.pk, Block.Kind.BLOCK)
    set_block(proud_owner, muted.pk, Block.Kind.MUTE)
    path = proud_owner.get_absolute_url()
    seen = [facts_on(client_of(viewer).get(path)) for viewer in (blocked, blocker, muted)]
    assert seen == [(), (), FACTS]


def test_a_ban_withholds_them_while_it_lasts(proud_owner, client):
    ban(proud_owner)
    assert facts_on(client.get(proud_owner.get_absolute_url())) == ()
    assert "while you are banned" in client_of(proud_owner).get("/profile/").text
    lift_ban(proud_owner)
    assert facts_on(client.get(proud_owner.get_absolute_url())) == FACTS


def test_a_hidden_room_keeps_them_from_strangers(proud_owner, client):
    teacher, path = guest("Teacher"), proud_owner.get_absolute_url()
    hosts.set_room(teacher.pk, room_of(teacher, proud_owner).code, now(), closed=True)
    assert client.get(path).status_code == client_of(guest()).get(path).status_code == 404
    assert facts_on(client_of(teacher).get(path)) == FACTS
    assert "strangers cannot open it" in client_of(proud_owner).get(path).text


def test_no_guest_can_turn_it_on_for_the_account_that_they_become(client):
    assert client.post(SHOW, {"show": "yes"}).url == "/accounts/login/?next=/profile/"
    assert not Player.objects.exists()
    own = client_of(visitor := achiever(guest()))
    own.post(SHOW, {"show": "yes"})
    sign_up(own)
    assert facts_on(own.get("/profile/")) == FACTS
    assert facts_on(client.get(visitor.get_absolute_url())) == ()


@pytest.mark.parametrize("is_shown", [False, True])
def test_a_merge_leaves_the_accounts_choice(is_shown):
    member, visitor = account(), guest()
    Player.objects.filter(pk=member.pk).update(shows_achievements=is_shown)
    Player.objects.filter(pk=visitor.pk).update(shows_achievements=not is_shown)
    merge_guest(visitor, member)
    member.refresh_from_db()
    assert member.shows_achievements is is_shown
