"""Which of some records are games that a player has already."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Q, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from games.engine.records import Record, descriptive_tags
from games.models import Game, Mode, Player
from games.models.game import GameQuerySet
from games.models.game_indexes import OPENING, OPENING_LETTERS
from games.study.records.text import GIVEN_TAG, ID_TAG, SIDE_TAG, moves_text, record_of, tags_of

#: Export adds these. A game that was imported without them says nothing against them.
_ADDED_BY_EXPORT = (ID_TAG, "UTCDate", "UTCTime")


def possible_originals(player: Player, records: Sequence[Record]) -> GameQuerySet:
    """The player's games that `originals_of` could match. Two different ids never match."""
    ids = {record.tags[ID_TAG] for record in records if ID_TAG in record.tags}
    lines, own = set(map(moves_text, records)), Game.objects.of(player.pk)
    # Through the indexes first, so that the moves of all the player's games are not read.
    finished = own.filter(finished_at__isnull=False).alias(opening=OPENING)
    opening_alike = finished.filter(opening__among={line[:OPENING_LETTERS] for line in lines})
    parts = own.filter(finished_at=None), opening_alike, own.filter(pk__among=ids)
    first, *others = (part.values("pk") for part in parts)
    near = Game.objects.filter(pk__in=first.union(*others))

    lines_without_id = {moves_text(record) for record in records if ID_TAG not in record.tags}
    no_other_id = Q(exported_as__among=ids) | ~Q(tags__has_key=ID_TAG)
    imported_alike = Q(mode=Mode.IMPORTED, moves__among=lines) & no_other_id
    alike = Q(pk__among=ids) | Q(moves__among=lines_without_id) | imported_alike
    games = near.alias(exported_as=Cast(KT(f"tags__{ID_TAG}"), TextField()))
    return games.filter(alike).with_players().order_by("created_at", "pk")


def without_repeats(records: Sequence[Record]) -> list[Record]:
    """Two exports that were joined may each hold a game. Only its id shows it to be the same."""
    keys = (
        (record.tags[ID_TAG], record.start, record.moves) if ID_TAG in record.tags else place
        for place, record in enumerate(records)
    )
    return list(dict(zip(keys, records, strict=True)).values())


def copies_among(importer: Player, holder: Player, spared: set[str]) -> list[tuple[Game, Game]]:
    """Each import that the holder would have been told they had already, with their game."""
    games = Game.objects.filter(x=importer, mode=Mode.IMPORTED)
    if not games.exists():
        return []
    # An account's thousands of imports are not all replayed for the sake of a guest's few games.
    held, tag = Game.objects.of(holder.pk), KT(f"tags__{ID_TAG}")
    alike = games.alias(tag=tag).filter(
        Q(moves__in=held.values("moves"))
        | Q(tag__in=held.values("pk"))
        | Q(tag__in=held.values_list(tag))
    )
    imported = [game for game in alike if game.pk not in spared]
    if not imported:
        return []
    imported.sort(key=lambda game: game.created_at)  # or SQLite walks all their games by date
    records = [record_of(game, descriptive_tags(game.tags)) for game in imported]
    originals = originals_of(records, possible_originals(holder, records))
    return [
        (copy, original) for copy, original in zip(imported, originals, strict=True) if original
    ]


def originals_of(records: Sequence[Record], held: Iterable[Game]) -> list[Game | None]:
    """For each record, the game that it is a copy of.

    Two games can have the same moves, so a game that has no id to go by answers for one record.
    """
    held = list(held)
    by_id = {game.tags[ID_TAG]: game for game in held if ID_TAG in game.tags}
    by_id |= {game.pk: game for game in held}
    originals = [_exported_from(record, by_id) for record in records]
    taken = {game.pk for game in originals if game}
    alike: dict[tuple[str, ...], list[tuple[Game, dict[str, str]]]] = defaultdict(list)
    for game in held:
        if game.pk not in taken:
            alike[game.variant, game.start, game.moves, game.result].append((game, _known(game)))
    for index, record in enumerate(records):
        key = record.start.variant, record.start_fen, moves_text(record), record.result or ""
        for place, (game, known) in enumerate([] if originals[index] else alike[key]):
            if _agree(record, game, known):
                originals[index] = game
                del alike[key][place]
                break
    return originals


def _exported_from(record: Record, by_id: dict[str, Game]) -> Game | None:
    """The game may have gone on since, and its players may have new names."""
    game = by_id.get(record.tags.get(ID_TAG, ""))
    if not game or (game.variant, game.start) != (record.start.variant, record.start_fen):
        return None
    return game if game.moves.startswith(moves_text(record)) else None


def _known(game: Game) -> dict[str, str]:
    if game.mode != Mode.IMPORTED:
        return tags_of(game)
    return {"Date": tags_of(game)["Date"]} | descriptive_tags(game.tags)


def _agree(record: Record, game: Game, known: dict[str, str]) -> bool:
    """The record says nothing that is not so of the game."""
    if game.mode == Mode.IMPORTED:
        excused = {name for name in _ADDED_BY_EXPORT if name not in known}
    elif "Date" in record.tags:
        excused = {"X", "O"}  # players can change their names
    elif game.is_over:
        excused = set()
    else:
        return False  # the moves so far of a game in play, pasted to have them reviewed
    excused |= {SIDE_TAG, GIVEN_TAG}
    return all(known.get(name) == value or name in excused for name, value in record.tags.items())
