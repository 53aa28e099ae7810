from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from cave.languages import choice
from cave.languages.addresses import without_language
from games.base.refusals import Refusal, RefusalError
from games.base.translation import known_language


@require_http_methods(["GET", "HEAD", "POST"])
def picker(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {
            "picked": choice.picked_language(request),
            "languages": settings.LANGUAGES,  # the template tag would translate "English"
            "browsers_language": choice.browsers_language(request),
            "next": _way_back(request, request.headers.get("Referer", "")),
        }
        return render(request, "languages/picker.html", context)
    language = request.POST.get("language")
    if language is None or language != known_language(language):
        raise RefusalError(Refusal.BAD_OPTIONS, _("The site does not have that language."))
    response = HttpResponseRedirect(_way_back(request, request.POST.get("next", "")))
    choice.pick(request, response, language)
    return response


def in_address_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page in its address's language for every visitor, so that it can be linked and indexed."""

    def page(request: HttpRequest, language: str, **arguments: str) -> HttpResponse:
        if not known_language(language):
            raise Http404
        choice.activate_language(request, language)
        return view(request, **arguments)

    return page


def _way_back(request: HttpRequest, address: str) -> str:
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return reverse("home")
    return without_language(address)
