from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.ai.puzzles import Theme
from games.base.responses import json_view
from games.models.game_choices import VARIANT_NAMES
from games.play import fair_play
from games.players.identity import current_player
from games.training.puzzles.exercise import Exercise
from games.training.puzzles.queries.exercises import (
    daily,
    daily_schedule,
    day_named,
    find_exercise,
    is_out,
)
from games.training.puzzles.queries.standing import attempt_at, next_rated
from games.training.puzzles.schedule import number_of
from games.training.puzzles.theme_words import THEME_WORDS
from games.training.puzzles.views.daily import not_out, preview_of
from games.training.puzzles.views.local_time import COOKIE, local_now
from games.training.puzzles.views.practice import game_asked_for
from games.training.puzzles.views.progress import progress_of


@require_safe
def puzzles(request: HttpRequest) -> HttpResponse:
    """Today's puzzle, or the rated ones once that is done."""
    player, now = current_player(request), local_now(request)
    todays = daily(now.date())
    is_done = attempt_at(player, todays).is_finished
    return _board_page(request, next_rated(player, now) if is_done else todays)


@require_safe
def puzzle(request: HttpRequest, slug: str) -> HttpResponse:
    player, now = current_player(request), local_now(request)
    if (day := day_named(slug)) and not is_out(day, player, now.date()):
        return not_out(request, day, now)
    exercise = find_exercise(slug, player, now)
    if exercise.own:  # its task says that a move is a blunder, or that there is a win
        fair_play.require_help_allowed(player, [exercise.position])
    return _board_page(request, exercise)


@require_safe
@json_view
def progress(request: HttpRequest, slug: str) -> object:
    """A puzzle's progress, for a page that another tab, or the time, has left behind."""
    player, now = current_player(request), local_now(request)
    return progress_of(player, find_exercise(slug, player, now), now)


@require_safe
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    exercise = daily(local_now(request).date())
    # Until the time zone is known the day is a guess, which must stay out of the address.
    return redirect(exercise) if COOKIE in request.COOKIES else _board_page(request, exercise)


@require_safe
def rated_puzzle(request: HttpRequest) -> HttpResponse:
    return redirect(next_rated(current_player(request), local_now(request)))


def puzzle_data(exercise: Exercise) -> dict[str, object]:
    of_day = {"day": exercise.day, "number": number_of(exercise.day)} if exercise.day else {}
    return {
        **of_day,
        "url": exercise.get_absolute_url(),
        "source": exercise.source,
        "variant": exercise.variant,
        "start": exercise.start or None,
        "history": exercise.history,
        "task": exercise.task,
        "length": exercise.length,
        "rating": exercise.rating,
        "missedBy": exercise.missed_by,
    }


def _board_page(request: HttpRequest, exercise: Exercise) -> HttpResponse:
    player, now = current_player(request), local_now(request)
    analysis = {"variant": exercise.variant, "moves": " ".join(exercise.history)}
    if exercise.start:
        analysis["fen"] = exercise.start
    context = {
        "exercise": exercise,
        "source": exercise.source,
        "section": "you" if exercise.own else "puzzles",
        "variant_name": VARIANT_NAMES[exercise.variant],
        "analysis_url": f"{reverse('analysis')}?{urlencode(analysis)}",
        "now": now,
        "preview": preview_of(exercise) if exercise.day else None,
        "is_graded": exercise.day and exercise.day >= daily_schedule().graded_from,
        "theme_words": THEME_WORDS,
        "chosen_theme": THEME_WORDS[Theme(exercise.theme)] if exercise.theme else None,
        "page_data": {
            **puzzle_data(exercise),
            "nextUrl": _address_after(request, exercise),
            "progress": progress_of(player, exercise, now),
        },
    }
    return render(request, "training/puzzle.html", context)


def _address_after(request: HttpRequest, exercise: Exercise) -> str:
    if exercise.theme:
        return reverse("themed-puzzle", args=[exercise.theme])
    if not exercise.game:
        return reverse("rated-puzzle")
    if game_asked_for(request) == exercise.game.pk:
        return f"{reverse('practice')}?game={exercise.game.pk}"
    return reverse("next-exercise")
