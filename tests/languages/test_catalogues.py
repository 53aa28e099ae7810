"""Each language has every message of the source and no other, with the same arguments."""

import gettext
import re

import pytest
from django.conf import settings as site_settings
from django.utils.translation import to_language

from cave.languages.catalogues import compile_if_changed
from tests.languages.pseudo import DOMAINS, extract_messages
from tests.languages.reading import TRANSLATED, catalogue

pytestmark = pytest.mark.xdist_group("languages")

ARGUMENT, TAG = re.compile(r"%\(\w+\)[sd]"), re.compile(r"<[^>]*>")
each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in TRANSLATED for domain in DOMAINS]
)


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def counts_of_each_form(translations):
    rule = re.fullmatch(r"nplurals=(\d); plural=(.*);", translations.metadata["Plural-Forms"])
    form_of = gettext.c2py(rule[2])
    return [[n for n in range(200) if form_of(n) == form] for form in range(int(rule[1]))]


def test_every_language_has_catalogues_and_every_catalogue_a_language():
    folders = site_settings.CATALOGUES_DIR.iterdir()
    assert sorted(to_language(folder.name) for folder in folders) == sorted(TRANSLATED)


@each_catalogue
def test_no_message_is_missing_stale_or_fuzzy(language, domain):
    wanted, translations = messages(extract_messages()[domain]), catalogue(language, domain)
    assert messages(translations.fuzzy_entries()) == set(), "fuzzy"
    assert wanted - messages(translations.translated_entries()) == set(), "missing"
    assert messages(translations) - wanted == set(), "stale"


@each_catalogue
def test_a_translation_keeps_its_arguments_and_tags(language, domain):
    translations = catalogue(language, domain)
    forms = counts_of_each_form(translations)
    for entry in translations:
        english = entry.msgid_plural or entry.msgid
        texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(texts) == (len(forms) if entry.msgid_plural else 1), entry
        for text, counts in zip(texts, forms, strict=False):
            given, used = set(ARGUMENT.findall(english)), set(ARGUMENT.findall(text))
            # A form for one number alone may spell it out, as "two games" does.
            may_drop = 1 if entry.msgid_plural and len(counts) == 1 else 0
            assert used <= given, entry
            assert len(given - used) <= may_drop, entry
            assert sorted(TAG.findall(text)) == sorted(TAG.findall(english)), entry
            assert "%" not in ARGUMENT.sub("", text).replace("%%", ""), entry
            assert '"' not in TAG.sub("", text), entry  # it would end an attribute


def test_the_next_start_has_a_corrected_translation(settings, tmp_path):
    settings.CATALOGUES_DIR, settings.GENERATED_DIR = tmp_path / "source", tmp_path
    settings.COMPILED_CATALOGUES_DIR = settings.SCRIPT_CATALOGUES_DIR = tmp_path / "compiled"
    source = settings.CATALOGUES_DIR / "ar" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
    for written, compiled in [
        ("first", "first"),
        ("%(statement)s.", "\u200f\u2068%(statement)s\u2069."),
        ("<a href='%(url)s'>%(name)s</a>", "<a href='%(url)s'>\u2068%(name)s\u2069</a>"),
    ]:
        source.write_text(f'{header}msgid "Hint"\nmsgstr "{written}"\n')
        compile_if_changed()
        with (tmp_path / "compiled" / "ar" / "LC_MESSAGES" / "django.mo").open("rb") as file:
            assert gettext.GNUTranslations(file).gettext("Hint") == compiled
