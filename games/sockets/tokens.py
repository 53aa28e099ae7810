"""The token by which a bot opens its sockets."""

import secrets
from hashlib import sha256
from typing import Any


def new_token() -> str:
    return f"cave_{secrets.token_hex(32)}"


def hash_of(token: str) -> str:
    """A quick hash will do, since a token is too long to guess."""
    return sha256(token.encode()).hexdigest()


def token_in(scope: Any) -> str | None:
    """That of a socket's `Authorization: Bearer` header, which no web page can set."""
    header: str = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    scheme, _space, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
