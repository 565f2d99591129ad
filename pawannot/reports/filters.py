"""Template filters and tags for results. They read no Django setting, so they also work with no home."""

from urllib.parse import urlencode

from django.template import Context, Library
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from evaluation.wording import decimals
from pawannot.reports.charts import gauge

register = Library()
register.filter(decimals)
register.simple_tag(gauge)


@register.filter
def signed(value: float, places: int = 1) -> str:
    return decimals(value, places, signed=True)


@register.filter
def breakable(label: str) -> str:
    """A long label may break after an underscore, and not in the middle of a word."""
    return mark_safe(escape(label).replace("_", "_<wbr>"))


@register.filter
def shade(percent: float) -> str:
    """The class that colours a table's cell in one of ten steps."""
    return f"shade-{min(int(percent / 10), 9)}"


@register.simple_tag(takes_context=True)
def link(context: Context, text: object, page: str, **parameters: object) -> str:
    """A link to another results page about the same choice. In a file, which has no pages, just the text."""
    if (query := context.get("query")) is None:
        return format_html("{}", text)
    anchor = f"#{parameters.pop('anchor')}" if "anchor" in parameters else ""
    return format_html(
        '<a href="/results/{}?{}{}">{}</a>', page, urlencode({**query, **parameters}), anchor, text
    )
