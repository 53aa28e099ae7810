from django import template

from cave.languages.addresses import without_language

register = template.Library()
register.filter(without_language)
