"""A review's facts as sentences. Each is whole, so that a translator can order it freely."""

from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.ai import Proof
from games.ai.review import Explanation, Fact, GameReview
from games.engine import Mark
from games.play.board_names import BOARD_NAMES


class _ByCost(NamedTuple):
    leaving_draw: StrOrPromise
    leaving_loss: StrOrPromise
    forced_loss: StrOrPromise
    lower_score: StrOrPromise


_BOARDS = ("board", "later_board")
_SOLE_FACTS = {
    Fact.MISSES_WIN_NOW: _("%(move)s misses a move that wins the game at once."),
    Fact.ALLOWS_WIN_NOW: _("%(move)s lets %(opponent)s win the game with %(reply)s."),
    Fact.UNCONFIRMED: _(
        "%(move)s may be playable, but the computer could not confirm it. There is a surer move."
    ),
}
_CAUSES = {
    Fact.GIVES_BOARD: _ByCost(
        leaving_draw=_(
            "%(move)s lets %(opponent)s take the %(board)s board with %(reply)s, "
            "and misses a forced win, leaving a proven draw."
        ),
        leaving_loss=_(
            "%(move)s lets %(opponent)s take the %(board)s board with %(reply)s, "
            "and misses a forced win, leaving a proven loss."
        ),
        forced_loss=_(
            "%(move)s lets %(opponent)s take the %(board)s board with %(reply)s, "
            "and allows %(opponent)s a forced win."
        ),
        lower_score=_(
            "%(move)s lets %(opponent)s take the %(board)s board with %(reply)s, "
            "and lowers %(side)s's expected score from %(before)d to %(after)d."
        ),
    ),
    Fact.GIVES_FREE_CHOICE: _ByCost(
        leaving_draw=_(
            "%(move)s gives %(opponent)s a free choice, "
            "and misses a forced win, leaving a proven draw."
        ),
        leaving_loss=_(
            "%(move)s gives %(opponent)s a free choice, "
            "and misses a forced win, leaving a proven loss."
        ),
        forced_loss=_(
            "%(move)s gives %(opponent)s a free choice, and allows %(opponent)s a forced win."
        ),
        lower_score=_(
            "%(move)s gives %(opponent)s a free choice, "
            "and lowers %(side)s's expected score from %(before)d to %(after)d."
        ),
    ),
    Fact.MISSES_BOARD: _ByCost(
        leaving_draw=_(
            "%(move)s passes up a chance to take the %(board)s board, "
            "and misses a forced win, leaving a proven draw."
        ),
        leaving_loss=_(
            "%(move)s passes up a chance to take the %(board)s board, "
            "and misses a forced win, leaving a proven loss."
        ),
        forced_loss=_(
            "%(move)s passes up a chance to take the %(board)s board, "
            "and allows %(opponent)s a forced win."
        ),
        lower_score=_(
            "%(move)s passes up a chance to take the %(board)s board, "
            "and lowers %(side)s's expected score from %(before)d to %(after)d."
        ),
    ),
    Fact.MISSES_BLOCK: _ByCost(
        leaving_draw=_(
            "%(move)s leaves %(opponent)s's threat in the %(board)s board unblocked, "
            "and misses a forced win, leaving a proven draw."
        ),
        leaving_loss=_(
            "%(move)s leaves %(opponent)s's threat in the %(board)s board unblocked, "
            "and misses a forced win, leaving a proven loss."
        ),
        forced_loss=_(
            "%(move)s leaves %(opponent)s's threat in the %(board)s board unblocked, "
            "and allows %(opponent)s a forced win."
        ),
        lower_score=_(
            "%(move)s leaves %(opponent)s's threat in the %(board)s board unblocked, "
            "and lowers %(side)s's expected score from %(before)d to %(after)d."
        ),
    ),
    Fact.ALLOWS_THREAT: _ByCost(
        leaving_draw=_(
            "%(move)s lets %(opponent)s threaten the %(board)s board with %(reply)s, "
            "and misses a forced win, leaving a proven draw."
        ),
        leaving_loss=_(
            "%(move)s lets %(opponent)s threaten the %(board)s board with %(reply)s, "
            "and misses a forced win, leaving a proven loss."
        ),
        forced_loss=_(
            "%(move)s lets %(opponent)s threaten the %(board)s board with %(reply)s, "
            "and allows %(opponent)s a forced win."
        ),
        lower_score=_(
            "%(move)s lets %(opponent)s threaten the %(board)s board with %(reply)s, "
            "and lowers %(side)s's expected score from %(before)d to %(after)d."
        ),
    ),
}
#: For a move whose cause lies further down its line, and has a sentence of its own.
_COST_ALONE = _ByCost(
    leaving_draw=_("%(move)s misses a forced win, leaving a proven draw."),
    leaving_loss=_("%(move)s misses a forced win, leaving a proven loss."),
    forced_loss=_("%(move)s allows %(opponent)s a forced win."),
    lower_score=_("%(move)s lowers %(side)s's expected score from %(before)d to %(after)d."),
)
_SEQUELS = {
    # Translators: here and below, %(line)s is one move or several, such as "d5 e3 c7".
    Fact.LEADS_TO_LOSS: _("After %(line)s, %(opponent)s has won the game."),
    Fact.LEADS_TO_DRAW: _("After %(line)s, the game is drawn."),
    Fact.LEADS_TO_LOST_BOARD: _(
        "After %(line)s, %(opponent)s has taken the %(later_board)s board."
    ),
    Fact.LEADS_TO_FREE_CHOICE: _("After %(line)s, %(opponent)s has a free choice."),
    Fact.LEADS_TO_MISSED_BOARD: _(
        "After %(line)s, %(side)s is without the %(later_board)s board, which better play takes."
    ),
    Fact.LEADS_TO_THREAT: _(
        "After %(line)s, %(opponent)s threatens to take the %(later_board)s board."
    ),
    Fact.LEADS_TO_BLOCK: _(
        "After %(line)s, %(opponent)s has blocked %(side)s's threat in the %(later_board)s board."
    ),
    Fact.LEADS_TO_MISSED_THREAT: _(
        "After %(line)s, %(side)s lacks the threat in the %(later_board)s board "
        "that better play makes."
    ),
    Fact.LEADS_TO_LOST_MIDDLE: _(
        "After %(line)s, %(opponent)s holds the middle cell of the %(later_board)s board."
    ),
    Fact.LEADS_TO_WEAK_CENTRE: _(
        "After %(line)s, %(side)s has a smaller share of the centre board than better play gets."
    ),
    Fact.SENDS: _("%(opponent)s's strongest answer is %(reply)s."),
}


