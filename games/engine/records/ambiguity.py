"""Refuses a text that could be read as more than one game. Each check raises RecordError."""

from games.engine.phrases import Phrase
from games.engine.records.draft import SENTENCE
from games.engine.records.notations import ULTIMATTT
from games.engine.records.numbering import first_misnumbered
from games.engine.records.raw import Lead, RawGame, Run, quote
from games.engine.records.replay import Reading
from games.engine.records.words import is_supposed, may_be_words


def require_numbers_in_order(game: RawGame) -> None:
    token = first_misnumbered(game.tokens, from_position="FEN" in game.tags)
    if not (token and token.number):
        return
    facts = {"line": token.line, "number": token.number.value, "move": quote([token.text])}
    if token is game.tokens[0]:
        cause = Phrase(
            "it begins on line %(line)d with %(move)s, numbered %(number)d, so its first moves or "
            "its first position are missing",
            **facts,
        )
    else:
        cause = Phrase(
            "on line %(line)d, %(move)s is numbered %(number)d, which does not follow from the "
            "moves before it; one is missing, or is there twice",
            **facts,
        )
    raise game.error(cause)


def require_apart(game: RawGame, previous: Reading) -> None:
    if game.may_continue and previous.allows(game.tokens, len(previous.moves)):
        raise game.error(
            Phrase(
                "the moves from line %(line)d may be a new game, or the rest of the one before; "
                "number them, or put the words above them in brackets",
                line=game.tokens[0].line,
            )
        )


def require_nothing_missed(game: RawGame, reading: Reading) -> None:
    """Moves in a sentence are left out only if they are plainly not the game's."""
    for ply, runs in game.doubtful.items():
        suspects = [run for run in runs if not _is_only_talk(run, reading)]
        if not suspects:
            continue
        longest = max(suspects, key=lambda run: len(run.tokens))
        if len(longest.tokens) > max(len(game.tokens), 1):
            raise game.error(_unclear(longest))
        following = game.tokens[ply : ply + 1]
        if not following and len(suspects) == 1 and _is_only_a_mention(longest):
            continue
        together = [token for run in suspects for token in run.tokens]
        nearest = suspects[-1 if following else 0]
        if any(reading.allows(tokens + following, ply) for tokens in (together, nearest.tokens)):
            raise game.error(_unclear(nearest))


def _is_only_talk(run: Run, reading: Reading) -> bool:
    if may_be_words(run):
        return reading.notation is not ULTIMATTT or len(run.words_after) >= SENTENCE
    return is_supposed(run) and (run.lead is not Lead.NOTHING or len(run.tokens) == 1)


def _is_only_a_mention(run: Run) -> bool:
    in_sentence = len(run.words_before) + len(run.words_after) >= SENTENCE
    return in_sentence and len(run.tokens) == 1 and run.lead is Lead.WORDS and not run.number


def _unclear(run: Run) -> str:
    return Phrase(
        "on line %(line)d, %(moves)s may be part of the game or of a remark; "
        "take the words away, or put the whole remark in brackets",
        line=run.line,
        moves=quote([token.text for token in run.tokens]),
    )
