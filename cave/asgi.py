import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cave.settings")
django.setup()

# These import models, which needs Django to be set up.
from cave import routing  # noqa: E402
from cave.server import assets, clock, metrics, startup, sweeper, uploads, windows_select  # noqa: E402
from cave.server.health import HealthCheck  # noqa: E402
from cave.server.proxies import BehindProxies  # noqa: E402
from cave.server.requests import WellFormedOnly  # noqa: E402
from cave.server.review_requests import ReviewsInTurn  # noqa: E402
from games.ai import warm_up  # noqa: E402
from games.ai.puzzles import warm_up_solver  # noqa: E402
from games.players.word_filter import word_list  # noqa: E402

windows_select.lift_socket_limit()
clock.replace_machine_clock()
startup.claim_site()
startup.check_services()
startup.make_push_keys()
assets.collect_if_changed()
metrics.serve_if_configured()
uploads.bound_every_request()

print("Warming up the computer player. The first time, this takes up to a minute.", flush=True)
warm_up()
warm_up_solver()
word_list()

_files_and_pages = assets.WithStaticFiles(BehindProxies(ReviewsInTurn(WellFormedOnly())))
application = sweeper.WithSweeper(
    ProtocolTypeRouter({"http": HealthCheck(_files_and_pages), "websocket": routing.sockets})
)
