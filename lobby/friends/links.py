"""The link by which anyone can ask a player to be friends. It cannot be guessed."""

from django.core import signing
from django.urls import reverse

# Links that players have sent out are signed with this salt, so it must never change.
_signer = signing.Signer(salt="lobby.friend_links", sep=".")


def friend_link(player_id: int) -> str:
    return reverse("friend", args=[_signer.sign(str(player_id))])


def player_in(token: str) -> int | None:
    try:
        return int(_signer.unsign(token))
    except signing.BadSignature:
        return None
