"""Where a visitor is, for the limits that an address has."""

from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    return as_counted(request.META.get("REMOTE_ADDR", ""))


def address_in(scope: Any) -> str:
    host, _port = scope.get("client") or ("", 0)
    return as_counted(host)


def as_counted(address: str) -> str:
    """An address as limits count it. With IPv6 that is a home's whole network."""
    try:
        modern = IPv6Address(address)
    except ValueError:
        return address
    return str(modern.ipv4_mapped or IPv6Network((int(modern), 64), strict=False))
