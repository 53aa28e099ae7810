"""What each release left behind. The README in its folder of tests/data/ describes it."""

import json
import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from tests.server import PROJECT

_DAY_OR_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ])?(?(1)\d\d:\d\d:\d\d)")
_MILLISECONDS_SINCE_1970 = re.compile(r"(?<![\w.])1\d{12}(?![\w.])")


@dataclass(frozen=True)
class Release:
    name: str
    #: The last migration of each app that has rows in the dump.
    migrations: tuple
    #: The game that `rated-game.uttt` is the record of.
    exported_game: str

    def __str__(self):
        return self.name

    @property
    def folder(self):
        return PROJECT / "tests/data" / self.name

    @cached_property
    def landmarks(self):
        return json.loads(self.read("landmarks.json"))

    @property
    def downloads(self):
        """The file that holds each player's download, by their name."""
        files = sorted((self.folder / "downloads").iterdir())
        return {file.stem.replace("-", " ").title(): f"downloads/{file.name}" for file in files}

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def read_as_if_stopped_at(self, moment, name):
        """A file with its times moved on, so that nothing in it has expired.

        Days move too, so a daily puzzle's streak is alive. Signed session data stays as it is: its
        one date only says when the last visit was counted.
        """
        recorded = datetime.fromisoformat(self.landmarks["stopped_at"])
        later = moment - recorded

        def shift(found):
            if separator := found[1]:
                return (datetime.fromisoformat(found[0]) + later).isoformat(separator)
            return str(date.fromisoformat(found[0]) + (moment.date() - recorded.date()))

        def shift_milliseconds(found):
            return str(int(found[0]) + later // timedelta(milliseconds=1))

        text = _DAY_OR_MOMENT.sub(shift, self.read(name))
        return _MILLISECONDS_SINCE_1970.sub(shift_milliseconds, text)


RELEASE_1 = Release(
    "release-1",
    migrations=(
        ("auth", "0012_alter_user_first_name_max_length"),
        ("sessions", "0001_initial"),
        ("games", "0003_progress"),
        ("lobby", "0001_initial"),
    ),
    exported_game="rated",
)
RELEASE_2 = Release(
    "release-2",
    migrations=(
        ("contenttypes", "0002_remove_content_type_name"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("sessions", "0001_initial"),
        ("accounts", "0001_initial"),
        ("games", "0016_language"),
        ("lobby", "0005_hosts_and_tournaments"),
    ),
    exported_game="days_finished",
)
RELEASES = [RELEASE_1, RELEASE_2]
