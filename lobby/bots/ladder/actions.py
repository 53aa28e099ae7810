"""Starting the ladder's games, and deleting its old ones."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Subquery, Sum

from games.base.refusals import RefusalError
from games.engine import Mark, Variant
from games.models import Connection, Game, LadderRating, Process
from games.models.creatures import CREATURE_BY_CHOICE
from games.play import pace
from games.play.actions.start_ladder import start_ladder_game
from games.results.queries.ladder import ladder_ratings
from games.sockets.actions.heartbeats import STALL_AFTER
from lobby.bots.ladder import limits
from lobby.bots.ladder.pairing import RecentGame, Seeker, pair

#: People count as playing for this long after one of them begins a game of any kind.
PEOPLE_PLAY_FOR = timedelta(minutes=10)


def start_next_game(now: datetime) -> Game | None:
    """If one is due. It goes to the bot whose last game began the longest ago."""
    wishes = _wishes()
    if not wishes or not _is_game_due(now):
        return None
    recent = _games_of_the_last_hour(now)
    busy = {pk for seats in pace.in_progress_at(pace.LIVE).values_list("x", "o") for pk in seats}
    turns = {pk: turn for turn, pk in enumerate(recent)}
    free = [wish for wish in wishes if wish[0] not in busy]
    due = [pk for pk, *_ in free if len(recent.get(pk, [])) < limits.GAMES_AN_HOUR.most]
    if not due:
        return None
    ratings = {one: ladder_ratings([pk for pk, *_ in free], one, now) for one in Variant}
    # One that has had its hour's games can still be an opponent. It has them within minutes, so
    # bots that connected at different times would otherwise never meet.
    seekers = {
        pk: Seeker(pk, owner, {one: ratings[one][pk] for one in Variant if only in ("", one)})
        for pk, owner, only in free
    }
    first = seekers.pop(min(due, key=lambda pk: turns.get(pk, -1)))
    others = list(seekers.values())
    with suppress(RefusalError):  # another process, or a person's challenge, was first
        return start_ladder_game(*pair(first, recent.get(first.id, []), others), now)
    return None


def delete_old_games() -> None:
    """Delete the games that are not among the latest of either of their bots."""
    kept = limits.GAMES_KEPT.most
    totals = LadderRating.objects.values("player").annotate(total=Sum("games"))
    cutoffs: dict[int, datetime] = {}
    for bot_id in totals.filter(total__gt=kept).values_list("player", flat=True):
        own = Game.objects.of(bot_id).filter(is_ladder=True).order_by("-created_at")
        for cutoff in own.values_list("created_at", flat=True)[kept : kept + 1]:
            cutoffs[bot_id] = cutoff
    for bot_id, cutoff in cutoffs.items():
        old = Game.objects.of(bot_id).filter(is_ladder=True, created_at__lte=cutoff)
        unwanted = [
            pk
            for pk, at, *seats in old.values_list("pk", "created_at", "x", "o")
            if all(seat in cutoffs and at <= cutoffs[seat] for seat in seats if seat)
        ]
        Game.objects.filter(pk__among=unwanted).delete()


def _wishes() -> list[tuple[int, int, str]]:
    """Each bot that seeks a game, with its owner and its only variant."""
    # A stopped process's sockets keep their rows for a while, and their bots may not come back.
    latest = Process.objects.order_by("-heartbeat_at").values("heartbeat_at")[:1]
    seeking = Connection.objects.filter(
        seeks_ladder=True, revoked=False, process__heartbeat_at__gte=Subquery(latest) - STALL_AFTER
    )
    return list(seeking.values_list("player", "player__owner", "only_variant"))


def _is_game_due(now: datetime) -> bool:
    lately = Game.objects.filter(created_at__gt=now - PEOPLE_PLAY_FOR, is_ladder=False)
    are_people_playing = lately.exists() or pace.keeping_players_busy().exists()
    limit = limits.GAMES_BESIDE_PEOPLE if are_people_playing else limits.GAMES_A_MINUTE
    gap = timedelta(minutes=1) / limit.most
    return not Game.objects.filter(created_at__gt=now - gap, is_ladder=True).exists()


def _games_of_the_last_hour(now: datetime) -> dict[int, list[RecentGame]]:
    """Each bot's, from the oldest. The bots are in the order of their last games."""
    games = Game.objects.filter(created_at__gt=now - timedelta(hours=1), is_ladder=True)
    recent: dict[int, list[RecentGame]] = {}
    for variant, x, o, level, creature in games.order_by("created_at").values_list(
        "variant", "x", "o", "level", "creature"
    ):
        anchor = CREATURE_BY_CHOICE.get(creature or level or "")
        for side, bot_id, other in (Mark.X, x, o), (Mark.O, o, x):
            if bot_id:
                recent[bot_id] = [
                    *recent.pop(bot_id, []),
                    RecentGame(variant, side, other or anchor),
                ]
    return recent
