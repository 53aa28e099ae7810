"""The names that a teacher gives to pupils."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal, RefusalError
from games.base.text import name_key
from games.models.player import LONGEST_NAME
from games.players.names import tidy_name


def clean_first_name(text: str) -> str:
    """There is no filter, since it would refuse some real names, and only the class reads them."""
    try:
        return tidy_name(text, 1, LONGEST_NAME)
    except RefusalError as error:
        message = _("“%(name)s”: %(problem)s")
        shown = "".join(filter(str.isprintable, text))[: 2 * LONGEST_NAME]
        raise RefusalError(error.kind, message, name=shown, problem=error.message) from None


def require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            message = _("Two pupils would be called %(name)s. Add an initial to one of them.")
            raise RefusalError(Refusal.NAME_TAKEN, message, name=name)
        seen.add(name_key(name))
