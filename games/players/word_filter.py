"""The words that names and chat may not hold: a published list, which the operator can amend."""

from functools import lru_cache

from django.conf import settings
from django_stubs_ext import StrOrPromise
from glin_profanity.data.dictionary import dictionary

from games.base.refusals import Refusal, RefusalError
from games.models import Word
from games.players.word_list import WordList

#: These are in the published list, but are ordinary in talk of a game, or are people's names.
_HARMLESS = {"bastardized", "big black", "bs", "domination", "escort", "girl on", "hard core"}
_HARMLESS |= {"hardcore", "hoe", "lolita", "mf", "santorum", "scat", "shota", "skeet", "snatch"}
_HARMLESS |= {"snowballing", "suck", "sucks", "taste my", "tied up", "tight white", "twinkie"}
_HARMLESS |= {"butt", "xx", "xxx"}
#: These hold a listed word, and are harmless as a whole.
_ALLOWED = {"cum laude", "maine coon", "moby dick", "niggardly", "tit for tat"}
_ALLOWED |= {"snigger", "sniggered", "sniggering", "sniggers"}
_MISSING = {"asses", "butthead", "fag", "hitler", "kill yourself", "kys", "nazi", "penises", "piss"}
_MISSING |= {"pussies", "whore"}


def require_allowed_words(text: str, refusal: StrOrPromise) -> None:
    amendments = frozenset(Word.objects.values_list("text", "allowed"))
    if _word_list(tuple(settings.WORD_LISTS), amendments).finds_word_in(text):
        raise RefusalError(Refusal.BAD_TEXT, refusal)


@lru_cache(maxsize=1)
def _word_list(languages: tuple[str, ...], amendments: frozenset[tuple[str, bool]]) -> WordList:
    published = {word for language in languages for word in dictionary.get_words(language)}
    added = {text for text, is_allowed in amendments if not is_allowed}
    allowed = {text for text, is_allowed in amendments if is_allowed}
    return WordList((published - _HARMLESS) | _MISSING | added, _ALLOWED | allowed)
