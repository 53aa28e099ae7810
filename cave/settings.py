"""Django's settings, from the environment variables in docs/running/settings.md."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from glin_profanity.data.dictionary import dictionary

from cave import environment as env
from cave.push_settings import *  # noqa: F403
from cave.sign_in_settings import *  # noqa: F403

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Game] be evaluated

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = env.data_dir()
GENERATED_DIR = DATA_DIR / env.GENERATED_FOLDER
BACKUP_DIR = env.path("CAVE_BACKUP_DIR", DATA_DIR / "backups")
BACKUPS_KEPT = env.count("CAVE_BACKUPS_KEPT", 14, least=0)

SITE_NAME = env.text("CAVE_SITE_NAME", "Neon Game Cave")
CONTACT = env.contact("CAVE_CONTACT")
PACKAGE = env.text("CAVE_PACKAGE")
WORD_LISTS = env.choices("CAVE_WORD_LISTS", dictionary.available_languages)
DEBUG = env.flag("CAVE_DEBUG", False)
SECRET_KEY = env.text("CAVE_SECRET_KEY") or env.stored_secret(DATA_DIR)
PUBLIC_HOSTS = env.words("CAVE_ALLOWED_HOSTS")
ALLOWED_HOSTS = PUBLIC_HOSTS + env.own_hosts()

# A public site sits behind a proxy that ends TLS and sends the X-Forwarded headers.
PUBLIC = env.flag("CAVE_PUBLIC", False)
PROXIES = env.count("CAVE_PROXIES", 1) if PUBLIC or env.text("CAVE_PROXIES") else 0
if PUBLIC:
    if not PUBLIC_HOSTS:
        raise ImproperlyConfigured("a public site needs its host name in CAVE_ALLOWED_HOSTS.")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = env.count("CAVE_HSTS_SECONDS", 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

METRICS_PORT = env.count("CAVE_METRICS_PORT", 0) if env.text("CAVE_METRICS_PORT") else None
METRICS_HOST = env.text("CAVE_METRICS_HOST", "127.0.0.1")

if not os.access(PACKAGE_DIR, os.W_OK):
    # numba keeps what it compiles beside the source, if it can.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))

INSTALLED_APPS = [
    "daphne",
    "cave",
    "games",
    "lobby",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.google",
    "accounts.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "cave.middleware.security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "cave.api.errors.refuse_in_json",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "cave.languages.choice.follow_choice",
    "accounts.browsers.note_signed_in_browsers",
    "games.alerts.middleware.keep_subscription_with_session",
    "games.players.identity.remember_visits",
    "games.players.identity.remember_bans",
    "games.players.stamp.keep_stamp_cookie",
    "games.players.outbox.refuse_other_players_requests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.recovery.display.keep_codes_out_of_caches",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.base.responses.RefusalPages",
]

ROOT_URLCONF = "cave.urls"
ASGI_APPLICATION = "cave.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a checkout. The wheel has them inside this package, where APP_DIRS looks.
        "DIRS": [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "cave.context.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.figures",
            ],
        },
    }
]

# Storage

_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / env.SQLITE_FILE,
}
if env.text("DATABASE_URL"):
    if not env.text("DATABASE_URL").startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name."
        )
    try:
        _database = dict(dj_database_url.parse(env.text("DATABASE_URL")))
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be read. {error}") from None
if "sqlite" in _database["ENGINE"]:
    # Reconnecting is a third of a move's cost. cave.apps closes the connections of requests.
    _database["CONN_MAX_AGE"] = None
    GAME_THREADS = 1  # it takes one write at a time
    _synchronous = "FULL" if env.flag("CAVE_SQLITE_SYNC", True) else "NORMAL"
    _database["OPTIONS"] = {
        # A deferred transaction that starts to write fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        # Without `fullfsync`, a Mac leaves a commit in the drive's cache.
        "init_command": (
            f"PRAGMA journal_mode=WAL; PRAGMA synchronous={_synchronous}; PRAGMA fullfsync=ON"
        ),
    }
else:
    env.require_postgresql_driver()
    _database["CONN_HEALTH_CHECKS"] = True
    _connections = env.count("CAVE_DATABASE_CONNECTIONS", 10)
    if _connections < 2:
        raise ImproperlyConfigured("CAVE_DATABASE_CONNECTIONS must be 2 or more.")
    # The pool doubles its pause between tries to connect. Giving up early starts them afresh.
    _pool = {"min_size": 2, "max_size": _connections, "timeout": 5, "reconnect_timeout": 2}
    _database["OPTIONS"] = {"pool": _pool, "connect_timeout": 5, **_database.get("OPTIONS", {})}
    # Each holds a connection. With several, moves wait for the network and the disk together.
    GAME_THREADS = min(3, max(1, _connections // 3))
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.text("REDIS_URL")
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    _prefix = env.redis_prefix(REDIS_URL, SECRET_KEY)
    # The list-based Redis layer drops messages past 100 a process; pub/sub does not.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "cave.server.layers.RedisLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}],
                "prefix": _prefix,
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "cave.server.cache.ResilientCache",
            "KEY_PREFIX": _prefix,
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "cave.server.layers.SingleProcessLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
SCRIPT_CATALOGUES_DIR = GENERATED_DIR / "catalogues"
STATICFILES_DIRS = [("catalogues", SCRIPT_CATALOGUES_DIR)]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "cave.server.computer_data.ComputerDataFinder",
]
STORAGES = {"staticfiles": {"BACKEND": "cave.server.assets.ModuleStorage"}}
# Gzip alone keeps pages within their budget, and the others would slow the first start.
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False

# Visitors

SESSION_ENGINE = "cave.sessions"
MESSAGE_STORAGE = "cave.languages.flashes.NextPageStorage"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "cave.errors.csrf_failure"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("pt-br", "Português (Brasil)"),
    ("ar", "العربية"),
    ("zh-hans", "简体中文"),
]
CATALOGUES_DIR = PACKAGE_DIR / "locale"
COMPILED_CATALOGUES_DIR = GENERATED_DIR / "locale"
LOCALE_PATHS = [CATALOGUES_DIR, COMPILED_CATALOGUES_DIR]  # `makemessages` writes to the first
TIME_ZONE = "UTC"

#: The limits that the operator has changed. Each feature's `limits.py` has the defaults.
LIMITS = {
    name.removeprefix("CAVE_LIMIT_"): env.count(name, 0)
    for name in os.environ
    if name.startswith("CAVE_LIMIT_") and env.text(name)
}
#: The largest request. A form may spell each byte of an import in three.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * max(LIMITS.get("IMPORT_BYTES", 0), 1024 * 1024) + 64 * 1024
SEARCH_THREADS = env.count("CAVE_SEARCH_THREADS", min(4, os.cpu_count() or 1))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"no_hang_ups": {"()": "cave.server.logs.NoHangUps"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "asyncio": {"filters": ["no_hang_ups"]},
        "django": {"handlers": [], "level": "ERROR"},
        "cave": {"level": "INFO"},
        "games": {"level": "INFO"},
    },
}
