"""What an alert says at the moment of sending, if it is still true."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.base.translation import fill
from games.engine import Mark
from games.models import Alert, AlertKind, Ending, Game, Offer, Result
from games.models.game import name_of_clock
from games.play import timing

Words = tuple[StrOrPromise, StrOrPromise]


@dataclass(frozen=True)
class Notice:
    title: StrOrPromise
    body: StrOrPromise
    url: str
    #: A later notice with the same tag takes its place, at the service and on the screen.
    tag: str
    good_until: datetime


def notice_of(alert: Alert, player_id: int, now: datetime) -> Notice | None:
    notice = _of_game(alert, alert.game, player_id, now) if alert.game else _of_challenge(alert)
    return notice if notice and now < notice.good_until else None


def _of_challenge(alert: Alert) -> Notice:
    """The lobby deletes the alert of one that closes."""
    return Notice(
        fill(_("%(name)s challenges you"), name=str(alert.challenger)),
        name_of_clock(alert.time_control),
        reverse("lobby"),
        f"challenger-{alert.challenger_id}",  # so that nobody can pile them up
        alert.expires_at,
    )


def _of_game(alert: Alert, game: Game, player_id: int, now: datetime) -> Notice | None:
    seats = game.seats_of(player_id)
    if len(seats) != 1 or not (words := _words(alert.kind, game, seats[0], now)):
        return None
    good_until = min(alert.expires_at, timing.move_due_at(game) or alert.expires_at)
    return Notice(*words, game.get_absolute_url(), game.pk, good_until)


def _words(kind: str, game: Game, side: Mark, now: datetime) -> Words | None:
    name, due_at = game.name_of(side.other), timing.move_due_at(game)
    match kind:
        case AlertKind.TURN if due_at and game.turn is side:
            return fill(_("Your turn against %(name)s"), name=name), _last_move(game, name)
        case AlertKind.DEADLINE if due_at and game.turn is side and game.reminded:
            return fill(_("Time is running out against %(name)s"), name=name), _left(due_at - now)
        case AlertKind.RESULT if game.is_over:
            return _result(game, side, name), _why_over(game, side, name)
        case AlertKind.CHALLENGE if (game.offer, game.offer_by) == (Offer.REMATCH, side.other):
            return fill(_("%(name)s asks for a rematch"), name=name), game.clock_name
        case AlertKind.ACCEPTED if not game.is_over:
            body = _("It is your turn.") if game.turn is side else _("They move first.")
            return fill(_("Your game with %(name)s is ready"), name=name), body
    return None


def _last_move(game: Game, name: StrOrPromise) -> StrOrPromise:
    if not game.moves:
        return _("You move first.")
    return fill(_("%(name)s played %(move)s."), name=name, move=game.move_list[-1])


def _left(time: timedelta) -> StrOrPromise:
    # An upper bound, which stays true however late the device shows it.
    message = ngettext_lazy(
        "You have under %(hours)d hour to move.", "You have under %(hours)d hours to move.", "hours"
    )
    return fill(message, hours=math.ceil(time / timedelta(hours=1)))


def _result(game: Game, side: Mark, name: StrOrPromise) -> StrOrPromise:
    titles: dict[str, StrOrPromise] = {
        side: _("You won against %(name)s"),
        side.other: _("You lost against %(name)s"),
        Result.DRAW: _("You drew with %(name)s"),
        "": _("Your game with %(name)s was called off"),
    }
    return fill(titles[game.result], name=name)


def _why_over(game: Game, side: Mark, name: StrOrPromise) -> StrOrPromise:
    match game.reason:
        case Ending.RESIGNATION:
            return fill(_("%(name)s resigned."), name=name)
        case Ending.TIME if game.result == side:
            return fill(_("%(name)s ran out of time."), name=name)
        case Ending.TIME:
            return _("You ran out of time.")
        case Ending.AGREEMENT:
            return _("Both players agreed to a draw.")
        case Ending.ABANDONMENT:
            return fill(_("%(name)s left the game."), name=name)
        case Ending.ABORTED:
            return _("It counts for nothing.")
    return _last_move(game, name)
