import random
from collections.abc import Iterator
from functools import cache
from itertools import count
from unicodedata import normalize

import regex
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.base.lookalikes import skeleton
from games.base.refusals import Refusal, RefusalError
from games.base.text import clean_text, normalize_text
from games.models.creatures import CREATURES
from games.models.player import LONGEST_NAME, SHORTEST_NAME
from games.models.shown_names import labelled
from games.players.word_filter import require_allowed_words

# Translators: Any fifty or so kind words, each of which must agree with every one of the animals.
_ADJECTIVES = _(
    "Amber Azure Bold Brave Breezy Bright Brisk Calm Clever Cobalt Coral Cosmic Crimson Curious "
    "Daring Dusky Eager Early Electric Emerald Fleet Frosty Gentle Golden Happy Hidden Indigo "
    "Jade Jolly Keen Lively Lucky Lunar Mellow Merry Misty Neon Nimble Noble Patient Plucky Polar "
    "Quick Quiet Rapid Ruby Silver Sly Snowy Solar Steady Stormy Sunny Swift Teal Velvet Violet "
    "Witty"
)
# Translators: Any fifty or so animals of one word and one gender, none of which is an insult.
_ANIMALS = _(
    "Alpaca Badger Bat Bison Crane Cricket Dolphin Eagle Falcon Ferret Finch Firefly Fox Gazelle "
    "Gecko Hare Hawk Hedgehog Heron Ibis Jaguar Kestrel Koala Lark Lemur Leopard Llama Lynx "
    "Magpie Marten Meerkat Moose Moth Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Panther "
    "Pelican Penguin Puffin Quail Raven Robin Seal Sparrow Swan Tapir Tiger Toucan Turtle Walrus "
    "Wolf Wren"
)
_RESERVED = ["Anonymous", "Computer", "Computer level", "Admin", "Administrator", "Moderator"]
_RESERVED += ["Computer Match me", *(f"Computer {creature.key}" for creature in CREATURES)]


def friendly_name() -> str:
    """In the active language."""
    adjective, animal = (random.choice(words.split()) for words in (_ADJECTIVES, _ANIMALS))
    # Translators: A guest's name, of at most 20 characters.
    name = _("%(adjective)s %(animal)s") % {"adjective": adjective, "animal": animal}
    return normalize_text(name)  # without the marks that a right-to-left catalogue adds


def numbered(name: str) -> Iterator[str]:
    """The name with one random number after another, which grow longer as more are needed."""
    for tries in count():
        suffix = f" {random.randrange(2, 10 ** (1 + tries // 3))}"
        yield name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


def tidy_name(text: str, shortest: int, longest: int) -> str:
    """The clean form of a name, a player's or any other. Raises RefusalError."""
    return clean_text(
        text,
        shortest,
        longest,
        unprintable=_("A name cannot hold control or direction-changing characters."),
        wrong_length=ngettext_lazy(
            "A name must be %(shortest)d to %(longest)d character long.",
            "A name must be %(shortest)d to %(longest)d characters long.",
            "longest",
        ),
    )


def require_allowed_name(name: str) -> None:
    require_allowed_words(name, _("That name has a word that is not allowed here. Choose another."))


def clean_name(text: str) -> str:
    name = tidy_name(text, SHORTEST_NAME, LONGEST_NAME)
    if not _letters(name):
        raise RefusalError(Refusal.BAD_TEXT, _("A name needs at least one letter or digit."))
    if _is_reserved(name):
        raise RefusalError(Refusal.NAME_TAKEN, _("That name is reserved. Choose another."))
    if _has_bot_label(name):
        raise RefusalError(
            Refusal.NAME_TAKEN, _("Only the site can label a name as a bot’s. Leave that part out.")
        )
    require_allowed_name(name)
    return name


def _is_reserved(name: str) -> bool:
    """Whatever punctuation, accents or number go with it."""
    reserved = {_letters(skeleton(word)) for word in [*_RESERVED, settings.SITE_NAME]}
    # With the number too, since its digits may be standing in for letters.
    spellings = name, regex.sub(r"\P{L}+$", "", name)
    return any(_letters(skeleton(spelling)) in reserved - {""} for spelling in spellings)


def _has_bot_label(name: str) -> bool:
    """In brackets of any kind, and in any language, since each reader has their own."""
    bracketed = regex.findall(r"[\p{Ps}<]([^\p{Ps}\p{Pe}<>]*)", skeleton(name))
    return any(_letters(words) in _bot_labels() for words in bracketed)


@cache
def _bot_labels() -> frozenset[str]:
    labels = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            labels.add(_letters(skeleton(str(labelled("", is_bot=True)))))
    return frozenset(labels)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text)))
