"""The settings of Web Push. docs/running/settings.md lists the variables."""

import re

from django.core.exceptions import ImproperlyConfigured

from cave import environment as env

__all__ = ["PUSH_CONTACT", "PUSH_SERVICES"]

#: The only origins that the server ever sends to, as patterns.
PUSH_SERVICES = {
    "Apple": r"https://[a-z0-9-]+\.push\.apple\.com",
    "Google": r"https://(fcm\.googleapis|android\.googleapis|jmt\d+\.google)\.com",
    "Microsoft": r"https://[a-z0-9-]+\.notify\.windows\.com",
    "Mozilla": r"https://updates\.push\.services\.mozilla\.com",
}

_DOMAIN = r"([\w-]+\.)+[A-Za-z][\w-]+"
_names = [host.lstrip(".") for host in env.words("CAVE_ALLOWED_HOSTS")]
# Apple refuses a contact at a name such as localhost.
_domain = next((name for name in _names if re.fullmatch(_DOMAIN, name)), "example.org")
PUSH_CONTACT = env.text("CAVE_PUSH_CONTACT", f"webmaster@{_domain}")
if not re.fullmatch(rf"[^@:\s]+@{_DOMAIN}", PUSH_CONTACT):
    raise ImproperlyConfigured("CAVE_PUSH_CONTACT must look like name@example.org.")
