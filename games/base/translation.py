"""Texts that stay unworded until they are shown, since only then is the language known."""

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format
from django.utils.functional import lazy
from django.utils.translation import gettext, ngettext
from django_stubs_ext import StrOrPromise

from games.engine.phrases import Phrase


def fill(message: StrOrPromise, /, **arguments: object) -> StrOrPromise:
    """A lazy message with its named arguments, still lazy. A `Phrase` is translated too."""
    return _worded_later(message, arguments)


def known_language(code: str) -> str:
    """The code if the site has that language, and otherwise empty."""
    return code if code in dict(settings.LANGUAGES) else ""


def in_language(text: StrOrPromise, language: str) -> str:
    if isinstance(text, str):
        return text
    with translation.override(language):
        return str(text)


def in_english(text: StrOrPromise) -> str:
    """A text as programs read it: in snapshots, records and downloads."""
    return in_language(text, settings.LANGUAGE_CODE)


def _worded(message: StrOrPromise, arguments: dict[str, object]) -> str:
    if isinstance(message, Phrase):
        if message.forms:
            singular, plural, count = message.forms
            return ngettext(singular, plural, count) % {
                "count": number_format(count, force_grouping=True)
            }
        return _worded(gettext(message.message), message.arguments)
    values = {
        name: _worded(value, {}) if isinstance(value, Phrase) else value
        for name, value in arguments.items()
    }
    return message % values if values else str(message)


_worded_later = lazy(_worded, str)
