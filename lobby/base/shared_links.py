"""The pages behind links that players share, and their QR codes. Fetching one never acts on it."""

import io

import segno
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString, mark_safe

from games.base.refusals import RefusalError
from games.base.responses import render_with_refusal


def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    image = io.BytesIO()
    code = segno.make_qr(request.build_absolute_uri(path))
    code.save(image, kind="svg", light="white", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def inline_qr_code(address: str) -> SafeString:
    """For an address that is a secret, and so cannot be in that of an image."""
    return mark_safe(segno.make_qr(address).svg_inline(light="white", omitsize=True))


def render_link_page(
    request: HttpRequest, template: str, context: dict[str, object], refusal: RefusalError | None
) -> HttpResponse:
    response = render_with_refusal(request, template, context, refusal)
    response["X-Robots-Tag"] = "noindex"
    return response
