"""The computer's part in a game: its replies and its hints."""

import asyncio
import logging
import random
from contextlib import suppress
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.ai import LEVELS, choose_move
from games.ai.ladder import choose_move_at
from games.base.refusals import Refusal, RefusalError
from games.base.tasks import spawn
from games.engine import Move
from games.models import Game
from games.play.actions.moves import play_computer_move
from games.play.search_pool import Priority, pool
from games.sockets.game_threads import game_threads

logger = logging.getLogger(__name__)

# Only saves repeated work in this process. The game's version is what keeps replies single.
_replies: dict[str, tuple[int, asyncio.Task[None]]] = {}


def reply_if_due(game: Game) -> None:
    """Start on the computer's move if it is its turn, and drop one that is no longer wanted."""
    if game.id in _replies:
        version, task = _replies[game.id]
        if version >= game.version:
            return
        task.cancel()
    if game.is_computers_turn:
        task = spawn(_reply(game))
        _replies[game.id] = game.version, task
        task.add_done_callback(partial(_forget, game.id))


async def find_hint(game: Game, player_id: int | None) -> Move:
    search = pool.submit(
        partial(choose_move, game.position, max(LEVELS)), player_id, Priority.ADVICE
    )
    try:
        return await asyncio.wrap_future(search)
    except Exception:
        logger.exception("The search for a hint failed in game %s", game.id)
        raise RefusalError(Refusal.TRY_AGAIN, _("The computer found no hint. Try again.")) from None


async def _reply(game: Game) -> None:
    # A named opponent plays as it does today, though the ladder may have been rated again.
    position, named = game.position, game.named_opponent
    rating = named.rung.ratings[position.variant] if named else game.opponent_rating
    assert rating is not None
    search = partial(choose_move_at, position, rating)
    priority = Priority.LADDER if game.is_ladder else Priority.REPLY
    try:
        move = await asyncio.wrap_future(pool.submit(search, game.x_id or game.o_id, priority))
    except Exception:
        logger.exception("The search failed in game %s, so any legal move is played", game.id)
        move = random.choice(position.legal_moves)
    with suppress(RefusalError):  # its player has deleted the game meanwhile
        reply = partial(play_computer_move, game.id, timezone.now(), move, game.version)
        await game_threads.run(game.id, reply)


def _forget(game_id: str, task: asyncio.Task[None]) -> None:
    if game_id in _replies and _replies[game_id][1] is task:
        del _replies[game_id]
