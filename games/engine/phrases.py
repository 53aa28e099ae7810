"""English that a site can translate, from a package that knows nothing of gettext."""

from typing import Self


class Phrase(str):
    """A text that remembers the message and the named arguments that it was made from."""

    message: str
    arguments: dict[str, object]
    #: If a count chose the message: the singular, the plural and the count.
    forms: tuple[str, str, int] | None = None

    def __new__(cls, message: str, /, **arguments: object) -> Self:
        phrase = super().__new__(cls, message % arguments if arguments else message)
        phrase.message, phrase.arguments = message, arguments
        return phrase


def counted_phrase(singular: str, plural: str, count: int) -> Phrase:
    """A phrase with a plural. Both messages take the one argument `count`."""
    phrase = Phrase(singular if count == 1 else plural, count=f"{count:,}")
    phrase.forms = singular, plural, count
    return phrase
