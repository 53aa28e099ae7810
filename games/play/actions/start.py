from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.refusals import Refusal, RefusalError
from games.engine import Mark, Variant
from games.models import Block, Game, Mode, Player
from games.models.creatures import CREATURE_BY_CHOICE
from games.models.game import unguessable_id
from games.models.game_choices import MATCH_ME, Opponent
from games.play import limits, pace, timing
from games.play.clock import TimeControl
from games.play.queries import count_own_games
from games.play.signals import online_game_started
from games.players.actions.players import lock_actor, lock_players
from games.players.meeting import names_on_meeting
from games.ratings.glicko import Glicko
from games.results.queries.solo import Strength, next_strength
from games.results.queries.statistics import rating_of

FIRST_MOVE_SECONDS = 45
#: An invitation's players are often in another app, or new to the game.
INVITED_FIRST_MOVE_SECONDS = 300
INVITED_GAME_WAITS = timedelta(days=1)
RANDOM_SIDE = "random"

_YOU_ARE_PLAYING = _("You are already in a game. Finish it first.")
_YOUR_DAYS_GAMES = ngettext_lazy(
    "You have %(most)d game with days per move, which is the limit. Finish it first.",
    "You have %(most)d games with days per move, which is the limit. Finish one first.",
    "most",
)


def pick_side(choice: str, game_id: str = "") -> Mark:
    """A random side follows from the game's id, so that a device that starts it too agrees."""
    if choice != RANDOM_SIDE:
        return Mark(choice)
    return Mark.X if ord((game_id or unguessable_id())[0]) % 2 else Mark.O


@transaction.atomic
def start_computer_game(
    player: Player,
    now: datetime,
    *,
    variant: str,
    level: Opponent,
    side: Mark,
    start: str = "",
    moves: str = "",
    first_move: str = "",
    game_id: str = "",
) -> Game:
    """Start a game, which is assisted if it has a `start` or `moves`. It must not be over.

    In their place, `first_move` is the player's own on the empty board.
    """
    lock_actor(player.pk)
    if started := _started_as(game_id, player):
        return started
    allow_own_game(player)
    rules = Variant(variant)
    opponent = next_strength(player, rules, side) if level == MATCH_ME else level
    return create_game(
        now,
        id=free_id(game_id),
        mode=Mode.COMPUTER,
        variant=variant,
        computer_side=side.other,
        start=start,
        moves=moves or first_move,
        given_plies=len(moves.split()),
        assisted=bool(start or moves),
        **opponent_fields(opponent, rules),
        **{side.value: player},
    )


@transaction.atomic
def start_same_device_game(
    player: Player,
    now: datetime,
    *,
    variant: str,
    tags: dict[str, str] | None = None,
    game_id: str = "",
) -> Game:
    lock_actor(player.pk)
    if started := _started_as(game_id, player):
        return started
    allow_own_game(player)
    seats = {"x": player, "o": player, "tags": tags or {}}
    return create_game(now, id=free_id(game_id), mode=Mode.SAME_DEVICE, variant=variant, **seats)


def _started_as(game_id: str, player: Player) -> Game | None:
    """The device may have begun the game and sent it, while the request for it was held up."""
    return Game.objects.of(player.pk).filter(pk=game_id).first() if game_id else None


def free_id(wanted: str | None) -> str:
    return wanted if wanted and not Game.objects.filter(pk=wanted).exists() else unguessable_id()


@transaction.atomic
def start_online_game(
    x_id: int,
    o_id: int,
    now: datetime,
    *,
    variant: str,
    time_control: str,
    rated: bool = False,
    by_invitation: bool = False,
    series_scores: tuple[float, float] = (0, 0),
    event: str = "",
    event_names: dict[int, str] | None = None,
) -> Game:
    """Seat two players, unless either has no room for another game at that pace."""
    players, its_pace = lock_players(x_id, o_id), pace.pace_for(time_control)
    if x_id == o_id:
        raise RefusalError(Refusal.NOT_ALLOWED, _("You cannot play yourself online."))
    if (
        len(players) < 2
        or any(player.banned or player.merged_into_id for player in players.values())
        or Block.objects.between(x_id, o_id).exists()
    ):
        raise RefusalError(Refusal.UNAVAILABLE, _("That player is not available."))
    names = names_on_meeting(x_id, o_id) | (event_names or {})
    for player in players.values():
        require_free(player, its_pace)
    require_fit_for(players.values(), its_pace, rated=rated)

    seated = {Mark.X: x_id, Mark.O: o_id}
    initial_ms = TimeControl.parse(time_control).initial_ms if time_control else 0
    waits_for_both = by_invitation and its_pace.keeps_players_busy
    game = create_game(
        now,
        mode=Mode.ONLINE,
        pace=its_pace.name,
        variant=variant,
        x=players[x_id],
        o=players[o_id],
        tags={side: names[pk] for side, pk in (("X", x_id), ("O", o_id)) if pk in names},
        event=event,
        with_bot=any(player.is_bot for player in players.values()),
        time_control=time_control,
        x_ms=initial_ms,
        o_ms=initial_ms,
        first_move_seconds=INVITED_FIRST_MOVE_SECONDS if by_invitation else FIRST_MOVE_SECONDS,
        waits_until=now + INVITED_GAME_WAITS if waits_for_both else None,
        x_away_since=now,
        o_away_since=now,
        x_series_score=series_scores[0],
        o_series_score=series_scores[1],
        rated=rated,
        **rating_fields(
            {side: rating_of(pk, now, its_pace.name) for side, pk in seated.items() if rated}
        ),
    )
    if its_pace is pace.DAYS:
        Player.objects.filter(pk__in=players).update(plays_by_days=True)
    transaction.on_commit(lambda: online_game_started.send(Game, game=game), robust=True)
    return game


