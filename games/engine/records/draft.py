"""One game while it is being read. It plays runs by the rules, and becomes a record."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from games.engine.errors import IllegalMoveError, NotationError
from games.engine.move import BOARD_LETTERS, Move
from games.engine.phrases import Phrase
from games.engine.position import OPEN, Position, Reason, Variant
from games.engine.records import notations
from games.engine.records.notations import Notation
from games.engine.records.pieces import MOVES_QUOTED
from games.engine.records.positions import possible_positions
from games.engine.records.record import RESULT_TEXTS, Record, RecordError
from games.engine.records.results import MOVER_RESIGNS, result_of
from games.engine.records.runs import Number, Token
from games.engine.records.tags import descriptive_tags

_VARIANTS = {
    "standard": Variant.STANDARD,
    "mostboards": Variant.MOST_BOARDS,
    "mostboardswins": Variant.MOST_BOARDS,
}
_BAD_MOVE = Phrase(
    "Game %(game)d, move %(number)d, %(move)s: %(cause)s (turn %(turn)d, line %(line)d)."
)
_BAD_GRID_MOVE = Phrase(
    "Game %(game)d, move %(number)d, %(move)s: %(cause)s "
    "(turn %(turn)d, line %(line)d, read as grid moves)."
)


class ObjectionError(RecordError):
    """A token cannot be played, though `played` moves could be before it."""

    def __init__(self, message: str, played: int) -> None:
        super().__init__(message)
        self.played = played


@dataclass(frozen=True, slots=True)
class Draft:
    number: int
    tags: Mapping[str, str] = field(default_factory=dict)
    #: These three are set by `openings`, since the first move shows the notation.
    notation: Notation = notations.BOARD_CELL
    start: Position = field(default_factory=Position)
    position: Position = field(default_factory=Position)
    tokens: tuple[Token, ...] = ()
    moves: tuple[Move, ...] = ()
    drawn_at: int | None = None  # other tools play on after our early draw
    result: str = ""  # as written
    termination: str | None = None
    left_out: tuple[Token, ...] = ()  # the first few, and the last

    def about(self, cause: str) -> Phrase:
        return Phrase("Game %(game)d: %(cause)s.", game=self.number, cause=cause)

    def openings(self, first: str = "") -> Iterator["Draft"]:
        """A draft for each notation and first position that the game may have."""
        for notation in self._notations(first.lower()):
            name = self.tags.get("Variant") or notation.variant
            if not (variant := _VARIANTS.get("".join(filter(str.isalpha, name.lower())))):
                cause = Phrase("the variant %(name)s is neither standard nor most-boards")
                raise RecordError(self.about(Phrase(cause, name=repr(name))))
            try:
                fen = self.tags.get("FEN")
                starts = possible_positions(fen, variant) if fen else [Position(variant)]
            except NotationError as error:
                cause = Phrase("its position cannot be used: %(cause)s", cause=error.cause)
                raise RecordError(self.about(cause)) from None
            yield from (replace(self, notation=notation, start=one, position=one) for one in starts)

    def _notations(self, first: str) -> list[Notation]:
        fitting = [notation for notation in notations.NOTATIONS if first in notation.moves]
        if "Notation" not in self.tags:
            return fitting or [notations.BOARD_CELL]
        if not (named := notations.BY_NAME.get(self.tags["Notation"].lower())):
            known = ", ".join(notation.name for notation in notations.NOTATIONS)
            cause = Phrase("the notation %(name)s is not one of %(known)s")
            name = repr(self.tags["Notation"])
            raise RecordError(self.about(Phrase(cause, name=name, known=known)))
        # The tag only settles a doubt: 5-5 is a board and a cell too.
        return [named] if named in fitting or not fitting else fitting

    def playing(self, tokens: Sequence[Token]) -> "Draft":
        """Raises ObjectionError."""
        position, drawn_at = self.position, self.drawn_at
        played, moves = list(self.tokens), list(self.moves)
        misnumbered = self.first_misnumbered([one for one in tokens if not self._is_word(one)])
        for token in tokens:
            if position.outcome and position.outcome.reason is Reason.NO_LINE:
                position, drawn_at = replace(position, variant=Variant.MOST_BOARDS), len(moves)
            if self._is_word(token) and not self.may_be_a_slip(token, position):
                continue
            if token is misnumbered:
                raise ObjectionError(self.about(_why_misnumbered(token, moves)), len(moves))
            move = self.notation.moves.get(token.text.lower())
            side = token.text[0].lower() if self.notation is notations.UTTT_AI else token.side
            if not move:
                raise self._objection(token, len(moves), _why_unreadable(token, self.notation))
            if side and side != position.turn:
                cause = Phrase("it was %(side)s's turn", side=position.turn.name)
                raise self._objection(token, len(moves), cause)
            try:
                position = position.play(move)
            except IllegalMoveError:
                raise self._objection(token, len(moves), _why_illegal(position, move)) from None
            played.append(token)
            moves.append(move)
        going_on = replace(self, result="", termination=None, drawn_at=drawn_at)
        return replace(going_on, position=position, tokens=tuple(played), moves=tuple(moves))

    def _is_word(self, token: Token) -> bool:
        text = token.text
        is_plain = text.isalpha() and (text.islower() or text.isupper())
        return is_plain and not token.number and text.lower() not in self.notation.moves

    def may_be_a_slip(self, word: Token, position: Position) -> bool:
        """Whether a short word begins as the next move must."""
        board = BOARD_LETTERS.find(word.text[0].lower())
        return self.notation is notations.GRID or board in position.playable_boards

    def _objection(self, token: Token, played: int, cause: str) -> ObjectionError:
        frame = _BAD_GRID_MOVE if self.notation is notations.GRID else _BAD_MOVE
        turn = self.start.move_number(played + 1)
        facts = {"game": self.number, "number": played + 1, "turn": turn, "line": token.line}
        return ObjectionError(Phrase(frame, move=quote([token]), cause=cause, **facts), played)

    def first_misnumbered(self, more: Sequence[Token]) -> Token | None:
        """The token whose number fits no count, of turns or of moves, that fits those before it.

        A count begins at 1 or 0, but from a position it may begin anywhere.
        """
        tokens = [*self.tokens, *more]
        numbered = [(index, token.number) for index, token in enumerate(tokens) if token.number]
        # Each way of counting is known by the slot that it gives the game's first move.
        first = 0 if numbered[:1] == [(0, Number(0))] else 1
        by_turn, by_move = {2 * first}, {first}
        if numbered and "FEN" in self.tags:
            index, (value, _) = numbered[0]
            by_turn, by_move = {2 * value - index + half for half in (0, 1)}, {value - index}
        for count, (index, (value, is_os)) in enumerate(numbered):
            # O's move has a plain number only if it opens the record, or repeats X's.
            may_be_os = index == 0 or tokens[index - 1].number == Number(value)
            halves = [1] if is_os else [0, 1] if may_be_os else [0]
            by_turn &= {2 * value + half - index for half in halves}
            # With some unnumbered, a count of single moves could not be told from a missing turn.
            by_move &= {value - index} if count == index and not is_os else set()
            if not (by_turn or by_move):
                return tokens[index]
        return None

    def leaving_out(self, tokens: Sequence[Token]) -> "Draft":
        every = sorted([*self.left_out, *tokens], key=lambda token: token.line)
        return replace(self, left_out=(*every[:MOVES_QUOTED], *every[MOVES_QUOTED:][-1:]))

    def record(self) -> Record:
        moves = self.moves[: self.drawn_at]
        outcome = (self.position if self.drawn_at is None else self.start.play(*moves)).outcome
        result, tags = self._stated_result(), descriptive_tags(self.tags)
        if self.termination and not outcome:
            tags.setdefault("Termination", self.termination)
        notes = tuple(self._notes(result, outcome.result if outcome else None))
        times = tuple(token.seconds for token in self.tokens[: len(moves)])
        seconds = () if times.count(None) == len(times) else times
        if outcome:
            return Record(self.start, moves, outcome.result, tags, notes, outcome.reason, seconds)
        return Record(self.start, moves, result, tags, notes, seconds=seconds)

    def _stated_result(self) -> str | None:
        in_tag, at_end = (
            self.position.turn.other.value if result == MOVER_RESIGNS else result
            for result in map(result_of, (self.tags.get("Result", ""), self.result))
        )
        if in_tag and at_end and in_tag != at_end:
            cause = Phrase("its tag says %(in_tag)s, but its moves end %(at_end)s")
            cause = Phrase(cause, in_tag=RESULT_TEXTS[in_tag], at_end=self.result)
            raise RecordError(self.about(cause))
        return in_tag or at_end

    def _notes(self, stated: str | None, real: str | None) -> Iterator[str]:
        if self.moves and "Notation" not in self.tags:
            yield (
                Phrase("Read as grid moves (column, then rank): it is not legal as board and cell.")
                if self.notation is notations.GRID
                else Phrase("Read as %(name)s notation.", name=self.notation.name)
            )
        if self.drawn_at is not None and self.drawn_at < len(self.moves):
            note = Phrase(
                "Drawn after move %(played)d, when neither side could still make a line. "
                "The record goes on to move %(last)d; the rest is left out."
            )
            played, last = map(self.start.move_number, (self.drawn_at, len(self.moves)))
            yield Phrase(note, played=played, last=last)
        elif real and stated and real != stated:
            note = Phrase(
                "The record says %(stated)s, but the result on the board, %(real)s, stands."
            )
            yield Phrase(note, stated=RESULT_TEXTS[stated], real=RESULT_TEXTS[real])
        if self.left_out:
            first, last, moves = self.left_out[0].line, self.left_out[-1].line, quote(self.left_out)
            if first == last:
                note = Phrase("Left out as a remark, on line %(line)d: %(moves)s.")
                yield Phrase(note, line=first, moves=moves)
            else:
                note = Phrase("Left out as remarks, on lines %(first)d to %(last)d: %(moves)s.")
                yield Phrase(note, first=first, last=last, moves=moves)


def quote(tokens: Sequence[Token]) -> str:
    """The first few, fit to print."""
    shown = " ".join(token.text for token in tokens[:MOVES_QUOTED])
    shown += " …" * (len(tokens) > MOVES_QUOTED)
    return "".join(character if character.isprintable() else "?" for character in shown)


def _why_misnumbered(token: Token, moves: Sequence[Move]) -> str:
    if moves:
        cause = Phrase(
            "on line %(line)d, %(move)s is numbered %(number)d, which does not follow from the "
            "moves before it; one is missing, or is there twice"
        )
    else:
        cause = Phrase(
            "it begins on line %(line)d with %(move)s, numbered %(number)d, so its first moves or "
            "its first position are missing"
        )
    number = token.number and token.number.value
    return Phrase(cause, line=token.line, number=number, move=quote([token]))


def _why_illegal(position: Position, move: Move) -> str:
    """The rules' own objections, but in the past tense."""
    if position.outcome:
        return Phrase("the game was over")
    if position[move]:
        return Phrase("%(move)s was already taken", move=move)
    if position.boards[move.board] != OPEN:
        return Phrase("board %(letter)s was already won", letter=BOARD_LETTERS[move.board])
    letter = BOARD_LETTERS[position.playable_boards[0]]
    return Phrase(
        "%(side)s had to play in board %(letter)s", side=position.turn.name, letter=letter
    )


def _why_unreadable(token: Token, notation: Notation) -> str:
    if re.fullmatch(r"\d\d", token.text):
        return Phrase(
            "a bare pair of digits is ambiguous, since tools number the cells differently; "
            "write 5-5 for board and cell, or 4 4 for row and column"
        )
    if token.text.startswith(("(", "[")):
        return Phrase(
            "a pair in brackets is ambiguous, since it may be a row and a column or a board and "
            "a cell, counted from 0 or from 1; write 5-5 for board and cell, or 4 4 for row and "
            "column"
        )
    return Phrase("that is not a move like %(example)s", example=notation.example)
