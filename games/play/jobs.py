from contextlib import suppress

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.base.refusals import RefusalError
from games.base.tasks import Job, in_batches
from games.models import Game, Mode
from games.play import computer, pace
from games.play.actions import outages, seats
from games.play.actions.moves import claim_computer_turn
from games.play.consumers import GameConsumer
from games.sockets.game_threads import game_threads
from games.sockets.heartbeat import this_process

#: Redis can lose a broadcast with no sign. The move then comes within the lag that is forgiven.
#: Time that is given back to all games at once has no broadcast.
REPAIR_SECONDS = 0.4 if settings.REDIS_URL else 1


async def enforce_deadlines() -> None:
    await database_sync_to_async(outages.enforce_deadlines)(this_process.id)


async def answer_forgotten_turns() -> None:
    for game in await _claim_computer_turns():
        computer.reply_if_due(game)


async def correct_seats() -> None:
    """Mend the presence of seats whose sockets opened or closed just before a failure.

    A days game is corrected when either of its players next opens it.
    """
    await database_sync_to_async(seats.update_seats)(pace.in_progress_at(pace.LIVE), timezone.now())


async def repair_lost_broadcasts() -> None:
    sockets = GameConsumer.open_here()
    versions = await _stored_versions({socket.game_id for socket in sockets})
    behind = [one for one in sockets if 0 <= one.version < versions.get(one.game_id, 0)]
    for batch in in_batches(behind):
        games = await _stored_games({socket.game_id for socket in batch})
        for socket in batch:
            if socket.game_id in games:
                await socket.catch_up(games[socket.game_id])


async def show_new_names() -> None:
    """A rename tells only the online games in progress, since a player may have thousands more."""
    sockets = [socket for socket in GameConsumer.open_here() if socket.version >= 0]
    names = await _stored_names({socket.game_id for socket in sockets})
    for socket in sockets:
        if names.get(socket.game_id, socket.stored_names) != socket.stored_names:
            with suppress(RefusalError):  # it has just been deleted
                await socket.resend()


async def send_beats() -> None:
    for sockets in in_batches(GameConsumer.open_here()):
        versions = await _stored_versions({socket.game_id for socket in sockets})
        for socket in sockets:
            if socket.game_id in versions:
                await socket.beat(versions[socket.game_id])


@database_sync_to_async
def _claim_computer_turns() -> list[Game]:
    now = timezone.now()
    overdue = Game.objects.filter(deadline__lte=now).exclude(computer_side="")
    return [game for game in overdue if game.is_computers_turn and claim_computer_turn(game, now)]


@database_sync_to_async
def _stored_versions(game_ids: set[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__among=game_ids).values_list("pk", "version"))


@database_sync_to_async
def _stored_names(game_ids: set[str]) -> dict[str, tuple[str | None, ...]]:
    untold = Game.objects.filter(pk__among=game_ids).exclude(mode=Mode.ONLINE, finished_at=None)
    return {pk: (x, o) for pk, x, o in untold.values_list("pk", "x__name", "o__name")}


@database_sync_to_async
def _stored_games(game_ids: set[str]) -> dict[str, Game]:
    return {game.pk: game for game in Game.objects.filter(pk__among=game_ids).with_players()}


JOBS: list[Job] = [
    (1, game_threads.renew_connections),
    (1, enforce_deadlines),
    (1, answer_forgotten_turns),
    (REPAIR_SECONDS, repair_lost_broadcasts),
    (1, show_new_names),
    (5, send_beats),
    (10, correct_seats),
]
