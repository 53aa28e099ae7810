"""The lobby's page."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games.base.responses import json_view
from games.models import Player
from games.models.game import days_in
from games.models.game_choices import VARIANT_NAMES
from games.play.forms import SIDE_NAMES, StartForm
from games.players.cookies import needs_cookies
from games.players.identity import current_player, ensure_player
from games.results.queries.rivalries import score_against
from lobby.friends.links import friend_link
from lobby.models import clocks, terms

_CUSTOM_CLOCK = {
    "most_minutes": clocks.MOST_MINUTES,
    "most_increment": clocks.MOST_INCREMENT,
    "limits": clocks.CUSTOM_LIMITS,
    "with_increment": clocks.WITH_INCREMENT,
    "without_increment": clocks.WITHOUT_INCREMENT,
}


class Option(NamedTuple):
    value: str
    label: StrOrPromise
    #: What the folded line of options says while it is chosen.
    phrase: StrOrPromise


@require_safe
@needs_cookies
def lobby(request: HttpRequest) -> HttpResponse:
    if request.method == "HEAD":  # a link checker, and no visitor
        return HttpResponse()
    player = ensure_player(request)
    context = {
        "lists_turns": True,
        "usual_terms": terms.Terms(),
        "options": _options(),
        "custom_clock": _CUSTOM_CLOCK,
        "sources": Player.ChallengesFrom.choices,
        "start_form": StartForm.as_last_used(request.session),
        "friend_link": friend_link(player.pk),
    }
    return render(request, "lobby/lobby.html", context)


def _options() -> dict[str, list[Option]]:
    """The chips of the form of terms, by their group."""
    listed = [
        Option(key, name, clocks.clock_in_words(key)) for key, name in clocks.CLOCK_NAMES.items()
    ]
    return {
        "live": [clock for clock in listed if not days_in(clock.value)],
        "days": [clock for clock in listed if days_in(clock.value)],
        "sides": _with_phrases(SIDE_NAMES),
        "variants": _with_phrases(VARIANT_NAMES),
    }


def _with_phrases(names: Mapping[str, object]) -> list[Option]:
    return [Option(key, str(name), terms.PHRASES.get(key, "")) for key, name in names.items()]


@require_safe
@json_view
def score(request: HttpRequest, opponent_id: int) -> object:
    player, opponent = current_player(request), Player.objects.filter(pk=opponent_id).first()
    return {"score": player and opponent and score_against(player.pk, opponent.pk).summary}
