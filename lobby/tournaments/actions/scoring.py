"""Counting a game, in the transaction that ends it."""

from datetime import datetime, timedelta

from games.engine import Mark
from games.models import Result
from games.play.signals import GameResult
from lobby.models import Entry, Pairing, Phase
from lobby.models.tournament import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN
from lobby.tournaments.actions.locks import lock_tournament

#: Time to see the result, and then the standings. The page turns to them after 4 seconds.
REST = timedelta(seconds=7)


def score(ended: GameResult) -> None:
    now, tournament = ended.finished_at, lock_tournament(ended.event)
    unscored = Pairing.objects.select_related("x", "o").filter(is_over=False)
    pairing = unscored.filter(game=ended.game_id).first()
    if not (tournament and pairing):
        return
    is_in_time = tournament.phase_at(now) is not Phase.OVER
    pairing.is_over, pairing.result = True, ended.result if is_in_time else ""
    pairing.save()
    for side, entry in (Mark.X, pairing.x), (Mark.O, pairing.o):
        entry.ready_at = now + REST
        if pairing.result:
            _count(entry, side, pairing.result, now)
        if entry.state == Entry.State.ACTIVE and side in ended.no_shows:
            entry.state = Entry.State.MISSED
        entry.save()


def _count(entry: Entry, side: Mark, result: str, now: datetime) -> None:
    entry.sides += 1 if side is Mark.X else -1
    if result == side.other:
        entry.losses += 1
        return
    entry.scored_at = now
    if result == Result.DRAW:
        entry.draws, entry.points = entry.draws + 1, entry.points + POINTS_FOR_A_DRAW
    else:
        entry.wins, entry.points = entry.wins + 1, entry.points + POINTS_FOR_A_WIN
