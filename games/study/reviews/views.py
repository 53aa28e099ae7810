from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_stubs_ext import StrOrPromise

from games.ai.review import GameReview, MoveReview, summarise
from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_view
from games.engine import Mark
from games.models import Game, OwnSide
from games.models.shown_names import labelled
from games.play import fair_play
from games.play.actions.moves import mark_games_helped
from games.play.forms import StartForm
from games.play.queries import load_game
from games.players.identity import asker_of, count_request, current_player
from games.players.meeting import game_as_seen_by
from games.results.wording import result_sentence
from games.study import limits
from games.study.openings.queries import opening_of
from games.study.reviews.actions import keep_awaited, name_own_side, request_review
from games.study.reviews.explanations import with_sentences
from games.study.reviews.key_moments import KeyMoments, key_moments_for
from games.study.reviews.move_times import average_time, move_times
from games.study.reviews.queries import last_reviewed_moves, places


@require_safe
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    player = current_player(request)
    game = game_as_seen_by(player, get_object_or_404(Game.objects.with_players(), pk=game_id))
    if not game.is_over:
        return render(request, "study/not_over.html", {"game": game})
    player_id = player.pk if player else None
    seats = game.seats_of(player_id)
    context = {
        "game": game,
        "opening": opening_of(game, player_id),
        "is_own": bool(seats),
        "own_side_choices": _own_side_choices(game) if len(seats) == len(Mark) else None,
        "result": result_sentence(game),
        "sides": [(side, game.name_of(side), average_time(game, side)) for side in Mark],
        "start_form": StartForm.as_last_used(request.session),
        "page_data": {
            "variant": game.variant,
            "start": game.start or None,
            "moves": game.move_list,
            "moveTimes": move_times(game),
            "givenPlies": game.given_plies,
            "ownSides": game.sides_played_by(player_id) or list(Mark),
            "playUrl": reverse("home"),
        },
    }
    return render(request, "study/review.html", context)


@require_POST
@json_view
def progress(request: HttpRequest, game_id: str) -> object:
    """The review's place in the queue, then its key moments too, and at last the whole of it."""
    game, player = load_game(game_id), current_player(request)
    answer, moments = ask_for_review(request, game)
    if not moments:
        return answer
    answer |= {
        "moments": moments.in_order(),
        "assisted": mark_games_helped(player, moments.positions, timezone.now()),
    }
    if not moments.is_whole:
        return answer
    summary = _summary(moments.last_moves, game.given_plies, moments.turning_point)
    return answer | {
        "review": with_sentences(
            summary, moments.positions, lambda side, _: moments.mover(side), game.given_plies
        ),
        "faults": moments.faults(),
        # They are made as the review finishes, which may be long after its page was sent.
        "exercises": game.exercises.filter(player=player).count() if player else 0,
    }


def _summary(moves: Sequence[MoveReview], given: int, turning_point: int | None) -> GameReview:
    """The moves that a game was given earn neither side credit or blame."""
    played = summarise(moves[given:])
    if turning_point is None and played.turning_point is not None:
        turning_point = given + played.turning_point
    return GameReview(played.accuracy, turning_point, tuple(moves))


@require_POST
def own_side(request: HttpRequest, game_id: str) -> HttpResponse:
    if (side := request.POST.get("side")) not in OwnSide.values:
        raise RefusalError(Refusal.BAD_OPTIONS, _("Choose a valid side for the game."))
    name_own_side(current_player(request), game_id, OwnSide(side), timezone.now())
    return redirect("review", game_id)


def ask_for_review(request: HttpRequest, game: Game) -> tuple[dict[str, object], KeyMoments | None]:
    """How far it has got, and its key moments once they are settled. It queues one if need be.

    Fair play is checked then, and whenever the moments are given. To wait takes no check.
    """
    if not game.is_over:
        raise RefusalError(Refusal.NOT_OVER, _("A game can be reviewed once it is over."))
    player, now = current_player(request), timezone.now()
    queue = places(now)
    if place := queue.get(game.pk):
        keep_awaited({game.pk: place}, now)
    moves = [] if place and not place.done else last_reviewed_moves(game)
    moments = key_moments_for(player, game, moves)
    if is_new := not (place or moments.is_whole):
        # Before the rate is spent, since a page tries a full queue every second.
        limits.QUEUED_REVIEWS.enforce(len(queue) + 1)
    if is_new or moments.are_settled:
        fair_play.require_help_allowed(player, moments.positions)
    if is_new:
        count_request(request, limits.REVIEWS)
        request_review(game, asker_of(request), now)
        place = places(now).get(game.pk)
    progress: dict[str, object] = {"ahead": place.ahead if place else 0, "done": len(moves)}
    return progress, moments if moments.are_settled else None


def _own_side_choices(game: Game) -> list[tuple[str, StrOrPromise, StrOrPromise]]:
    """Each with the name that the game has for that side, if any."""
    names: dict[str, StrOrPromise] = {
        side: labelled(Truncator(name).chars(14), is_bot=game.is_bot(side))
        for side in Mark
        if (name := game.tags.get(side.name))
    }
    return [(side, label, names.get(side, "")) for side, label in OwnSide.choices]
