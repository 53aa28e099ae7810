"""A player's download of all that the site holds on them. Every app's part is listed here."""

import io
import json

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import personal_data as accounts
from games.alerts import personal_data as alerts
from games.base.refusals import Refusal, RefusalError
from games.base.slow_work import slow_work
from games.players import personal_data as players
from games.players.identity import current_player
from games.players.limits import EXPORTS
from games.results import personal_data as results
from games.training import personal_data as training
from lobby import personal_data as lobby

PARTS = [part.personal_data for part in (accounts, players, results, alerts, training, lobby)]


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        raise RefusalError(
            Refusal.NOT_FOUND, _("This browser has no games here, and is not signed in.")
        )
    EXPORTS.spend(player.pk)
    with slow_work(request):
        data = {name: value for part in PARTS for name, value in part(player).items()}
        # `dumps` would join a million pieces at once, and moves would wait for the GIL meanwhile.
        text = io.TextIOWrapper(file := io.BytesIO(), "utf-8")
        json.dump(data, text, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
        text.flush()
        return HttpResponse(
            file.getvalue(),
            content_type="application/json",
            headers={"Content-Disposition": 'attachment; filename="my-data.json"'},
        )
