import asyncio
import os
import socket
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.module_loading import import_string

from cave.environment import own_addresses, text
from cave.server import startup, sweeper
from cave.server.daphne import CaveServer
from games.sockets.limits import MESSAGE_BYTES


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network")
        parser.add_argument(
            "--port",
            default=text("PORT", "8000"),
            help="by default $PORT, or else 8000; 0 picks a free port",
        )

    def handle(self, *args: Any, host: str, port: str, **options: Any) -> None:
        if not (port.isdecimal() and int(port) <= 65535):
            raise CommandError("The port must be between 0 and 65535. Check --port, or PORT.")
        startup.check_host(host)
        startup.claim_site()
        startup.migrate()
        startup.allow_many_sockets()

        (endpoint,) = build_endpoint_description_strings(host=host, port=int(port))
        server: CaveServer = CaveServer(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"{endpoint}:backlog=1024"],
            # After a restart the queue is long, and a socket that is dropped only joins it again.
            websocket_handshake_timeout=20,
            # Together these notice a link that died silently within 25 seconds.
            ping_interval=12,
            ping_timeout=10,
            # Well above the site's own limit, so that going past that gets a clear refusal.
            websocket_max_message_size=MESSAGE_BYTES.most * 64,
            ready_callable=lambda: asyncio.get_event_loop().call_soon(self._announce, server),
        )
        server.run()
        if server.listen_failure:
            raise CommandError(f"{server.listen_failure} Choose another host or port.")

    def _announce(self, server: CaveServer) -> None:
        sweeper.start()
        host, port = server.listening_addresses[0]
        for address in own_addresses() if host == "0.0.0.0" else [host]:
            shown = f"[{address}]" if ":" in address else address
            self.stdout.write(f"{settings.SITE_NAME} is ready at http://{shown}:{port}/")
        self.stdout.flush()
        _notify_systemd()


def _notify_systemd() -> None:
    """By its readiness protocol, `systemctl start` returns only once the site is up."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            is_abstract = address.startswith("@")
            manager.sendto(b"READY=1", "\0" + address[1:] if is_abstract else address)
