"""Why a move was worse than another, in facts that the rules can check.

A fact about the board is preferred if it tells the two moves apart.
"""

from collections.abc import Iterator
from itertools import islice

from games.ai.analysis import Proof, ScoredMove
from games.ai.review.sequels import sequels, threatens
from games.ai.review.verdicts import Arguments, Explanation, Fact, Finding
from games.engine import Move, Position
from games.engine.grid import FULL, HAS_LINE

#: How much is kept of a line that leads to nothing in particular.
QUIET_PLIES = 4


def explain(position: Position, played: ScoredMove, better: ScoredMove) -> Explanation:
    facts, arguments = [], Arguments(move=str(played.move), side=position.turn)
    for fact, own in _findings(position, played, better):
        facts.append(fact)
        arguments |= own
    plies = len(played.line) if played.proof else int(arguments.get("plies", QUIET_PLIES))
    return Explanation(tuple(facts), arguments, tuple(map(str, played.line[:plies])))


def unconfirmed(position: Position, option: ScoredMove) -> Explanation:
    return Explanation((Fact.UNCONFIRMED,), {"move": str(option.move), "side": position.turn})


def _findings(position: Position, played: ScoredMove, better: ScoredMove) -> list[Finding]:
    if ending := next(_endings(position, played.move, better.move), None):
        return [ending]
    cost, following = _cost(played, better), sequels(position, played, better)
    if cause := next(_causes(position, played, better.move), None):
        # A sequel that only repeats the reply adds nothing.
        told = 2 if "reply" in cause[1] else 0
        news = (sequel for sequel in following if int(sequel[1]["plies"]) > told)
        return [cause, cost, *islice(news, 1)]
    return [next(following, None) or _sending(position, played), cost]


def _endings(position: Position, played: Move, better: Move) -> Iterator[Finding]:
    after = position.play(played)
    if _wins(position, better):
        yield Fact.MISSES_WIN_NOW, {}
    for reply in after.legal_moves:
        if _wins(after, reply):
            yield Fact.ALLOWS_WIN_NOW, {"reply": str(reply)}


def _causes(position: Position, played: ScoredMove, better: Move) -> Iterator[Finding]:
    """What the move or its reply does at once, the most telling first."""
    after, instead = position.play(played.move), position.play(better)
    opponent = position.turn.other
    best_reply = played.line[1] if len(played.line) > 1 else None

    # A capture is blamed only when it is the reply that the search fears.
    at_risk_anyway = {reply.board for reply in instead.legal_moves if _takes(instead, reply)}
    if best_reply and _takes(after, best_reply) and best_reply.board not in at_risk_anyway:
        yield Fact.GIVES_BOARD, {"board": best_reply.board, "reply": str(best_reply)}
    if len(after.playable_boards) > 1 >= len(instead.playable_boards):
        yield Fact.GIVES_FREE_CHOICE, {}
    if _takes(position, better) and not _takes(position, played.move):
        yield Fact.MISSES_BOARD, {"board": better.board}
    still_threatened = threatens(after, opponent, better.board)
    if still_threatened and not threatens(instead, opponent, better.board):
        yield Fact.MISSES_BLOCK, {"board": better.board}
    if (
        best_reply
        and best_reply not in instead.legal_moves
        and not threatens(after, opponent, best_reply.board)
        and threatens(after.play(best_reply), opponent, best_reply.board)
    ):
        yield Fact.ALLOWS_THREAT, {"board": best_reply.board, "reply": str(best_reply)}


def _sending(position: Position, played: ScoredMove) -> Finding:
    """The last resort, when nothing on the board tells the two lines apart."""
    boards, reply = position.play(played.move).playable_boards, str(played.line[1])
    return Fact.SENDS, {"reply": reply} | ({"board": boards[0]} if len(boards) == 1 else {})


def _cost(played: ScoredMove, better: ScoredMove) -> Finding:
    if better.proof is Proof.WIN and played.proof:
        return Fact.MISSES_FORCED_WIN, {"leaving": played.proof}
    if played.proof is Proof.LOSS:
        return Fact.ALLOWS_FORCED_WIN, {}
    return Fact.LOWERS_SCORE, {"before": _as_on_its_cell(better), "after": _as_on_its_cell(played)}


def percent(score: float) -> float:
    return round(100 * score, 1)


def _as_on_its_cell(option: ScoredMove) -> int:
    """Halves round up, and only a proof reaches 0 or 100."""
    whole = int(percent(option.score) + 0.5)
    return whole if option.proof else min(max(whole, 1), 99)


def _wins(position: Position, move: Move) -> bool:
    """Only a move that closes its board can, and most are spared the cost of being played."""
    fills = (position.x[move.board] | position.o[move.board] | 1 << move.cell) == FULL
    outcome = position.play(move).outcome if fills or _takes(position, move) else None
    return bool(outcome and outcome.winner is position.turn)


def _takes(position: Position, move: Move) -> bool:
    return HAS_LINE[position.cells(position.turn)[move.board] | 1 << move.cell]
