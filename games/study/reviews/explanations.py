"""A review's facts as plain sentences: what a move did, and what the opponent could then do."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.ai.review import Explanation, Fact, GameReview
from games.engine import Mark, Move, Position
from games.play.board_names import BOARD_NAMES


class Wording(NamedTuple):
    """The same thing, said to the player who did it and said about them."""

    yours: StrOrPromise
    theirs: StrOrPromise

    def about(self, side: Mark, mover: str | None, board: int | None = None) -> str:
        """`mover` names the subject, which is otherwise "you"."""
        return _fill(self.theirs if mover else self.yours, side, board, mover=mover)


# Translators: each of these opens a sentence. %(mover)s and %(opponent)s are X or O.
_SENDS = Wording(
    _("You sent %(opponent)s to the %(board)s board"),
    _("%(mover)s sent %(opponent)s to the %(board)s board"),
)
_GIVES_FREE_CHOICE = Wording(
    _("You gave %(opponent)s a free choice"),
    _("%(mover)s gave %(opponent)s a free choice"),
)
_PLAYS = Wording(
    _("You played in the %(board)s board"),
    _("%(mover)s played in the %(board)s board"),
)
_OVERSIGHTS = {
    Fact.MISSES_WIN_NOW: Wording(
        _("You missed a move that wins the game"),
        _("%(mover)s missed a move that wins the game"),
    ),
    Fact.MISSES_BOARD: Wording(
        _("You missed a chance to take the %(board)s board"),
        _("%(mover)s missed a chance to take the %(board)s board"),
    ),
    Fact.MISSES_BLOCK: Wording(
        _("You did not block %(opponent)s in the %(board)s board"),
        _("%(mover)s did not block %(opponent)s in the %(board)s board"),
    ),
}
# Translators: each of these ends a sentence, after "You sent O to the top board, and".
_SURE_WIN = _("%(opponent)s then had a sure way to win")
#: The most telling first.
_OUTCOMES = {
    Fact.ALLOWS_WIN_NOW: _("%(opponent)s could win the game at once"),
    Fact.GIVES_BOARD: _("%(opponent)s could take the %(board)s board"),
    Fact.LEADS_TO_LOSS: _SURE_WIN,
    Fact.LEADS_TO_DRAW: _("%(opponent)s could then hold on for a draw"),
    Fact.LEADS_TO_LOST_BOARD: _("%(opponent)s could go on to take the %(board)s board"),
    Fact.ALLOWS_FORCED_WIN: _SURE_WIN,
}
#: Told only of a move that is no fault on its face, since they would blur a plainer reason.
_SLIGHT_OUTCOMES = {
    Fact.ALLOWS_THREAT: _("%(opponent)s could get two in a row in the %(board)s board"),
    Fact.LEADS_TO_FREE_CHOICE: _("%(opponent)s could go on to get a free choice"),
    Fact.LEADS_TO_MISSED_BOARD: _("a chance to take the %(board)s board slipped away"),
    Fact.LEADS_TO_THREAT: _("%(opponent)s could go on to get two in a row in the %(board)s board"),
    Fact.LEADS_TO_BLOCK: _("%(opponent)s could go on to block in the %(board)s board"),
    Fact.LEADS_TO_MISSED_THREAT: _("a chance of two in a row in the %(board)s board slipped away"),
    Fact.LEADS_TO_LOST_MIDDLE: _(
        "%(opponent)s could go on to take the middle cell of the %(board)s board"
    ),
    Fact.LEADS_TO_WEAK_CENTRE: _("%(opponent)s could do better in the centre board"),
}
#: For the board that the sentence has just named.
_OUTCOMES_THERE = {
    Fact.GIVES_BOARD: _("%(opponent)s could take it"),
    Fact.ALLOWS_THREAT: _("%(opponent)s could get two in a row there"),
    Fact.LEADS_TO_LOST_BOARD: _("%(opponent)s could go on to take it"),
    Fact.LEADS_TO_THREAT: _("%(opponent)s could go on to get two in a row there"),
    Fact.LEADS_TO_BLOCK: _("%(opponent)s could go on to block there"),
    Fact.LEADS_TO_LOST_MIDDLE: _("%(opponent)s could go on to take its middle cell"),
}
_AT_ONCE = {Fact.GIVES_BOARD, Fact.ALLOWS_THREAT}
_UNCONFIRMED = _("That move may be fine, but there is a surer one.")


def sentence(position: Position, explanation: Explanation, mover: str | None) -> str:
    """On a move in this position. `mover` names the subject, which is otherwise "you"."""
    facts, arguments, side = explanation.facts, explanation.arguments, position.turn
    if facts[0] == Fact.UNCONFIRMED:
        return str(_UNCONFIRMED)
    wording, named = _deed(position, explanation)
    deed = wording.about(side, mover, named)
    outcomes = _OUTCOMES | _SLIGHT_OUTCOMES if wording in (_SENDS, _PLAYS) else _OUTCOMES
    if not (fact := next((fact for fact in outcomes if fact in facts), None)):
        return _("%(deed)s.") % {"deed": deed}
    found = arguments.get("board" if fact in _AT_ONCE else "later_board")
    board = None if found is None else int(found)
    outcome = (outcomes | _OUTCOMES_THERE if board == named else outcomes)[fact]
    # Translators: joins two clauses, such as "You sent O to the top board" and "O could take it".
    return _("%(deed)s, and %(outcome)s.") % {"deed": deed, "outcome": _fill(outcome, side, board)}


def with_sentences(
    review: GameReview,
    positions: Iterable[Position],
    mover_of: Callable[[Mark, str], str | None],
    given_plies: int = 0,
) -> dict[str, Any]:
    """The review as plain data, in which each explanation also has its `text`.

    The moves that the game was given are told as their side's, whoever reads.
    """
    plain: dict[str, Any] = msgspec.to_builtins(review)
    for ply, (position, move) in enumerate(zip(positions, plain["moves"], strict=False)):
        for verdict in move["played"], *move["options"]:
            if explanation := verdict["explanation"]:
                side = position.turn
                mover = side.name if ply < given_plies else mover_of(side, verdict["move"])
                explanation["text"] = sentence(position, Explanation(**explanation), mover)
    return plain


def _deed(position: Position, explanation: Explanation) -> tuple[Wording, int | None]:
    """What the move overlooked, or else where it sent the opponent, with the board to name."""
    cause, move = explanation.facts[0], Move.parse(str(explanation.arguments["move"]))
    if cause in _OVERSIGHTS:
        board = explanation.arguments.get("board")
        return _OVERSIGHTS[cause], None if board is None else int(board)
    boards = position.play(move).playable_boards
    if len(boards) == 1:
        return _SENDS, boards[0]
    # With any other cause, the better move gives a free choice too.
    is_to_blame = cause in (Fact.GIVES_FREE_CHOICE, Fact.GIVES_BOARD, Fact.ALLOWS_WIN_NOW)
    return (_GIVES_FREE_CHOICE, None) if is_to_blame else (_PLAYS, move.board)


def _fill(message: StrOrPromise, side: Mark, board: int | None, **more: object) -> str:
    place = "" if board is None else BOARD_NAMES[board]
    return message % {"opponent": side.other.name, "board": place, **more}
