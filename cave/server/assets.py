"""Static files: named by their content, compressed, and gathered in the data folder."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from cave.environment import exclusive_use

#: The ASGI extension by which an application names a file for the server to send.
_PATH_SEND = "http.response.pathsend"

#: How a module names a worker or a data file, and what that becomes once the file is hashed.
_URL_IN_MODULE = (
    r"""(?P<matched>new URL\("(?P<url>\.[^"]+)", import\.meta\.url\))""",
    """new URL("%(url)s", import.meta.url)""",
)


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Django leaves a module's imports unhashed by default, so they could be cached stale."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # one for each level of imports
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (_URL_IN_MODULE,)))


class WithStaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """Sends each file in one piece. They are small, and streaming one would start a thread."""

    def __init__(self, pages: Any) -> None:
        super().__init__(
            pages,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",  # these names hold a hash of the file
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_whole(event: dict[str, Any]) -> None:
            if event["type"] == _PATH_SEND:
                body = Path(event["path"]).read_bytes()  # noqa: ASYNC240
                event = {"type": "http.response.body", "body": body}
            await send(event)

        await super().__call__({**scope, "extensions": {_PATH_SEND: {}}}, receive, send_whole)


def collect_if_changed() -> None:
    """Run collectstatic unless its output is current, so that no operator has to."""
    digest = hashlib.sha256()
    sources = sorted(
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    for name, source in sources:
        digest.update(Path(source).read_bytes() + name.encode())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    with exclusive_use(settings.DATA_DIR):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest.hexdigest())
