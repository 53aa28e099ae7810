"""Finds where each game in a text begins and ends. It knows no rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from games.engine.phrases import Phrase, counted_phrase
from games.engine.records.draft import ENOUGH, SENTENCE, Draft, Gap
from games.engine.records.lines import LONGEST_TOKEN, Line, lines_of
from games.engine.records.links import game_in
from games.engine.records.pieces import Kind, Piece, pieces_of
from games.engine.records.positions import as_fen
from games.engine.records.raw import Lead, Number, RawGame, Run, Token, quote
from games.engine.records.record import RecordError
from games.engine.records.results import termination_of
from games.engine.records.tags import MAX_TAGS, OWN_TAGS, tag_name, tag_value
from games.engine.records.words import VERSUS, is_subject, is_supposed

#: The pieces that a text may hold, and how many more each game allows. An export needs 230 a game.
SPARE_PIECES, PIECES_A_GAME = 50_000, 300

_EXAMPLE = "1. e5 e1 2. a9 i5"


def scan(text: str) -> Iterator[RawGame]:
    """The games in a text, at least one. Lines must end in `\n`. Raises RecordError."""
    scanner = _Scanner()
    yield from scanner.all_but_the_last(text, brackets_hold_remarks=True)
    last = scanner.last_game()
    if last.number == 1 and not last.tokens and "FEN" not in last.tags and last.left_out.quoted:
        scanner = _Scanner()  # the brackets may hold the game itself
        yield from scanner.all_but_the_last(text, brackets_hold_remarks=False)
        last = scanner.last_game()
    if not (last.tokens or last.tags):
        raise RecordError(_why_no_game(last, text))
    yield last


def _why_no_game(game: RawGame, text: str) -> str:
    if game.left_out.quoted:
        return Phrase(
            "No game was found, only moves among words, from line %(line)d: %(moves)s. "
            "Write them together, like this: %(example)s",
            example=_EXAMPLE,
            line=game.left_out.first_line,
            moves=quote(game.left_out.quoted),
        )
    if "://" in text:
        return Phrase(
            "No game was found: that link does not hold its moves. "
            "Open it, export the game, and import that."
        )
    return Phrase("No game was found. A game looks like this: %(example)s", example=_EXAMPLE)


class _Scanner:
    def __init__(self) -> None:
        self._draft = Draft(1)
        self._finished: list[RawGame] = []
        self._last_link: Piece | None = None
        self._under_new_title = False

    @property
    def _game(self) -> RawGame:
        return self._draft.game

    def all_but_the_last(self, text: str, *, brackets_hold_remarks: bool) -> Iterator[RawGame]:
        pieces = pieces_of(text, brackets_hold_remarks=brackets_hold_remarks)
        for item in lines_of(self._while_games_are_found(pieces)):
            if isinstance(item, Line):
                self._take_line(item)
            else:
                self._take_landmark(item)
            # A game is held back while all that follows it may be its own tags.
            while self._finished and (len(self._finished) > 1 or not self._has_only_tags()):
                yield self._finished.pop(0)
            if len(self._game.tokens) >= ENOUGH:
                return  # it is sure to be refused, so the rest need not be read

    def last_game(self) -> RawGame:
        last = self._draft.finished()
        if not self._finished:
            return last
        if last.left_out.quoted:
            raise last.error(Phrase("it has tags, but no moves that can be read"))
        return replace(self._finished[0], tags=last.tags)

    def _while_games_are_found(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        for count, piece in enumerate(pieces):
            if count > SPARE_PIECES + PIECES_A_GAME * self._game.number:
                raise RecordError(
                    Phrase(
                        "By line %(line)d there is too much text that is not games. "
                        "Import only the games, or split it up.",
                        line=piece.line,
                    )
                )
            yield piece

    def _has_only_tags(self) -> bool:
        """Tags written below a game that has none above it are that game's."""
        game = self._game
        is_a_game = game.tokens or game.result or self._draft.waiting or "FEN" in game.tags
        return bool(game.tags) and not (is_a_game or self._finished[0].tags)

    def _begin_another(self) -> None:
        old, new = self._draft, Draft(self._game.number + 1)
        if old.gap is Gap.END:  # what was said since then may lead up to the new game
            new.waiting, old.waiting = old.waiting, []
        self._finished.append(old.finished())
        self._draft, self._under_new_title = new, False

    def _widen_gap(self, gap: Gap, word: Token | None = None) -> None:
        if self._game.tokens and gap > self._draft.gap:
            self._draft.gap, self._draft.stray_word = gap, word

    # Lines

    def _take_line(self, line: Line) -> None:
        is_title = line.has_heading or any(word.lower() in VERSUS for word in line.words)
        opens_with_moves = bool(line.runs) and line.runs[0].lead is Lead.NOTHING
        if line.words and not opens_with_moves:
            self._widen_gap(
                _gap_made_by(line, is_title), Token(line.words[0][:LONGEST_TOKEN], line.number)
            )
            self._under_new_title |= is_title and not line.runs
        for whole in line.runs:
            for run in _cut_at_new_games(whole):
                self._take_run(run, line)

    def _take_run(self, run: Run, line: Line) -> None:
        is_titled_game = line.has_heading and len(run.tokens) > 1 and self._game.tokens
        if is_titled_game and run.number == Number(1) and not (is_subject(run) or is_supposed(run)):
            self._begin_another()
        if not self._draft.is_moves(run, follows_blank=line.follows_blank):
            self._draft.wait(run)
            return
        if self._begins_a_game(run):
            may_continue = self._draft.gap is Gap.TITLE and not run.number
            self._begin_another()
            self._game.may_continue = may_continue
        self._draft.add(run)
        self._under_new_title = False
        if len(run.words_after) == 1 and not run.is_set_off:
            self._widen_gap(Gap.STRAY_WORD, Token(run.words_after[0][:LONGEST_TOKEN], run.line))

    def _begins_a_game(self, run: Run) -> bool:
        draft, tokens = self._draft, self._game.tokens
        if not tokens:
            return bool(self._game.result)
        if run.number and run.number != Number(1):
            return False
        if draft.gap is Gap.END:
            return True
        if not run.number:
            finishes_a_turn = len(run.tokens) == 1 and tokens[-1].number
            return draft.gap is Gap.TITLE and not finishes_a_turn
        draft.take_back_lone_move()
        # Some write O's first move as "1." too.
        is_reply = len(run.tokens) == 1 or run.tokens[1].number
        return bool(tokens) and not (tokens[-1].number == Number(1) and is_reply)

    # Landmarks

    def _take_landmark(self, piece: Piece) -> None:
        match piece.kind:
            case Kind.REMARK:
                self._take_remark(piece)
            case Kind.RESULT | Kind.BRACKETED_RESULT | Kind.STAR:
                self._take_result(piece)
            case Kind.LINK:
                self._take_link(piece)
            case Kind.POSITION:
                self._make_room(for_a_position=True)
                self._set_tag("FEN", piece.text)
            case Kind.TAG:
                self._make_room(for_a_position=False)
                value = tag_value(piece.text)
                self._set_tag(tag_name(piece.name, value), value)

    def _take_remark(self, piece: Piece) -> None:
        """A position in brackets is the start if it stands above the moves."""
        if piece.position and (not self._game.tokens or self._draft.gap is Gap.END):
            self._make_room(for_a_position=False)
            self._set_tag("FEN", piece.position)
        if piece.text:
            self._game.left_out.add(piece.text.split(), piece.line)

    def _make_room(self, *, for_a_position: bool) -> None:
        game = self._game
        if game.tokens or game.result or (for_a_position and "FEN" in game.tags):
            self._begin_another()

    def _set_tag(self, name: str, value: str) -> None:
        tags = self._game.tags
        if name == "FEN":
            if value.lower() in ("", "-", "startpos"):
                return
            value = as_fen(value)
            if tags.get(name, value) != value:
                raise self._game.error(Phrase("its tags give two different first positions"))
        tags[name] = value
        if len(tags) > MAX_TAGS and len(tags.keys() - OWN_TAGS) > MAX_TAGS:
            raise self._game.error(
                counted_phrase(
                    "it has more than %(count)s tag", "it has more than %(count)s tags", MAX_TAGS
                )
            )

    def _take_link(self, piece: Piece) -> None:
        linked, is_repeat = game_in(piece.text), piece == self._last_link
        if not linked or is_repeat:  # as in Markdown's [address](address)
            return
        self._last_link = piece
        self._make_room(for_a_position=True)
        for name, value in linked.tags.items():
            self._set_tag(name, value)
        if linked.moves:
            tokens = [Token(move[:LONGEST_TOKEN], piece.line) for move in linked.moves]
            tokens[0] = tokens[0]._replace(number=Number(1))  # nothing before it is its game's
            self._draft.add(Run(tokens))

    def _take_result(self, piece: Piece) -> None:
        """A result above the moves, or in the next game's title, ends nothing."""
        self._draft.adopt_waiting()
        game, is_in_words = self._game, any(map(str.isalpha, piece.text))
        if self._under_new_title or not (game.tokens or (game.tags and not is_in_words)):
            return
        if game.result in ("", "*"):
            self._draft.weigh_waiting()
            game.result = piece.text
        game.termination = game.termination or termination_of(piece.text)
        self._widen_gap(Gap.TITLE if piece.kind is Kind.BRACKETED_RESULT else Gap.END)


def _gap_made_by(line: Line, is_title: bool) -> Gap:
    """The gap in a game that is made by a line that opens with words."""
    if line.has_heading and len(line.words) <= SENTENCE:
        return Gap.END
    if line.runs and line.runs[0].lead is Lead.LABEL:
        stands_apart = line.follows_blank and len(line.runs[0].tokens) > 1
        return Gap.TITLE if is_title or stands_apart else Gap.NOTHING
    if is_title or line.follows_blank or line.ends_in_colon:
        return Gap.TITLE
    if line.is_chat:
        return Gap.NOTHING
    return Gap.SENTENCE if len(line.words) + len(line.runs) >= SENTENCE else Gap.STRAY_WORD


def _cut_at_new_games(run: Run) -> list[Run]:
    """Split a line where its count starts again, since that begins another game."""
    tokens = run.tokens
    cuts = [index for index, token in enumerate(tokens) if index > 1 and token.number == Number(1)]
    if not cuts:
        return [run]
    edges = pairwise([0, *cuts, len(tokens)])
    return [replace(run, tokens=tokens[start:end]) for start, end in edges]
