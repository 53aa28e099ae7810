"""The real settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["CAVE_DATA_DIR"] = tempfile.mkdtemp(prefix="cave-tests-")
atexit.register(shutil.rmtree, os.environ["CAVE_DATA_DIR"], ignore_errors=True)
os.environ["CAVE_SQLITE_SYNC"] = "false"  # no test outlives a power cut

from cave.settings import *  # noqa: F403
from cave.settings import CACHES, CHANNEL_LAYERS, DATA_DIR, DATABASES, REDIS_URL

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads can race on it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

if REDIS_URL and (worker := os.environ.get("PYTEST_XDIST_WORKER")):
    # Workers share one Redis, and must not clear each other's limits or hear each other's groups.
    CACHES["default"]["LOCATION"] = f"{REDIS_URL.rpartition('/')[0]}/{worker.removeprefix('gw')}"
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = worker

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PUSH_SERVICES = {}  # a test that needs one names its mock
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
