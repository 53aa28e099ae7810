"""Counts wrong passwords and wrong recovery codes, for each address and each username."""

from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.usernames import username_key
from games.base.ip_addresses import address_of
from games.base.limits import Rate
from games.base.refusals import RefusalError

Found = TypeVar("Found")


def limited_guess(
    request: HttpRequest,
    username: str,
    guess: Callable[[], Found | None],
    *,
    by_address: Rate,
    by_username: Rate,
) -> Found | None:
    """What the guess finds. Past a limit it is not tried, and ValidationError is raised."""
    guessers = {
        by_address: address_of(request),
        by_username: sha256(username_key(username.upper()).encode()).hexdigest(),
    }
    # Every try is counted first, so that guesses sent together cannot pass the limit.
    try:
        for rate, who in guessers.items():
            rate.spend(who)
    except RefusalError as refusal:
        raise ValidationError(str(refusal), "too_many_login_attempts") from None
    if found := guess():
        for rate, who in guessers.items():
            rate.refund(who)
    return found
