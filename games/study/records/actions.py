import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q

from games.base.tasks import in_batches
from games.engine import Mark
from games.engine.records import Record
from games.models import Ending, Game, Mode, OwnSide, Player, Review
from games.models.bulk import PreparedGames
from games.play.limits import STORED_GAMES
from games.play.queries import count_own_games
from games.players.actions.players import lock_actor
from games.study.records.dates import times_played
from games.study.records.duplicates import (
    copies_among,
    originals_of,
    possible_originals,
    without_repeats,
)
from games.study.records.queries import games_of_unknown_side
from games.study.records.text import GIVEN_TAG, SIDE_TAG, moves_text
from games.study.signals import own_moves_changed

#: The endings off the board that go with each result.
_ENDINGS_BY_RESULT = {
    "x": (Ending.RESIGNATION, Ending.TIME, Ending.ABANDONMENT),
    "o": (Ending.RESIGNATION, Ending.TIME, Ending.ABANDONMENT),
    "draw": (Ending.AGREEMENT, Ending.ABANDONMENT),
    None: (Ending.ABORTED, Ending.ABANDONMENT),
}
_PGN_TERMINATIONS = {"time forfeit": Ending.TIME, "abandoned": Ending.ABANDONMENT}
_COMPUTER = re.compile(r"computer(, level \d|, match me| \(\w+\))?")


def import_games(
    player: Player, now: datetime, records: Sequence[Record], day_first: bool = True
) -> list[Game]:
    """Keep all the games that the player does not have yet, or none. Returns those kept.

    They never pass through `finish`, so they count for nothing.
    """
    records = without_repeats(records)
    games = list(map(partial(_game_of, player), records, times_played(records, now, day_first)))
    possible = possible_originals(player, records)
    _put_in_order(games, player)
    while True:
        # Comparing games and making rows are slow, and on SQLite every move would wait for them.
        stored = count_own_games(player.pk)
        originals = originals_of(records, possible.all())
        new = [game for game, original in zip(games, originals, strict=True) if not original]
        if new:
            STORED_GAMES.enforce(stored + len(new))
        prepared = PreparedGames(new)
        with transaction.atomic():
            lock_actor(player.pk)
            if count_own_games(player.pk) == stored:  # else another import came between
                prepared.insert()
                return new


@transaction.atomic
def name_sides(player: Player, now: datetime, *, name: str = "", side: str = "") -> int:
    """In imports whose side is unknown, the player had the one with this name, or this side."""
    lock_actor(player.pk)
    ids_by_side: dict[str, list[str]] = defaultdict(list)
    for game_id, tags in games_of_unknown_side(player).values_list("pk", "tags"):
        named = [mark.value for mark in Mark if tags.get(mark.name) == name]
        if own := side or (OwnSide.BOTH if len(named) == len(Mark) else "".join(named)):
            ids_by_side[own].append(game_id)
    for own, ids in ids_by_side.items():
        games = Game.objects.filter(pk__among=ids)
        games.update(own_side=own)
        for game in games.filter(review__isnull=False):
            own_moves_changed.send(Game, game=game, now=now)
    return sum(map(len, ids_by_side.values()))


def drop_copies(guest: Player, account: Player, now: datetime) -> None:
    """Before a merge, delete each one's imports of games that the other has. Both are locked."""
    pairs: list[tuple[Game, Game]] = []
    for importer, holder in (guest, account), (account, guest):
        pairs = copies_among(importer, holder, spared={original.pk for _copy, original in pairs})
        copy_ids = [copy.pk for copy, _original in pairs]
        reviewed = Review.objects.filter(game__among=copy_ids, requested_at=None)
        reviewed_ids = set(reviewed.values_list("game", flat=True))
        for copy, original in pairs:
            was_told = copy.own_side and not original.own_side and original.x_id == original.o_id
            if was_told:
                original.own_side = copy.own_side
                Game.objects.filter(pk=original.pk).update(own_side=copy.own_side)
            if copy.pk in reviewed_ids and copy.moves == original.moves and original.is_over:
                _move_study(copy, original)
            if copy.pk in reviewed_ids or (was_told and hasattr(original, "review")):
                own_moves_changed.send(Game, game=original, now=now)
        for batch in in_batches(copy_ids):
            Game.objects.filter(pk__among=batch).delete()


def _move_study(copy: Game, original: Game) -> None:
    """The original takes the review and the exercises that it lacks, with their schedules."""
    if not Review.objects.filter(game=original).exists():
        Review.objects.filter(game=copy).update(game=original)
    held = list(original.exercises.values_list("ply", flat=True))
    copy.exercises.exclude(ply__in=held).update(game=original)


def _game_of(player: Player, record: Record, played_at: datetime) -> Game:
    tags = dict(record.tags)
    side, given = tags.pop(SIDE_TAG, "").lower(), tags.pop(GIVEN_TAG, "")
    game = Game(
        mode=Mode.IMPORTED,
        variant=record.start.variant,
        start=record.start_fen,
        moves=moves_text(record),
        given_plies=min(int(given), len(record.moves)) if given.isdecimal() else 0,
        own_side=_own_side(player, tags, side),
        tags=tags,
        x=player,
        o=player,
        created_at=played_at,
        turn_started_at=played_at,
        finished_at=played_at,
        result=record.result or "",
        reason=_ending_of(record),
    )
    game.set_opening_key()
    game.move_seconds = record.seconds
    return game


def _own_side(player: Player, tags: Mapping[str, str], exporters: str) -> str:
    """The exporter's side, the one with the player's name, or the one that faces our computer."""
    names = {side: tags.get(side.name, "").casefold() for side in Mark}
    named = [side for side in Mark if names[side] == player.name.casefold()]
    if exporters in OwnSide.values:
        # If the other side has the player's name, it may have been their opponent who exported it.
        return "" if [side.other for side in named] == [exporters] else exporters
    sides = named or [side for side in Mark if _COMPUTER.fullmatch(names[side.other])]
    return sides[0].value if len(sides) == 1 else ""


def _put_in_order(games: list[Game], player: Player) -> None:
    """Games of one second go a microsecond apart, after those that the player has in it."""
    seconds = {game.created_at for game in games}
    span = min(seconds), max(seconds) + timedelta(seconds=1)
    # The span is beside each seat, so that each finds its own index.
    as_x, as_o = (Q(**{side.value: player}, created_at__range=span) for side in Mark)
    held = Game.objects.filter(as_x | as_o).order_by("created_at")
    latest = {one.replace(microsecond=0): one for one in held.values_list("created_at", flat=True)}
    for game in games:
        second = game.created_at
        if second in latest:
            game.created_at = latest[second] + timedelta(microseconds=1)
        latest[second] = game.turn_started_at = game.finished_at = game.created_at


def _ending_of(record: Record) -> str:
    if record.reason:
        return record.reason
    stated = record.tags.get("Termination", "").lower()
    ending = _PGN_TERMINATIONS.get(stated, stated)
    return ending if ending in _ENDINGS_BY_RESULT[record.result] else Ending.RECORDED
