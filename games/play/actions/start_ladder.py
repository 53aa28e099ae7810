from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark, Variant
from games.models import Game, Mode
from games.models.creatures import Creature
from games.play import pace
from games.play.actions.start import create_game, opponent_fields, rating_fields
from games.play.clock import TimeControl
from games.play.signals import online_game_started
from games.players.actions.players import lock_players
from games.results.queries.ladder import anchor_rating, ladder_ratings

LADDER_CLOCK = "1+1"


@transaction.atomic
def start_ladder_game(
    bot_id: int, side: Mark, opponent: int | Creature, variant: Variant, now: datetime
) -> Game:
    """Seat a bot against another, or against an anchor, unless one of them is playing."""
    seated = {side: bot_id} | ({side.other: opponent} if isinstance(opponent, int) else {})
    bots = lock_players(*seated.values())
    is_gone = len(bots) < len(seated) or any(bot.banned for bot in bots.values())
    if is_gone or pace.in_progress_at(pace.LIVE).of(*bots).exists():
        raise RefusalError(Refusal.UNAVAILABLE, _("That player is not available."))
    by_bot = ladder_ratings(bots, variant, now)
    ratings = {seat: by_bot[pk] for seat, pk in seated.items()}
    fields: dict[str, object] = {}
    for seat, pk in seated.items():
        fields |= {seat.value: bots[pk], f"{seat}_away_since": now}
    if isinstance(opponent, Creature):
        ratings[side.other] = anchor_rating(opponent, variant)
        fields |= {"computer_side": side.other, **opponent_fields(opponent.choice, variant)}
    initial_ms = TimeControl.parse(LADDER_CLOCK).initial_ms
    game = create_game(
        now,
        mode=Mode.ONLINE,
        variant=variant,
        with_bot=True,
        is_ladder=True,
        time_control=LADDER_CLOCK,
        x_ms=initial_ms,
        o_ms=initial_ms,
        **fields,
        **rating_fields(ratings),
    )
    transaction.on_commit(lambda: online_game_started.send(Game, game=game), robust=True)
    return game
