"""What a player did well. Nothing is praised unless the rules or a proof bear it out."""

from collections.abc import Iterator, Sequence
from enum import Enum
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.ai import Proof
from games.ai.review import Grade, MoveReview
from games.ai.review.sequels import threatens
from games.engine import Mark, Move, Position
from games.study.reviews.explanations import Wording


class Merit(Enum):
    """The most impressive first."""

    SEES_WIN_THROUGH = Wording(
        _("You found a sure way to win, and followed it to the end."),
        _("%(mover)s found a sure way to win, and followed it to the end."),
    )
    WINS = Wording(
        _("You found the move that won the game."),
        _("%(mover)s found the move that won the game."),
    )
    ONLY_MOVE = Wording(
        _("You found the only move that did not lose the game."),
        _("%(mover)s found the only move that did not lose the game."),
    )
    TAKES_BOARD = Wording(
        _("You got three in a row, and took the %(board)s board."),
        _("%(mover)s got three in a row, and took the %(board)s board."),
    )
    BLOCKS = Wording(
        _("You blocked %(opponent)s, who had two in a row in the %(board)s board."),
        _("%(mover)s blocked %(opponent)s, who had two in a row in the %(board)s board."),
    )
    PUNISHES = Wording(
        _("%(opponent)s slipped up, and you found the best answer."),
        _("%(opponent)s slipped up, and %(mover)s found the best answer."),
    )
    KEEPS_AWAY = Wording(
        _(
            "You kept %(opponent)s away from the %(board)s board, "
            "where %(opponent)s had two in a row."
        ),
        _(
            "%(mover)s kept %(opponent)s away from the %(board)s board, "
            "where %(opponent)s had two in a row."
        ),
    )


class Praise(NamedTuple):
    merit: Merit
    ply: int
    board: int | None = None


def praise_among(
    plies: Sequence[int], positions: Sequence[Position], moves: Sequence[MoveReview]
) -> list[Praise]:
    """One move of each merit, where it mattered most. The most impressive merit comes first."""
    sound = [ply for ply in plies if not moves[ply].played.grade and len(moves[ply].options) > 1]
    found: dict[Merit, Praise] = {}
    for ply in sorted(sound, key=lambda ply: -_gain(moves[ply])):
        if praise := next(_merits(ply, positions, moves), None):
            found.setdefault(praise.merit, praise)
    if Merit.SEES_WIN_THROUGH in found:
        found.pop(Merit.WINS, None)
    return [found[merit] for merit in Merit if merit in found]


def _gain(move: MoveReview) -> float:
    """Over a move picked at random."""
    return move.played.score - fmean(option.score for option in move.options)


def _merits(
    ply: int, positions: Sequence[Position], moves: Sequence[MoveReview]
) -> Iterator[Praise]:
    before, after, review = positions[ply], positions[ply + 1], moves[ply]
    side, board = before.turn, Move.parse(review.played.move).board
    if _is_won_by(after, side):
        yield Praise(Merit.WINS, ply)
    if after.outcome or any(_is_won_by(after.play(one), side.other) for one in after.legal_moves):
        return
    is_sure = all(move.played.proof is Proof.WIN for move in moves[ply::2])
    was_sure = ply >= 2 and moves[ply - 2].played.proof is Proof.WIN
    if is_sure and not was_sure and _is_won_by(positions[-1], side):
        yield Praise(Merit.SEES_WIN_THROUGH, ply)
    safe = [option for option in review.options if option.proof is not Proof.LOSS]
    if safe == [review.played] and review.played.proof:
        yield Praise(Merit.ONLY_MOVE, ply)
    if after.boards[board] == side:
        yield Praise(Merit.TAKES_BOARD, ply, board)
    if threatens(before, side.other, board) and not threatens(after, side.other, board):
        yield Praise(Merit.BLOCKS, ply, board)
    follows_slip = ply and moves[ply - 1].played.grade in (Grade.MISTAKE, Grade.BLUNDER)
    if follows_slip and review.played == review.best:
        yield Praise(Merit.PUNISHES, ply)
    if not any(threatens(after, side.other, one) for one in after.playable_boards):
        for move in before.legal_moves:
            if threatens(before.play(move), side.other, move.cell):
                yield Praise(Merit.KEEPS_AWAY, ply, move.cell)


def _is_won_by(position: Position, side: Mark) -> bool:
    return bool(position.outcome and position.outcome.winner is side)
