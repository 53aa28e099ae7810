from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.base.ip_addresses import address_of
from games.base.translation import known_language
from games.engine import Position
from games.models import Game
from games.results.wording import result_sentence
from games.study import limits
from games.study.previews.picture import draw_picture


def picture_view(draw: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a view of a function of an address's parts, within the limit on pictures."""

    @require_safe
    def view(request: HttpRequest, **parts: str) -> HttpResponse:
        limits.PICTURES.spend(address_of(request))
        # By the address alone, since shared caches keep it.
        language = known_language(request.GET.get("language", "")) or settings.LANGUAGE_CODE
        with translation.override(language):
            return draw(**parts)

    return view


def picture_response(
    position: Position, last_move: str, title: str, caption: str, *, is_final: bool
) -> HttpResponse:
    png = draw_picture(position, last_move, title, caption, settings.SITE_NAME)
    response = HttpResponse(png, content_type="image/png")
    patch_cache_control(response, public=True, max_age=24 * 60 * 60 if is_final else 10)
    return response


@picture_view
def picture(game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    title, caption = _("Ultimate\nTic-Tac-Toe"), result_sentence(game)
    return picture_response(game.position, game.moves[-2:], title, caption, is_final=game.is_over)
