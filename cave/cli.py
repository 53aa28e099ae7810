"""The `cave` command, which is also `python manage.py`."""

import errno
import os
import signal
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import load_command_class

from cave import __version__
from cave.operating.commands import run_command

#: The commands that need none of the site's settings, and their apps.
_WITHOUT_SETTINGS = {"review": "games", "match": "games", "bot": "lobby"}
_ADVICE = dict.fromkeys(
    (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    "The disk is full. Free some space for the data folder, and try again.",
) | dict.fromkeys(
    (errno.EACCES, errno.EROFS),
    "A file cannot be used. Run this as the site's user, on a disk that can be written.",
)


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Neon Game Cave {__version__}")  # Django would give its own
        return
    if len(sys.argv) > 1 and (app := _WITHOUT_SETTINGS.get(sys.argv[1])):
        settings.configure(USE_I18N=False)
        load_command_class(app, sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cave.settings")
    if sys.argv[1:2] == ["backup"] and sys.platform != "win32":
        os.nice(10)  # moves come first, even while it loads Django
    if sys.argv[1:2] in (["backup"], ["restore"]):
        # So that they remove their half-made files.
        for stop in signal.SIGINT, signal.SIGTERM:
            signal.signal(stop, lambda number, frame: sys.exit("It was stopped before its end."))
    try:
        run_command(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot go on: {error}")
    except OSError as error:
        if error.errno not in _ADVICE:
            raise
        sys.exit(f"{_ADVICE[error.errno]} {error}")
