"""All that the service worker keeps of this release, in one language."""

import base64
import hashlib
import json
import re
from functools import cache
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils import translation

from cave.home_screen.pages import PAGES

#: An import of any kind, a worker or a data file, or a stylesheet's font or picture.
#: A comment's `@import` of types has no semicolon, and is never loaded.
_NAMED_FILE = re.compile(r'(?:from |import |import\(|new URL\(|url\()"(\.[^"]+)"[;,)]')
_WEIGHTS = ".bin"


@cache
def release_in(language: str) -> dict[str, object]:
    """release.d.ts describes it."""
    with translation.override(language):
        texts = [page.render() for page in PAGES]
    files = _static_files_behind("".join(texts))
    pages = [
        {"url": page.url, "paths": page.paths, "integrity": _integrity_of(text)}
        for page, text in zip(PAGES, texts, strict=True)
    ]
    contents = {
        "pages": pages,
        "files": sorted(name for name in files if not name.endswith(_WEIGHTS)),
        "weights": sorted(name for name in files if name.endswith(_WEIGHTS)),
    }
    return {"name": hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:12], **contents}


def _integrity_of(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _static_files_behind(page: str) -> set[str]:
    """The URLs of the static files that a page loads, itself or through its styles and scripts."""
    prefix = str(settings.STATIC_URL)
    names = set(re.findall(rf'(?:href|src)="{prefix}([^"]+)"', page))
    unread = list(names)
    while unread:
        name = unread.pop()
        if name.endswith((".js", ".css")):
            with staticfiles_storage.open(name) as file:
                source = file.read().decode()
            for relative in _NAMED_FILE.findall(source):
                needed = urljoin(name, relative)
                if needed not in names:
                    names.add(needed)
                    unread.append(needed)
    return {prefix + name for name in names}
