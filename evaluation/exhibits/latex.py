"""Tables as LaTeX with booktabs. Users' text is typeset and never run."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

from evaluation.exhibits.origin import Origin
from evaluation.exhibits.table import Column, Table
from evaluation.wording import MINUS, NOT_AVAILABLE

ESCAPES = {
    **{special: f"\\{special}" for special in "&%$#_{}"},
    # After a row's `\\`, these would be read as its arguments.
    **{special: f"{{{special}}}" for special in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": "{`}",
    '"': "''",
    MINUS: "$-$",
}
# Letters with one of these accents need no font beyond LaTeX's own.
ACCENTED = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030a\u030c]|[Cc]\u0327|ß")


def escaped(text: str) -> str:
    return re.sub("-(?=-)", "-{}", "".join(map(_escaped_character, " ".join(text.split()))))


def _escaped_character(character: str) -> str:
    if character in ESCAPES:
        return ESCAPES[character]
    if not character.isprintable():
        return " "
    if character.isascii() or (
        character < "\u0180" and ACCENTED.fullmatch(unicodedata.normalize("NFD", character))
    ):
        return character
    # XeLaTeX and LuaLaTeX take any character. pdfLaTeX would stop, so it prints the code point.
    return f"\\ifdefined\\Umathchar {character}\\else(U+{ord(character):04X})\\fi{{}}"


def latex_table(table: Table, origin: Origin) -> str:
    rows = [" & ".join(escaped(text) for _, text, _ in row) + r" \\" for row in table.shown_rows()]
    gaps = f"{NOT_AVAILABLE}: {'; '.join(table.reasons)}." if table.reasons else ""
    lines = [
        r"% Needs \usepackage{booktabs} and \usepackage{graphicx}.",
        r"\begin{table}[htbp]",
        r"\centering" + (r"\footnotesize" if len(rows) > 35 else r"\small"),
        rf"\caption{{{escaped(f'{table.title}. {table.note} {gaps}')}}}",
        rf"\label{{tab:{table.name.replace('_', '-')}}}",
        r"\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join('r' if column.numeric else 'l' for column in table.columns)}}}",
        r"\toprule",
        " & ".join(map(_heading, table.columns)) + r" \\",
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\par\smallskip{{\scriptsize {escaped(str(origin))}\par}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _heading(column: Column) -> str:
    lines = [escaped(line) for line in textwrap.wrap(column.title, 13, break_long_words=False)]
    if len(lines) < 2 or not column.numeric:
        return escaped(column.title)
    return r"\begin{tabular}[b]{@{}r@{}}" + r"\\".join(lines) + r"\end{tabular}"


def latex_document(tables: Sequence[Table], origin: Origin, methods: str) -> str:
    """The methods and every table, as one document that compiles alone."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage[margin=2cm]{geometry}",
        r"\usepackage{booktabs,graphicx}",
        r"\begin{document}",
        rf"\section*{{{escaped(origin.benchmark)}}}",
        rf"\paragraph{{Methods.}} {escaped(methods)}",
        "",
        # LaTeX holds only so many tables that wait for a page.
        *(latex_table(table, origin) + r"\clearpage" * (n % 12 == 0) for n, table in enumerate(tables, 1)),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
