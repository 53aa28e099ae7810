"""What goes with the daily puzzle: its calendar, and what its link shows in a chat."""

import calendar
from datetime import date, datetime
from http import HTTPStatus
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format, get_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.base.refusals import Refusal, RefusalError
from games.players.identity import current_player
from games.study.previews.views import picture_response, picture_view
from games.training.puzzles.days import DAY, latest_day_begun
from games.training.puzzles.exercise import Exercise, Source
from games.training.puzzles.queries.exercises import daily, daily_schedule, day_named
from games.training.puzzles.queries.solved_days import Solved, solved_days
from games.training.puzzles.queries.streaks import current_streak
from games.training.puzzles.schedule import FIRST_DAY, number_of
from games.training.puzzles.views.local_time import COOKIE, local_now


class CalendarDay(NamedTuple):
    date: date
    can_be_played: bool
    solved: Solved | None


@require_safe
def month(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), local_now(request)
    today = now.date()
    earliest, latest = FIRST_DAY.replace(day=1), today.replace(day=1)
    first = min(max(_month_asked_for(request) or latest, earliest), latest)
    weeks = calendar.Calendar(_first_weekday()).monthdatescalendar(first.year, first.month)
    days = [day for week in weeks for day in week if day.month == first.month]
    solved = solved_days(player, first, days[-1])
    shown = {
        day: CalendarDay(day, FIRST_DAY <= day <= today or day in solved, solved.get(day))
        for day in days
    }
    context = {
        "source": Source.DAILY,
        "now": now,
        "today": today,
        "month": date_format(first, "YEAR_MONTH_FORMAT"),
        "month_before": f"{first - DAY:%Y-%m}" if first > earliest else None,
        "month_after": f"{days[-1] + DAY:%Y-%m}" if first < latest else None,
        "weekdays": [(date_format(day, "l"), date_format(day, "D")) for day in weeks[0]],
        "weeks": [[shown.get(day) for day in week] for week in weeks],
        "streak": current_streak(player, now) if player else 0,
        "graded_from": daily_schedule().graded_from,
    }
    return render(request, "training/calendar.html", context)


def not_out(request: HttpRequest, day: date, now: datetime) -> HttpResponse:
    """The page of a day to come. Its link may have been sent from where that day has begun."""
    has_begun = day <= latest_day_begun(now)
    context = {"now": now, "day": day, "preview": preview_of(daily(day)) if has_begun else None}
    # A chat's server names no time zone, and makes no preview of a page that is not found.
    is_found = has_begun and COOKIE not in request.COOKIES
    status = HTTPStatus.OK if is_found else HTTPStatus.NOT_FOUND
    return render(request, "training/not_out.html", context, status=status)


def preview_of(exercise: Exercise) -> dict[str, str]:
    """A daily puzzle's title, task and picture."""
    number = number_of(exercise.day) if exercise.day else None
    task = ngettext(
        # Translators: %(count)s is a number of moves.
        "%(side)s to play and win in %(count)s",
        "%(side)s to play and win in %(count)s",
        exercise.length or 0,
    ) % {"side": exercise.position.turn.upper(), "count": exercise.length}
    return {
        "title": _("Daily puzzle %(number)s") % {"number": number} if number else _("Daily puzzle"),
        "task": task,
        "image": reverse("daily-picture", args=[exercise.slug]),
    }


@picture_view
def picture(slug: str) -> HttpResponse:
    day = day_named(slug)
    if not day or day > latest_day_begun(timezone.now()):
        raise Http404
    exercise = daily(day)
    preview = preview_of(exercise)
    return picture_response(
        exercise.position, exercise.history[-1], preview["title"], preview["task"], is_final=True
    )


def _month_asked_for(request: HttpRequest) -> date | None:
    if not (asked := request.GET.get("month")):
        return None
    if first := day_named(f"{asked}-01"):
        return first
    raise RefusalError(Refusal.NOT_FOUND, _("There is no such month."))


def _first_weekday() -> int:
    """As `calendar` counts, from Monday. Django counts from Sunday, and has none for Arabic."""
    if get_language() == "ar":
        return calendar.SATURDAY
    return (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7
