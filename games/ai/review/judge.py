"""Grades the move that was played, and decides which others need a search of their own."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from games.ai.analysis import ScoredMove
from games.ai.review.explain import explain, percent, unconfirmed
from games.ai.review.inquiry import Inquiry
from games.ai.review.verdicts import Grade, MoveReview, Verdict
from games.engine import Move, Position

#: The least expected score, out of 100, that a move of each grade gives up.
THRESHOLDS = {Grade.BLUNDER: 15, Grade.MISTAKE: 10, Grade.INACCURACY: 5}
#: From the middle of a game, a longer search mostly finds the same result for two moves whose
#: scores lie in one of these ranges: a loss, a draw or a win. Between them is no grave fault.
LIKELY_RESULTS = ((0, 37), (38, 65), (80, 100))
#: A late estimate from here up to 50 is a draw that could not be proven, and may well be a loss.
UNPROVEN_DRAW = 45


def _fingerprint() -> str:
    ai = Path(__file__).parent.parent
    sources = ("search.py", "kernels/*.py", "review/*.py", "weights/*.npz", "book/*.txt")
    files = sorted(path for pattern in sources for path in ai.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


#: Changes with the search, its weights, the book or the grading, so that nobody has to remember to.
REVIEWER_VERSION = _fingerprint()


def review_game(start: Position, moves: Sequence[Move]) -> Iterator[MoveReview]:
    position = start
    for move in moves:
        yield review_move(position, move)
        position = position.play(move)


def review_move(
    position: Position, move: Move, pause: Callable[[], None] = lambda: None
) -> MoveReview:
    """Grade a legal move. The work is bounded, and the same every time.

    It can take seconds, so `pause` is called every few milliseconds, and may do other work.
    """
    inquiry = Inquiry(position, move, pause)
    if _grade(inquiry, inquiry.played, inquiry.rival):
        _look_into(inquiry)
    ranked = inquiry.ranked()
    options = tuple(_verdict(inquiry, option, ranked[0]) for option in ranked)
    played = options[ranked.index(inquiry.played)]
    return MoveReview(position.turn, played, options, tuple(map(str, ranked[0].line)))


def _look_into(inquiry: Inquiry) -> None:
    """Search whichever move matters most, until the verdict stands or the budget is spent."""
    inquiry.glance_at_all()
    while inquiry.has_budget and _grade(inquiry, inquiry.played, inquiry.leader):
        leader = inquiry.leader
        contenders = [o for o in inquiry.by_score() if not _grade(inquiry, o, leader)]
        unsearched = [o for o in contenders if not inquiry.is_searched(o)]
        close = [o for o in contenders if _loss(o, leader) < inquiry.phase.tolerance]
        doubted = [o for o in (inquiry.played, leader, *close) if _is_doubted(inquiry, o, leader)]
        is_pressing = doubted and doubted[0] in (inquiry.played, leader)
        if doubted and inquiry.is_searched(leader) and (is_pressing or not unsearched):
            inquiry.look_longer(doubted[0], leader)
        elif unsearched:
            inquiry.search(unsearched[0].move)
        else:
            return


def _is_doubted(inquiry: Inquiry, option: ScoredMove, best: ScoredMove) -> bool:
    """A mistake or a blunder rests on a longer look at both moves, and at the good ones too."""
    is_grave = _grade(inquiry, inquiry.played, best) in (Grade.MISTAKE, Grade.BLUNDER)
    return is_grave and not inquiry.is_settled(option, best)


def _loss(option: ScoredMove, best: ScoredMove) -> float:
    return percent(best.score) - percent(option.score)


def _grade(inquiry: Inquiry, option: ScoredMove, best: ScoredMove) -> Grade | None:
    if option.proof and len(option.line) == 1:
        return None  # under these rules, a move that ends the game is as good as any other
    loss = _loss(option, best)
    grade = next((grade for grade, least in THRESHOLDS.items() if loss >= least), None)
    worse, better = percent(option.score), percent(best.score)
    same_result = any(least <= worse and better <= most for least, most in LIKELY_RESULTS)
    is_doubtful = same_result or inquiry.is_sliding(best)
    return Grade.INACCURACY if grade and is_doubtful and not inquiry.phase.is_early else grade


def _verdict(inquiry: Inquiry, option: ScoredMove, best: ScoredMove) -> Verdict:
    grade, explanation = _grade(inquiry, option, best), None
    # Only at a fault can the player try other moves, and need to hear about them.
    if _grade(inquiry, inquiry.played, best):
        if grade:
            explanation = explain(inquiry.position, option, best)
        elif not _is_confirmed(inquiry, option, best):
            grade, explanation = Grade.UNCLEAR, unconfirmed(inquiry.position, option)
    score, searched = percent(option.score), inquiry.is_searched(option)
    return Verdict(str(option.move), score, option.proof, grade, explanation, searched)


def _is_confirmed(inquiry: Inquiry, option: ScoredMove, best: ScoredMove) -> bool:
    """Whether a move that scores about as well as the best can be called good."""
    if option.proof or option == best:
        return True
    if inquiry.phase.is_late and UNPROVEN_DRAW < percent(option.score) <= 50:
        return False
    is_close = _loss(option, best) < inquiry.phase.tolerance
    return is_close and inquiry.is_searched(option) and not _is_doubted(inquiry, option, best)
