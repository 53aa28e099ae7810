"""The few moves of a reviewed game that its reader is shown first, and their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import Literal

from django.utils.translation import gettext as _

from games.ai import Proof
from games.ai.review import Fact, Grade, MoveReview
from games.engine import Mark, Position
from games.models import Game, Player, Result
from games.play.fair_play import positions_of
from games.study.reviews.explanations import sentence
from games.study.reviews.praise import Praise, praise_among

MOST_MOMENTS = 3
#: A side is ahead above this expected score, and still has a real chance down to the next.
AHEAD, IN_THE_GAME = 65, 35
#: Below this, another try is hardly worth it.
SLIM_CHANCE = 20
#: How many of the game's own moves show what a good one led to.
GOOD_LINE_PLIES = 4
#: Moments are looked for this many more moves back from the end at a time.
STAGE_PLIES = 12
#: Praise for a move depends on this many before it.
CONTEXT_PLIES = 2


@dataclass(frozen=True)
class KeyMoment:
    kind: Literal["turning-point", "fault", "praise"]
    ply: int  # the number of moves before it
    text: str
    line: tuple[str, ...]  # the move, and what follows from it
    better: str | None = None


def stages_of(game: Game) -> list[int]:
    """Each number of a game's last moves from which its key moments may be settled."""
    return [*range(STAGE_PLIES + CONTEXT_PLIES, game.ply, STAGE_PLIES), game.ply]


class KeyMoments:
    """From the reviews of a game's last `moves`. `you` is the reader's side, if they had just one.

    They come from the shortest ending that has the turning point, another fault and some praise.
    So they are settled before the review is whole, and the rest of it cannot change them.
    """

    def __init__(self, game: Game, moves: Sequence[MoveReview], you: Mark | None):
        self._game, self.last_moves, self._you = game, moves, you
        self._first = game.ply - len(moves)
        self.moves = dict(enumerate(moves, self._first))
        self._played = [
            ply
            for ply, move in self.moves.items()
            if ply >= game.given_plies and you in (None, move.side)
        ]
        self.is_whole = not self._first

    @cached_property
    def positions(self) -> list[Position]:
        return positions_of(self._game)

    @property
    def are_settled(self) -> bool:
        """Nothing else here may be asked until they are."""
        return self.is_whole or self._from_an_ending is not None

    @cached_property
    def turning_point(self) -> int | None:
        """The last fault that cost a lead, or a real chance, and was never made good.

        A grave one is preferred, and one where there was more than a draw to play for.
        """
        moves = self.moves
        if for_good := self._faults_for_good(self._played):
            return max(for_good, key=lambda ply: (_weight(moves[ply]), ply))
        if self._game.result == Result.DRAW:
            return None
        # A game that slid away, with no one fault to blame, is taken up at its last chance.
        faults = self._costly_faults(self._played)
        slides = [ply for ply in faults if self._at_end(moves[ply].side) < IN_THE_GAME]
        return max((ply for ply in slides if moves[ply].best.score >= SLIM_CHANCE), default=None)

    def in_order(self) -> list[KeyMoment]:
        """The turning point, then good and bad moves by turns, as they came in the game."""
        if not (picks := self._from_an_ending):
            # Good moves in a lost game are a last resort, since another try there is hopeless.
            praise = self._hopeful_praise(self._played) or self._praise_among(self._played)
            picks = self._ranked(praise, self._lessons(self._played))
        moments = (self._fault(one) if isinstance(one, int) else self._praise(one) for one in picks)
        return sorted(moments, key=lambda moment: moment.ply)

    def faults(self) -> list[KeyMoment]:
        """All of them, for a link to one that is no key moment."""
        return [self._fault(ply) for ply in self._played if self.moves[ply].played.grade]

    def where_it_turned(self, ply: int) -> str:
        """One sentence on the turning point that needs no board beside it."""
        story = self._story(ply)
        if self._you:
            story = story[0].lower() + story[1:]
        # Translators: %(sentence)s is a whole one, such as "you gave O a free choice."
        return _("It turned when %(sentence)s") % {"sentence": story}

    def mover(self, side: Mark) -> str | None:
        return None if side is self._you else side.name

    @cached_property
    def _from_an_ending(self) -> list[Praise | int] | None:
        for stage in stages_of(self._game)[:-1]:
            if stage > len(self.moves):
                break
            plies = [ply for ply in self._played if ply >= self._game.ply - stage + CONTEXT_PLIES]
            if self._has_the_turn(plies) and (lessons := self._lessons(plies)):
                praise = self._hopeful_praise(plies)
                if praise and len(picks := self._ranked(praise, lessons)) == MOST_MOMENTS:
                    return picks
        return None

    def _has_the_turn(self, plies: Sequence[int]) -> bool:
        """Whether no earlier move can be the turning point."""
        if self._game.result == self._you or self._game.result not in Result.values:
            return True
        return any(all(_weight(self.moves[ply])) for ply in self._faults_for_good(plies))

    def _ranked(self, praise: list[Praise], lessons: list[int]) -> list[Praise | int]:
        ranked = chain([self.turning_point], *zip_longest(praise, lessons))
        return [one for one in ranked if one is not None][:MOST_MOMENTS]

    def _lessons(self, plies: Sequence[int]) -> list[int]:
        """The faults to show besides the turning point, the costliest first."""
        grave = (ply for ply in plies if _has_a_lesson(self.moves[ply]))
        others = (ply for ply in grave if ply != self.turning_point)
        return sorted(others, key=lambda ply: -self.moves[ply].loss)

    def _costly_faults(self, plies: Sequence[int]) -> list[int]:
        """Those of a side that did not win a game with a result."""
        result, moves = self._game.result, self.moves
        if result not in Result.values:
            return []
        return [ply for ply in plies if moves[ply].played.grade and moves[ply].side != result]

    def _faults_for_good(self, plies: Sequence[int]) -> list[int]:
        best = {ply: self.moves[ply].best.score for ply in self._costly_faults(plies)}
        for_good = [ply for ply in best if self._best_from(ply) < _standing(best[ply])]
        return [ply for ply in for_good if self._game.result != Result.DRAW or best[ply] > AHEAD]

    def _hopeful_praise(self, plies: Sequence[int]) -> list[Praise]:
        return self._praise_among([p for p in plies if self.moves[p].played.score >= SLIM_CHANCE])

    def _praise_among(self, plies: Sequence[int]) -> list[Praise]:
        first = self._first
        found = praise_among([p - first for p in plies], self.positions[first:], self.last_moves)
        return [praise._replace(ply=first + praise.ply) for praise in found]

    def _best_from(self, ply: int) -> int:
        """The best that a side stood after this move, after its later ones, or at the end."""
        own = self.last_moves[ply - self._first :: 2]
        return _standing(max(self._at_end(own[0].side), *(move.played.score for move in own)))

    def _at_end(self, side: Mark) -> float:
        last = self.last_moves[-1]
        return last.played.score if last.side is side else 100 - last.played.score

    def _story(self, ply: int) -> str:
        move = self.moves[ply]
        assert move.played.explanation
        return sentence(self.positions[ply], move.played.explanation, self.mover(move.side))

    def _fault(self, ply: int) -> KeyMoment:
        move = self.moves[ply]
        assert move.played.explanation
        return KeyMoment(
            "turning-point" if ply == self.turning_point else "fault",
            ply,
            f"{self._story(ply)} {_on_the_better_move(move)}",
            move.played.explanation.line,
            move.best.move,
        )

    def _praise(self, praise: Praise) -> KeyMoment:
        ply, side = praise.ply, self.moves[praise.ply].side
        text = praise.merit.value.about(side, self.mover(side), praise.board)
        is_sure = self.moves[ply].played.proof is Proof.WIN
        line = self._game.move_list[ply : None if is_sure else ply + GOOD_LINE_PLIES]
        return KeyMoment("praise", ply, text, tuple(line))


