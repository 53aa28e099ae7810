"""What the book and a player's own games say of an opening."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q
from django.db.models.functions import Left
from django_stubs_ext import StrOrPromise

from games.ai.book import look_up
from games.engine import Mark, Move, Position, Variant
from games.models import Game, Player, Result
from games.models.game_indexes import HAS_OPENING_KEY
from games.study.openings.names import name_of_line


@dataclass
class OwnResults:
    games: int = 0
    wins: int = 0
    draws: int = 0


class Opening(NamedTuple):
    name: StrOrPromise | None
    book_moves: list[str]  # up to the game's last position in the book
    left_by: Mark | None = None  # None if the game ended first
    left_by_viewer: bool = False

    @property
    def left_at(self) -> int:
        """The number of the move that left the book."""
        return Position().move_number(len(self.book_moves) + 1)


def opening_of(game: Game, viewer_id: int | None) -> Opening | None:
    """None for a game with no moves, or one that began at a position that was set up."""
    if game.start or not game.moves:
        return None
    moves = list(map(Move.parse, game.move_list))
    name, position = name_of_line(moves), game.start_position
    for ply, move in enumerate(moves):
        if not look_up(position := position.play(move)):
            is_own = viewer_id is not None and game.author_of(ply) == viewer_id
            return Opening(name, game.move_list[:ply], game.turn_after(ply), is_own)
    return Opening(name, game.move_list)


def own_results(player: Player, variant: Variant, key: str) -> dict[str, dict[Mark, OwnResults]]:
    """Of the games that began with that line: by the key of a line one move longer, and by side."""
    results: dict[str, dict[Mark, OwnResults]] = defaultdict(lambda: defaultdict(OwnResults))
    # A range, since LIKE would pass over the index. Every move's letter comes before z.
    longer = HAS_OPENING_KEY & Q(opening_key__gt=key, opening_key__lt=f"{key}z")
    games = Game.objects.filter(longer, variant=variant)
    for side in Mark:
        played = Q(**{side: player}) & (~Q(**{side.other: player}) | Q(own_side=side))
        rows = games.filter(played).values_list(Left("opening_key", len(key) + 2), "result")
        for line, result, count in rows.annotate(count=Count("*")):
            tally = results[line][side]
            tally.games += count
            tally.wins += count * (result == side)
            tally.draws += count * (result == Result.DRAW)
    return results
