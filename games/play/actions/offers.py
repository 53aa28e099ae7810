"""Draws, takebacks and rematches: what one player offers and the other may accept."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark
from games.models import Block, Ending, Game, Mode, Offer, Result
from games.play.actions.change import game_action
from games.play.actions.checks import require_in_progress, seat_of
from games.play.actions.finish import finish
from games.play.actions.moves import plies_before_last_move, take_back
from games.play.actions.news import leave_news
from games.play.actions.start import start_rematch
from games.play.pace import PACES
from games.players.meeting import names_on_meeting

OFFERS_OF_A_KIND = 3

_NO_LONGER_OPEN = _("That offer is no longer open.")
_ONLY_ONLINE = {
    Offer.DRAW: _("A draw is offered only in an online game."),
    Offer.TAKEBACK: _("A takeback is offered only in an online game."),
}
_ASKED_TOO_SOON = {
    Offer.DRAW: _("Play on before you ask for a draw again."),
    Offer.TAKEBACK: _("Play on before you ask for a takeback again."),
}
_ASKED_TOO_OFTEN = {
    Offer.DRAW: ngettext_lazy(
        "You can ask for a draw %(most)d time a game.",
        "You can ask for a draw %(most)d times a game.",
        "most",
    ),
    Offer.TAKEBACK: ngettext_lazy(
        "You can ask for a takeback %(most)d time a game.",
        "You can ask for a takeback %(most)d times a game.",
        "most",
    ),
    Offer.REMATCH: ngettext_lazy(
        "You can ask for a rematch %(most)d time a game.",
        "You can ask for a rematch %(most)d times a game.",
        "most",
    ),
}


@game_action
def make_offer(
    game: Game,
    now: datetime,
    player_id: int | None,
    kind: Offer,
    number: int | None = None,
    rematch_id: str = "",
) -> None:
    """Make an offer. If the opponent has offered the same draw or rematch, that settles it.

    `number` is the one that it would have had on the page, so that a resent offer is made once.
    """
    side = seat_of(game, player_id)
    if number and any(made[:2] == [kind, side] for made in game.past_offers[number - 1 :]):
        raise RefusalError(Refusal.REPEATED, _("That offer has already been made."))
    _require_possible(game, now, kind, asker=side, partner=side.other)
    crossed = (game.offer, game.offer_by) == (kind, side.other) and kind != Offer.TAKEBACK
    if crossed or game.mode != Mode.ONLINE:
        _apply_offer(game, now, kind, side, rematch_id)
        return
    if game.offer:
        raise RefusalError(Refusal.NOT_ALLOWED, _("An offer is already waiting for an answer."))
    _require_no_nagging(game, side, kind)
    game.offer, game.offer_by, game.offer_declined_by = kind, side, ""
    game.past_offers = [*game.past_offers, [kind, side, game.ply]]
    game.set_has_news(side, has_news=False)


@game_action
def accept_offer(
    game: Game, now: datetime, player_id: int | None, kind: Offer, number: int | None = None
) -> None:
    """Accept the opponent's offer. `number` names the one that the player saw."""
    seat_of(game, player_id)
    _require_open(game, number)
    asker = Mark(game.offer_by)
    if game.offer != kind or asker.other not in game.seats_of(player_id):
        raise RefusalError(Refusal.NO_OFFER, _NO_LONGER_OPEN)
    _require_possible(game, now, kind, asker=asker, partner=asker)
    _apply_offer(game, now, kind, asker)


@game_action
def decline_offer(
    game: Game, now: datetime, player_id: int | None, number: int | None = None
) -> None:
    """Turn down the opponent's offer, or withdraw one's own. With no `number`, any or none."""
    side = seat_of(game, player_id)
    if number:
        _require_open(game, number)
    if game.offer_by == side.other:
        game.offer_declined_by = side
        if game.offer == Offer.REMATCH:
            leave_news(game)
    game.offer = game.offer_by = ""


def _require_open(game: Game, number: int | None) -> None:
    if not game.offer or number not in (None, game.offer_number):
        raise RefusalError(Refusal.NO_OFFER, _NO_LONGER_OPEN)


def _require_possible(
    game: Game, now: datetime, kind: Offer, *, asker: Mark, partner: Mark
) -> None:
    """Refuse an offer that the game rules out. `partner` is the actor's opponent."""
    if game.is_ladder:
        raise RefusalError(Refusal.NOT_ALLOWED, _("There are no offers in a ladder game."))
    if kind == Offer.REMATCH:
        _require_rematch_possible(game, partner)
        return
    require_in_progress(game, now)
    if game.mode != Mode.ONLINE:
        raise RefusalError(Refusal.NOT_ALLOWED, _ONLY_ONLINE[kind])
    if kind == Offer.TAKEBACK:
        if game.rated:
            raise RefusalError(Refusal.NOT_ALLOWED, _("There are no takebacks in a rated game."))
        plies_before_last_move(game, asker)
    elif not game.is_under_way:
        raise RefusalError(
            Refusal.TOO_EARLY, _("A draw can be offered once both sides have moved.")
        )


def _require_rematch_possible(game: Game, partner: Mark) -> None:
    if not game.is_over:
        raise RefusalError(Refusal.NOT_ALLOWED, _("Finish this game first."))
    if game.rematch_id:
        raise RefusalError(Refusal.REPEATED, _("The rematch has already begun."))
    if game.mode != Mode.ONLINE:
        return
    if game.event:
        raise RefusalError(Refusal.NOT_ALLOWED, _("A tournament’s game has no rematch."))
    if not (game.x_id and game.o_id) or Block.objects.between(game.x_id, game.o_id).exists():
        raise RefusalError(Refusal.UNAVAILABLE, _("That player is not available."))
    names_on_meeting(game.x_id, game.o_id)  # or the offer itself would reach into a circle
    if game.away_since(partner) and PACES[game.pace].keeps_players_busy:
        raise RefusalError(Refusal.UNAVAILABLE, _("%(name)s has left."), name=game.name_of(partner))


def _require_no_nagging(game: Game, side: Mark, kind: Offer) -> None:
    plies = [ply for *offer, ply in game.past_offers if offer == [kind, side]]
    if len(plies) >= OFFERS_OF_A_KIND:
        raise RefusalError(Refusal.LIMIT, _ASKED_TOO_OFTEN[kind], most=OFFERS_OF_A_KIND)
    if kind != Offer.REMATCH and plies and abs(game.ply - plies[-1]) < 2:
        raise RefusalError(Refusal.LIMIT, _ASKED_TOO_SOON[kind])


def _apply_offer(game: Game, now: datetime, kind: Offer, asker: Mark, rematch_id: str = "") -> None:
    game.offer = game.offer_by = ""
    match kind:
        case Offer.DRAW:
            finish(game, now, Result.DRAW, Ending.AGREEMENT)
        case Offer.TAKEBACK:
            take_back(game, now, asker)
        case Offer.REMATCH:
            game.rematch = start_rematch(game, now, asker, rematch_id)
            game.x_has_news = game.o_has_news = False
