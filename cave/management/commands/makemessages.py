from typing import Any

from django.core.management.commands import makemessages

NOT_THE_SITE = ["build", "data", "docs", "node_modules", "tests", "tools"]


class Command(makemessages.Command):
    """Django's, but it also finds the phrases of `games.engine`, which cannot import gettext."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Phrase",
        "--keyword=counted_phrase:1,2",
    ]

    def handle(self, *args: Any, **options: Any) -> None:
        options["ignore_patterns"] = [*options["ignore_patterns"], *NOT_THE_SITE]
        super().handle(*args, **options)
