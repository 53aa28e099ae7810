from django import template

from cave.sections import SECTIONS, Section

register = template.Library()


@register.simple_tag
def get_sections() -> list[Section]:
    """Not in the context processor, since offline and error pages are made without a request."""
    return SECTIONS
