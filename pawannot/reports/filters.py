"""Template filters for results. They read no Django setting, so they also work with no home."""

from django.template import Library

from evaluation.wording import decimals

register = Library()
register.filter(decimals)
