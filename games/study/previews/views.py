from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.base.ip_addresses import address_of
from games.base.translation import known_language
from games.models import Game
from games.results.wording import result_sentence
from games.study import limits
from games.study.previews.picture import draw_picture


@require_safe
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.PICTURES.spend(address_of(request))
    game = get_object_or_404(Game, pk=game_id)
    # By the address alone, since shared caches keep it.
    language = known_language(request.GET.get("language", "")) or settings.LANGUAGE_CODE
    with translation.override(language):
        title, caption = str(_("Ultimate\nTic-Tac-Toe")), result_sentence(game)
    png = draw_picture(game.position, game.moves[-2:], title, caption, settings.SITE_NAME)
    response = HttpResponse(png, content_type="image/png")
    patch_cache_control(response, public=True, max_age=24 * 60 * 60 if game.is_over else 10)
    return response
