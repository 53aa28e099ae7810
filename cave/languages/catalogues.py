"""Compiles the `.po` files into the data folder, so that no install needs gettext's tools."""

import hashlib
import json
import re
from functools import partial
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import get_language_info, to_language

from cave.environment import exclusive_use

#: A `bdi` isolates its own text, which may be an address that has to survive being copied.
_TAG_OR_ARGUMENT = re.compile(r"<bdi\b.*?</bdi>|<[^>]*>|(%\(\w+\)s)")
_FIRST_STRONG_ISOLATE, _POP_ISOLATE, _RIGHT_TO_LEFT_MARK = "\u2068", "\u2069", "\u200f"
_STUDY_SCRIPTS = "games/static/study/", "games/static/training/"


def compile_if_changed() -> None:
    sources = sorted(settings.CATALOGUES_DIR.glob("*/LC_MESSAGES/*.po"))
    content = b"".join(path.read_bytes() for path in [Path(__file__), *sources])
    digest = hashlib.sha256(content).hexdigest()
    settings.SCRIPT_CATALOGUES_DIR.mkdir(parents=True, exist_ok=True)
    stamp = settings.GENERATED_DIR / "catalogues.sha256"
    with exclusive_use(settings.GENERATED_DIR):
        if not stamp.exists() or stamp.read_text() != digest:
            for source in sources:
                _compile(source)
            stamp.write_text(digest)


def _compile(source: Path) -> None:
    locale = source.parents[1].name
    language, catalogue = to_language(locale), polib.pofile(str(source))
    if get_language_info(language)["bidi"]:
        for entry in catalogue:
            entry.msgstr = _isolated(entry.msgstr)
            entry.msgstr_plural = {n: _isolated(form) for n, form in entry.msgstr_plural.items()}
    if source.stem == "djangojs":
        for suffix, script in _as_scripts(catalogue).items():
            _replace(settings.SCRIPT_CATALOGUES_DIR / f"{language}{suffix}.js", script.encode())
    else:
        folder = settings.COMPILED_CATALOGUES_DIR / locale / "LC_MESSAGES"
        _replace(folder / "django.mo", catalogue.to_binary())


def _isolated(text: str) -> str:
    """Keeps a name, a move or "5+3" from being reordered with the right-to-left words round it."""
    isolated = _TAG_OR_ARGUMENT.sub(
        lambda found: _FIRST_STRONG_ISOLATE + found[0] + _POP_ISOLATE if found[1] else found[0],
        text,
    )
    # A text of arguments alone has no letter to give it a direction, when it is itself an argument.
    return _RIGHT_TO_LEFT_MARK + isolated if text.startswith("%(") else isolated


def _as_scripts(catalogue: polib.POFile) -> dict[str, str]:
    """By the end of its name. The second adds to the first, and a game's page goes without it."""
    common: dict[str, str | list[str]] = {}
    study: dict[str, str | list[str]] = {}
    for entry in catalogue.translated_entries():
        in_study = [path.startswith(_STUDY_SCRIPTS) for path, _line in entry.occurrences]
        texts = study if in_study and all(in_study) else common
        texts[entry.msgid_with_context] = entry.msgstr or list(entry.msgstr_plural.values())
    written = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    # gettext's rule is an expression in C, which means the same in JavaScript.
    rule = catalogue.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; ")
    whole = f"{{ formOf: (n) => Number({rule}), texts: {written(common)} }}"
    return {
        "": f"globalThis.catalogue = {whole};\n",
        "-study": f"Object.assign(globalThis.catalogue.texts, {written(study)});\n",
    }


def _replace(path: Path, content: bytes) -> None:
    """In one step, since a process of the release before may be about to read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_bytes(content)
    draft.replace(path)
