"""JSON that a page holds for programs."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def json_ld(data: object) -> SafeString:
    """Structured data for search engines, escaped as Django escapes any JSON in a page."""
    return mark_safe(json_script(data).replace("application/json", "application/ld+json", 1))