def sentence(explanation: Explanation) -> str:
    """What the move did and cost, and then what follows from it."""
    arguments = explanation.arguments
    side = Mark(str(arguments["side"]))
    words: dict[str, object] = {
        **arguments,
        **{key: BOARD_NAMES[int(arguments[key])] for key in _BOARDS if key in arguments},
        "side": side.name,
        "opponent": side.other.name,
        "line": " ".join(explanation.line[1 : int(arguments.get("plies", 0))]),
    }
    consequences = [_SEQUELS[fact] for fact in explanation.facts if fact in _SEQUELS]
    return " ".join(message % words for message in (_opening(explanation), *consequences))


def with_sentences(review: GameReview) -> dict[str, Any]:
    """The review as plain data, in which each explanation also has its `text`."""
    plain: dict[str, Any] = msgspec.to_builtins(review)
    for move in plain["moves"]:
        for verdict in move["played"], *move["options"]:
            if explanation := verdict["explanation"]:
                explanation["text"] = sentence(Explanation(**explanation))
    return plain


def _opening(explanation: Explanation) -> StrOrPromise:
    if explanation.facts[0] in _SOLE_FACTS:
        return _SOLE_FACTS[explanation.facts[0]]
    cause, cost = explanation.facts[:2]
    by_cost = _CAUSES.get(cause, _COST_ALONE)
    if cost == Fact.MISSES_FORCED_WIN:
        is_draw = explanation.arguments["leaving"] == Proof.DRAW
        return by_cost.leaving_draw if is_draw else by_cost.leaving_loss
    return by_cost.forced_loss if cost == Fact.ALLOWS_FORCED_WIN else by_cost.lower_score
