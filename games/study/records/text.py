"""Stored games as text."""

from games.engine import Mark, Move
from games.engine.records import Record, bot_tags, descriptive_tags, format_record
from games.models import Game, Mode, Player
from games.study.records.dates import date_tags

#: Names the game that a record was first exported from, so that import knows a copy.
ID_TAG = "CaveId"
#: Whose the moves are: the side that the exporter played, and how many moves the game was given.
SIDE_TAG, GIVEN_TAG = "CaveSide", "CaveGiven"


def export_game(game: Game, exporter: Player | None = None) -> str:
    seats = game.seats_of(exporter.pk if exporter else None)
    side = game.own_side if len(seats) == len(Mark) else "".join(seats)
    whose = {GIVEN_TAG: game.given_plies, SIDE_TAG: side}
    tags = tags_of(game) | {name: str(value) for name, value in whose.items() if value}
    return format_record(record_of(game, tags))


def record_of(game: Game, tags: dict[str, str]) -> Record:
    moves = tuple(map(Move.parse, game.move_list))
    seconds = tuple(game.move_seconds) if game.move_times else ()
    return Record(game.start_position, moves, game.result or None, tags, seconds=seconds)


def moves_text(record: Record) -> str:
    """A record's moves, as a game stores them."""
    return " ".join(map(str, record.moves))


def tags_of(game: Game) -> dict[str, str]:
    """The tags of a game's record."""
    if game.mode == Mode.IMPORTED:
        tags = descriptive_tags(game.tags)
    else:
        tags = {side.name: game.recorded_name(side) for side in Mark}
        tags |= bot_tags(filter(game.is_bot, Mark))
        tags |= {"Termination": game.reason, "TimeControl": game.time_control}
        tags = {name: value for name, value in tags.items() if value}
    tags |= date_tags(game.created_at, tags) | {ID_TAG: tags.get(ID_TAG) or game.pk}
    return dict(sorted(tags.items()))  # PostgreSQL does not keep their order
