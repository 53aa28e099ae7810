"""What the words round some moves say about them. Only English gives such hints."""

from games.engine.records.notations import ULTIMATTT
from games.engine.records.raw import Run


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


#: Each is also a move in ultimattt's notation.
_EVERYDAY = _set_of("ad ah ai be ca ce da de di ed eh gg ha he hi id if")
_VERBS = _set_of(
    "is was isn't wasn't would could should might may seems seemed looks looked "
    "wins loses draws leads gives"
)
_SUPPOSING = _set_of(
    "better best instead should would could might maybe perhaps if about why try consider "
    "considered threat threatens threatening alternative alternatively variation or"
)
#: These stand between two players' names.
VERSUS = _set_of("v vs versus against")
#: After these, a result still begins its clause.
LINKING = _set_of("and then so but here now finally gg score result ended")


def may_be_a_word(text: str) -> bool:
    """Whether it is a move in letters that is as likely a word, or a name such as Ed."""
    return text.lower() in _EVERYDAY or (text.istitle() and text.lower() in ULTIMATTT.moves)


def may_be_words(run: Run) -> bool:
    return all(may_be_a_word(token.text) for token in run.tokens)


def is_subject(run: Run) -> bool:
    """Whether the words make a move their subject, as in "a9 was a mistake"."""
    return bool(run.words_after) and not run.is_set_off and run.words_after[0].lower() in _VERBS


def is_supposed(run: Run) -> bool:
    """Whether a move was only thought of, as in "maybe e3" and "e3 would win"."""
    near = run.words_before[-5:] + ([] if run.is_set_off else run.words_after[:3])
    return any(word.lower() in _SUPPOSING for word in near)
