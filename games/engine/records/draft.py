"""One game while it is being found: which runs are its moves, and which are talk about them."""

from enum import IntEnum, auto

from games.engine.move import MOVES
from games.engine.phrases import Phrase
from games.engine.records.numbering import first_misnumbered
from games.engine.records.raw import Lead, Number, RawGame, Run, Token
from games.engine.records.words import is_subject, is_supposed, may_be_words

#: One move more than a game can have, so that a game cut to this length is still refused.
ENOUGH = len(MOVES) + 1
#: So many words are a sentence. Fewer may be a misspelt move, or a title.
SENTENCE = 3


class Gap(IntEnum):
    """What has come since the last move, by how surely it ends the game."""

    NOTHING = auto()
    SENTENCE = auto()
    STRAY_WORD = auto()
    TITLE = auto()  # or a remark that looks like one
    END = auto()  # a result, or a heading such as "Game 2"


class Draft:
    def __init__(self, number: int) -> None:
        self.game = RawGame(number)
        self.gap = Gap.NOTHING
        self.stray_word: Token | None = None
        #: Runs in sentences since the last move. What comes next shows what they were.
        self.waiting: list[Run] = []
        self._last_run: Run | None = None

    def is_moves(self, run: Run, *, follows_blank: bool) -> bool:
        """Whether a run is surely moves that were played, in this game or the next."""
        tokens = self.game.tokens
        if not run.number and may_be_words(run):
            return self._is_like_the_last(run)
        if run.lead is Lead.WORDS or is_subject(run):
            return False
        if run.lead is Lead.LABEL and tokens and is_supposed(run) and run.number != Number(1):
            return False
        is_lone = len(run.tokens) == 1
        opens_sentence = is_lone and len(run.words_after) > 1 and not run.is_set_off
        last = self.game.last_number
        if run.number and run.number != Number(1):
            # With words beside it, an earlier number looks back at the game.
            return _is_bare(run) or self.is_numbered_next(run) or bool(last and run.number > last)
        if run.number and is_lone and run.words_after and tokens and self.gap is not Gap.END:
            return False
        if run.number or not tokens or opens_sentence:
            return not opens_sentence
        if last and is_lone and run.words_after:
            return False
        return run.lead is Lead.NOTHING or self._is_next_message(run, follows_blank)

    def is_numbered_next(self, run: Run) -> bool:
        return bool(run.number) and self._bridge_to(run) is not None

    def add(self, run: Run) -> None:
        game = self.game
        if run.number:
            self._take(self._bridge_to(run) or [])
        elif self.gap is Gap.STRAY_WORD and self.stray_word and not game.last_number:
            game.tokens.append(self.stray_word)  # to be refused in its place
        elif self.gap is not Gap.NOTHING:
            self._note_joining(run)
        elif run.tokens[0].text.isalpha():
            # Above more moves in letters, a "he" with no words after it was a move too.
            self._take([one for one in self.waiting if may_be_words(one) and _is_bare(one)])
        self._leave_out(in_doubt=not run.number)
        self._take([run])
        self.gap, game.result, game.termination = Gap.NOTHING, "", None

    def wait(self, run: Run) -> None:
        del run.tokens[ENOUGH:]
        self.waiting.append(run)
        if len(self.waiting) > ENOUGH:
            self._tell_of(self.waiting.pop(0))

    def take_back_lone_move(self) -> None:
        """Drop a title's move, as in "Opening: e5" above a game that begins at 1."""
        if self._last_run and len(self.game.tokens) == 1 and not self.game.last_number:
            self.game.tokens.clear()
            self._tell_of(self._last_run)

    def adopt_waiting(self) -> None:
        """With no more moves to come, take those in sentences that can only be the game."""
        if not self.game.tokens:
            self._adopt_first_moves()
        if self.game.result or not self.game.tokens:
            return
        for run in list(self.waiting):
            is_narrated = len(run.tokens) > 1 and not is_supposed(run)
            ends_clause = run.is_set_off or not run.words_after or run.lead is Lead.NOTHING
            if is_narrated and ends_clause and run.number and self._fits([run]):
                self._note_joining(run)
                self._adopt(run)

    def finished(self) -> RawGame:
        self.adopt_waiting()
        self.weigh_waiting()
        return self.game

    def weigh_waiting(self) -> None:
        """Leave it to the rules to say whether the waiting runs could be the game's last moves."""
        self._leave_out(in_doubt=True)

    def _adopt_first_moves(self) -> None:
        numbered = [run for run in self.waiting if run.number]
        for story in (list(self.waiting), numbered) if len(numbered) > 1 else ():
            if story[0].number and self._fits(story) and not any(map(is_supposed, story[1:])):
                self._take(story)
                return
        longest = max(self.waiting, key=lambda run: len(run.tokens), default=None)
        if longest and len(longest.tokens) > 1 and not may_be_words(longest):
            is_advice = "FEN" in self.game.tags and is_supposed(longest)
            if not is_advice:
                self._adopt(longest)

    def _adopt(self, run: Run) -> None:
        """Take one waiting run, and leave out those before it."""
        place = self.waiting.index(run)
        self.waiting, later = self.waiting[:place], self.waiting[place + 1 :]
        self._leave_out(in_doubt=not run.number)
        self._take([run])
        self.waiting = later

    def _is_like_the_last(self, run: Run) -> bool:
        """A "he" is a move if it stands as the last moves did. A "gg" needs more than that."""
        last = self._last_run
        if not last or not last.tokens[-1].text.isalpha() or run.words_after:
            return False
        is_in_step = self.gap is Gap.NOTHING and len(run.tokens) >= len(last.tokens)
        is_farewell = run.tokens[-1].text.lower() == "gg" and not is_in_step
        return run.lead is last.lead is not Lead.WORDS and not is_farewell

    def _is_next_message(self, run: Run, follows_blank: bool) -> bool:
        """Moves after a label go on a game told in a chat, or begin one that stands apart."""
        last = self._last_run
        if len(run.tokens) > 1 and (self.gap is Gap.END or follows_blank):
            return True
        if not last or last.lead is Lead.NOTHING:
            return False
        return len(last.tokens) <= 2 or len(run.tokens) > 1 or last.words_before == run.words_before

    def _bridge_to(self, run: Run) -> list[Run] | None:
        """The waiting runs that this one's number counts. None if no choice of them fits."""
        numbered = [one for one in self.waiting if one.number]
        first = Run(run.tokens[:1])
        choices = [[], numbered, list(self.waiting)] if self.waiting else [[]]
        return next((bridge for bridge in choices if self._fits([*bridge, first])), None)

    def _fits(self, runs: list[Run]) -> bool:
        tokens = self.game.tokens + [token for run in runs for token in run.tokens]
        return not first_misnumbered(tokens, from_position="FEN" in self.game.tags)

    def _take(self, runs: list[Run]) -> None:
        for run in runs:
            self.game.tokens += run.tokens
            self._last_run = run
        self.waiting = [run for run in self.waiting if run not in runs]

    def _leave_out(self, *, in_doubt: bool) -> None:
        game = self.game
        for run in self.waiting:
            self._tell_of(run)
        if in_doubt and self.waiting and not game.result:
            game.doubtful[len(game.tokens)] = self.waiting
        self.waiting = []

    def _tell_of(self, run: Run) -> None:
        texts = [token.text for token in run.tokens]
        in_letters = any(token.text.isalpha() for token in self.game.tokens[:1])
        if in_letters or not may_be_words(run):
            self.game.left_out.add(texts, run.line)

    def _note_joining(self, run: Run) -> None:
        note = Phrase(
            "The moves on line %(line)d come after some words, and were read as the same game.",
            line=run.line,
        )
        self.game.notes = self.game.notes or [note]


def _is_bare(run: Run) -> bool:
    return run.lead is Lead.NOTHING and not run.words_after
