from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from games.base.refusals import Refusal, RefusalError
from games.base.responses import json_view
from games.players.identity import count_request, current_player, ensure_player
from games.players.outbox import time_kept
from games.training import limits
from games.training.lessons.actions import pass_lesson
from games.training.lessons.course import LESSONS, Lesson, Step
from games.training.lessons.queries import passed_lessons


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    context = lessons_page(passed_lessons(current_player(request)))
    return render(request, "training/lessons.html", context)


def lessons_page(passed: list[str]) -> dict[str, object]:
    page_data = {"lessons": _course(), "passed": passed, "guideUrl": reverse("strategy")}
    return {"lessons": LESSONS.values(), "page_data": page_data}


@require_POST
@json_view
def submit_answers(request: HttpRequest, slug: str) -> object:
    count_request(request, limits.ANSWERS)
    if slug not in LESSONS:
        raise RefusalError(Refusal.NOT_FOUND, _("There is no such lesson."))
    if not LESSONS[slug].is_passed_by(request.POST.get("answers", "").split()):
        raise RefusalError(Refusal.WRONG, _("Those moves do not finish this lesson."))
    now = timezone.now()
    pass_lesson(ensure_player(request), slug, min(now, time_kept(request) or now))
    return {"passed": slug}


@cache
def _course() -> list[object]:
    return [
        lesson_data(lesson) | {"url": reverse("hand-in-lesson", args=[lesson.slug])}
        for lesson in LESSONS.values()
    ]


def lesson_data(lesson: Lesson) -> dict[str, object]:
    """A lesson for its page, with the verdict on every move so that the page answers at once."""
    return {
        "slug": lesson.slug,
        "title": lesson.title,
        "variant": lesson.variant,
        "moral": lesson.moral,
        "steps": [_step(lesson, step) for step in lesson.steps],
    }


def _step(lesson: Lesson, step: Step) -> object:
    return {
        "moves": lesson.moves_before(step),
        "task": step.task,
        "teaching": step.teaching,
        "objections": {
            move: {"text": objection.text, "reply": objection.reply and str(objection.reply)}
            for move, objection in lesson.objections(step).items()
            if objection
        },
    }
