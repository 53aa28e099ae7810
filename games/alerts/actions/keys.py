"""The keys by which push services know this site."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_public_key,
)

from games.models import PushKeys

_ONLY_ROW = 1


def ensure_keys() -> PushKeys:
    """Make the keys if there are none. Of processes that start together, one does."""
    if keys := PushKeys.objects.filter(pk=_ONLY_ROW).first():
        return keys
    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    pair = {"private_pem": private.decode(), "public_pem": public.decode()}
    return PushKeys.objects.get_or_create(pk=_ONLY_ROW, defaults=pair)[0]


def key_for_browsers() -> str:
    """The `applicationServerKey` to subscribe with."""
    key = load_pem_public_key(ensure_keys().public_pem.encode())
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
