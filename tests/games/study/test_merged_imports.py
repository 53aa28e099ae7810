"""Signing in brings each game along once, however often it was imported."""

import pytest
from django.urls import reverse

from games.models import Game, Mode, Review
from games.players.actions.merge import merge_guest
from tests.accounts.factories import account
from tests.factories import client_of, computer_game, guest, online_game
from tests.games.study.test_export_all import export, paste
from tests.games.study.test_own_moves import PLAYED, practised, with_review

pytestmark = pytest.mark.django_db


def ids(player):
    return set(Game.objects.of(player.pk).values_list("pk", flat=True))


@pytest.fixture
def owner():
    player = account()
    computer_game(player, played="e5 e1")
    online_game(player, played="a1 a2")
    paste(player, "b2 * b2 *")
    return player


def test_ones_own_export_that_guests_imported_is_there_once(owner):
    before, first, second = ids(owner), guest(), guest()
    paste(first, export(owner).text)
    paste(second, export(first).text + '[X "New"] c3')
    for visitor in first, second:
        merge_guest(visitor, owner)
    assert [game.moves for game in Game.objects.of(owner.pk).exclude(pk__in=before)] == ["c3"]
    assert before < ids(owner)


def test_a_file_with_no_ids_that_two_guests_imported_is_there_once():
    player = account()
    for text in "e5 *", "e5 * e5 * a1 *", "a1 * e5 *":
        paste(visitor := guest(), text)
        merge_guest(visitor, player)
    assert sorted(game.moves for game in Game.objects.of(player.pk)) == ["a1", "e5", "e5"]


def test_a_guests_game_that_the_account_imported_gives_way_to_the_real_one():
    player, game = account(), computer_game(visitor := guest(), played="e5 e1")
    paste(player, export(visitor).text)
    merge_guest(visitor, player)
    assert ids(player) == {game.pk}


def test_the_real_game_is_known_by_its_id_once_it_has_gone_on():
    player, game = account(), computer_game(visitor := guest(), played="e5 e1")
    paste(player, export(visitor).text)
    Game.objects.filter(pk=game.pk).update(moves="e5 e1 a9 i9")
    merge_guest(visitor, player)
    assert ids(player) == {game.pk}


def test_two_exports_in_one_file_give_each_game_once(owner):
    paste(visitor := guest(), export(owner).text * 2)
    assert len(ids(visitor)) == len(ids(owner))


@pytest.mark.parametrize("was_reviewed", [False, True])
def test_the_game_that_stays_has_the_review_and_each_exercise_once(was_reviewed):
    player, visitor = account(), guest()
    game = with_review(computer_game(player))
    if not was_reviewed:
        game.exercises.all().delete()
        Review.objects.all().delete()
    paste(visitor, export(player).text)
    with_review(Game.objects.get(mode=Mode.IMPORTED)).exercises.update(interval_days=7)
    merge_guest(visitor, player)
    assert (ids(player), Review.objects.get().game, practised(player)) == (
        {game.pk},
        game,
        [0, 2, 4],
    )
    assert (player.exercises.first().interval_days == 7) is not was_reviewed


def test_a_side_that_only_the_guest_named_is_kept():
    player, visitor = account(), guest()
    for importer in player, visitor:
        paste(importer, f"{PLAYED} 0-1")
    with_review(Game.objects.get(x=player))
    client_of(visitor).post(reverse("import-sides"), {"side": "x"})
    merge_guest(visitor, player)
    assert (Game.objects.get().own_side, practised(player)) == ("x", [0, 2, 4])


def test_naming_many_sides_makes_practice_of_the_games_that_were_reviewed():
    paste(player := guest(), f'[X "Jo"] {PLAYED} 0-1')
    with_review(Game.objects.get())
    assert practised(player) == []
    client_of(player).post(reverse("import-sides"), {"name": "Jo"})
    assert practised(player) == [0, 2, 4]
