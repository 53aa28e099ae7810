"""Today's site on a release's data, and the people who come back to it."""

import json
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.push_mock import Device, PushService
from tests.server import Server
from tests.visitor import Visitor

#: Longer than any clock, so a game in progress survives only if the outage is given back.
DOWNTIME = timedelta(minutes=15)
#: Tests send faster than people do.
LIMITS = {"CAVE_LIMIT_MESSAGES_A_SECOND": "1000", "CAVE_LIMIT_EXPORTS_A_MINUTE": "1000"}


@contextmanager
def upgraded_site(release, data_dir, **services):
    with PushService() as push, UpgradedSite(release, data_dir, push, **services) as site:
        yield site


class UpgradedSite(Server):
    """It is given the release's data folder, and `serve` migrates that as it starts."""

    def __init__(self, release, data_dir, push, **services):
        super().__init__(data_dir, **LIMITS, **push.environment, **services)
        self.release, self._push_url = release, push.url
        self.stopped_at = datetime.now(UTC).replace(microsecond=0) - DOWNTIME
        recorded = json.loads(self.recorded("landmarks.json")).get("devices", {})
        self.devices = {name: RecordedDevice(**device) for name, device in recorded.items()}
        push.devices |= {urlsplit(one.endpoint).path: one for one in self.devices.values()}
        self._restore(services)

    def recorded(self, name):
        """One of the release's files, with this run's times and push service."""
        text = self.release.read_as_if_stopped_at(self.stopped_at, name)
        old_url = self.release.landmarks.get("push_service")
        return text.replace(old_url, self._push_url) if old_url else text

    def player(self, name):
        """Someone who still has the session cookie that the release gave them."""
        return Person.returning(self.url, self.release.landmarks["sessions"][name])

    def stranger(self):
        return Person(self.url)

    def _restore(self, services):
        shutil.copy(self.release.folder / "secret-key", self.data_dir)
        dump = self.data_dir / "rows.jsonl"
        dump.write_text(self.recorded(dump.name), "utf-8")
        # Spelt out for the restoring alone, so that the site has to look where the release did.
        database = {"DATABASE_URL": f"sqlite:///{self.data_dir / 'cave.sqlite3'}", **services}
        arguments = self.release.migrations, str(dump)
        script = f"from tests.upgrade.restore import restore; restore{arguments!r}"
        restoring = Server(self.data_dir, **database).run("shell", "--no-imports", "-c", script)
        assert restoring.returncode == 0, restoring.stderr


class RecordedDevice(Device):
    """A browser that subscribed to the release. It takes only what that site's key signs."""

    def __init__(self, endpoint, private_key, secret, site_key):
        super().__init__(endpoint)
        self.site_key, self._secret = site_key, bytes.fromhex(secret)
        self._key = ec.derive_private_key(int(private_key, 16), ec.SECP256R1())
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )


class Person(Visitor):
    def read(self, path):
        return self.fetch(path).body.decode()

    def post(self, path, /, **form):
        return self.fetch(path, form | self.token_from("/"))

    def ask(self, path, /, **form):
        return json.loads(self.post(path, **form).body)

    def download(self):
        return json.loads(self.read("/accounts/download/"))
