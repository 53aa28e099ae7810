"""The pages that have an address in each language: their own, after the language's code."""

from urllib.parse import urlsplit

from django.urls import is_valid_path

from games.base.translation import known_language


def language_of_address(address: str) -> str:
    """The language in an address of such a page, or empty for any other address."""
    path = urlsplit(address).path
    language = known_language(path.removeprefix("/").partition("/")[0])
    return language if language and is_valid_path(path) else ""


def without_language(address: str) -> str:
    """The same page, in whichever language the visitor has."""
    language = language_of_address(address)
    return urlsplit(address).path.removeprefix(f"/{language}") if language else address
