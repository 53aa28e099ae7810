import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from games.engine import Mark
from games.engine.records import read_records
from games.models import BestScore, Game, Offer, Review
from games.play.actions.delete import delete_game
from games.play.actions.finish import resign
from games.play.actions.offers import make_offer
from games.results.actions import settle_best_score
from games.study.records.actions import import_games
from tests.factories import (
    client_of,
    computer_game,
    guest,
    online_game,
    race,
    refused,
    same_device_game,
)
from tests.vectors import GAMES

pytestmark = pytest.mark.django_db


def imported(player):
    return import_games(player, timezone.now(), read_records("e5 e1"))[0]


def address(game):
    return reverse("delete-game", args=[game.id])


def win(player, side, plies, **fields):
    game = computer_game(player, side=side, played=" ".join(GAMES[0]["moves"].split()[:plies]))
    ending = {"result": side, "reason": "line", "finished_at": timezone.now(), "deadline": None}
    Game.objects.filter(pk=game.pk).update(**ending, **fields)
    game.refresh_from_db()
    settle_best_score(game)
    return game


@pytest.mark.parametrize("make", [imported, computer_game, same_device_game])
def test_the_history_asks_and_then_deletes_once(make):
    player = guest()
    game, client = make(player), client_of(player)
    link, back = f"{address(game)}?variant=standard", f"{reverse('history')}?variant=standard"
    assert link in client.get(back).text
    assert "Delete this game?" in client.get(link).text
    assert Game.objects.exists()
    responses = [client.post(link) for _ in range(2)]
    assert ([response.url for response in responses], Game.objects.count()) == ([back, back], 0)
    told = list(map(str, get_messages(responses[1].wsgi_request)))
    assert told == ["The game was deleted.", "That game is not in your history."]


def test_nobody_deletes_an_online_game_or_anothers(client):
    online, solo = online_game(played="e5 e1"), computer_game()
    resign(online.id, timezone.now(), online.x_id)
    seated = client_of(online.x)
    assert address(online) not in seated.get(reverse("history")).text
    assert seated.post(address(online)).status_code == 403
    for stranger in client, seated:
        stranger.post(address(solo))
    with refused("not-allowed"):
        delete_game(online.x, online.id)
    assert Game.objects.count() == 2


def test_the_next_quickest_win_takes_the_best_scores_place():
    player = guest()
    win(player, Mark.X, 17, assisted=True), win(player, Mark.X, 17, level=2)
    win(guest(), Mark.X, 17)
    wins = [win(player, side, plies) for side, plies in [(Mark.X, 19), (Mark.O, 22), (Mark.X, 25)]]
    assert "your quickest win" in client_of(player).get(address(wins[0])).text
    for game, moves_left in zip(wins, [[11], [13], []], strict=True):
        delete_game(player, game.id)
        scores = BestScore.objects.filter(player=player, level=1)
        assert [score.moves for score in scores] == moves_left


def test_its_review_and_its_puzzles_go_with_it():
    player = guest()
    game = imported(player)
    Review.objects.create(game=game, missed_wins=[[0, "x", 1]])
    game.exercises.create(player=player, ply=0, win_length=1)
    delete_game(player, game.id)
    assert (Review.objects.count(), player.exercises.count()) == (0, 0)


def test_the_game_before_a_deleted_rematch_can_have_another():
    game, now = same_device_game(played="e5"), timezone.now()
    resign(game.id, now, game.x_id)
    before = make_offer(game.id, now, game.x_id, Offer.REMATCH)
    delete_game(game.x, before.rematch_id)
    game.refresh_from_db()
    assert (game.rematch_id, game.version) == (None, before.version + 1)
    rematch_id = make_offer(game.id, now, game.x_id, Offer.REMATCH).rematch_id
    delete_game(game.x, game.id)
    assert Game.objects.get().pk == rematch_id


@pytest.mark.django_db(transaction=True)
def test_a_move_that_crosses_two_deletions_brings_nothing_back():
    game = same_device_game(played="e5")

    def delete():
        return delete_game(game.x, game.id)

    deletions = race(delete, delete, lambda: resign(game.id, timezone.now(), game.x_id))[:2]
    assert [refusal.code for refusal in deletions if refusal] == ["not-found"]
    assert not Game.objects.exists()