def require_fit_for(players: Collection[Player], at: pace.Pace, *, rated: bool) -> None:
    """Refuse a kind of game that a guest or a bot among its players cannot have."""
    if any(player.is_bot for player in players):
        if rated:
            raise RefusalError(Refusal.NOT_ALLOWED, _("A game against a bot cannot be rated."))
        if at is pace.DAYS:
            raise RefusalError(Refusal.NOT_ALLOWED, _("A bot plays no games with days per move."))
    if rated and not all(player.has_account for player in players):
        raise RefusalError(
            Refusal.NOT_ALLOWED, _("A rated game needs both players to be signed in.")
        )


def require_free(player: Player, at: pace.Pace, *, is_actor: bool = False) -> None:
    """Refuse a player who cannot start one more game at this pace. The actor is called "you"."""
    games = pace.keeping_players_busy() if at.keeps_players_busy else pace.in_progress_at(at)
    playing = games.of(player.pk).count()
    if not at.keeps_players_busy:
        message = _YOUR_DAYS_GAMES if is_actor else None
        limits.DAYS_GAMES.enforce(playing + 1, message, name=player.name)
    elif playing:
        message = _YOU_ARE_PLAYING if is_actor else _("%(name)s is already in a game.")
        raise RefusalError(Refusal.ALREADY_PLAYING, message, name=player.shown_name)


def start_rematch(game: Game, now: datetime, side: Mark, game_id: str = "") -> Game:
    """The same game again, with the sides swapped. `side` was the asker's.

    Against the computer, the loser moves first.
    """
    player = game.player(side)
    assert player
    if game_id and (game_id == game.pk or Game.objects.filter(rematch=game_id).exists()):
        game_id = ""
    if game.opponent:
        side = {side.value: Mark.O, side.other.value: Mark.X}.get(game.result, side.other)
        return start_computer_game(
            player, now, variant=game.variant, level=game.opponent, side=side, game_id=game_id
        )
    if game.mode == Mode.ONLINE and game.x_id and game.o_id:
        return start_online_game(
            game.o_id,
            game.x_id,
            now,
            variant=game.variant,
            time_control=game.time_control,
            rated=game.rated,
            series_scores=(game.series_score(Mark.O), game.series_score(Mark.X)),
        )
    names = game.tags if game.mode == Mode.SAME_DEVICE else {}  # not an imported record's
    swapped = {Mark[mark].other.name: name for mark, name in names.items()}
    return start_same_device_game(player, now, variant=game.variant, tags=swapped, game_id=game_id)


def allow_own_game(player: Player) -> None:
    """Count one more game that has no other player in it. Raises RefusalError past a limit."""
    limits.NEW_GAMES.spend(player.pk)
    limits.STORED_GAMES.enforce(count_own_games(player.pk) + 1)


def opponent_fields(opponent: Opponent | Strength, variant: Variant) -> dict[str, object]:
    """Those of a new game against a named opponent, or against Match me at a strength."""
    if isinstance(opponent, Strength):
        rating, level = opponent
        return {"level": level, "opponent_rating": rating, "matched": True, "solo_rated": True}
    creature = CREATURE_BY_CHOICE[opponent]
    return {
        "level": creature.level_reached,
        "creature": "" if creature.level else creature.key,
        "opponent_rating": creature.rung.ratings[variant],
    }


def rating_fields(ratings: dict[Mark, Glicko]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for side, rating in ratings.items():
        fields[f"{side}_rating"] = round(rating.rating)
        fields[f"{side}_provisional"] = rating.is_provisional
    return fields


def create_game(now: datetime, **fields: Any) -> Game:
    game = Game(created_at=now, turn_started_at=now, **fields)
    game.deadline = timing.next_deadline(game)
    game.save(force_insert=True)
    return game