def key_moments_for(reader: Player | None, game: Game, moves: Sequence[MoveReview]) -> KeyMoments:
    sides = game.sides_played_by(reader.pk if reader else None)
    return KeyMoments(game, moves, sides[0] if len(sides) == 1 else None)


def count_readers_served(game: Game, moves: Sequence[MoveReview]) -> int:
    """Of X, O and an onlooker, how many have their key moments in these last moves."""
    return sum(KeyMoments(game, moves, you).are_settled for you in (*Mark, None))


def _standing(score: float) -> int:
    return (score > AHEAD) - (score < IN_THE_GAME)


def _is_grave(move: MoveReview) -> bool:
    return move.played.grade in (Grade.MISTAKE, Grade.BLUNDER)


def _has_a_lesson(move: MoveReview) -> bool:
    """A grave fault, and one with a reason that can be shown."""
    explanation = move.played.explanation
    return bool(explanation and _is_grave(move) and Fact.SENDS not in explanation.facts)


def _weight(move: MoveReview) -> tuple[bool, bool]:
    return _is_grave(move), move.best.proof is not Proof.DRAW


def _on_the_better_move(move: MoveReview) -> str:
    best = move.best
    if best.proof is Proof.WIN:
        if len(move.line) == 1:
            return _("The green cell wins at once.")
        return _("The green cell was the way to win.")
    if best.proof is Proof.DRAW:
        return _("The green cell would have saved a draw.")
    if best.score > AHEAD >= move.played.score:
        return _("The green cell would have kept the lead.")
    if best.score >= IN_THE_GAME > move.played.score:
        return _("The green cell would have kept the game close.")
    return _("The green cell gave a better chance.")
