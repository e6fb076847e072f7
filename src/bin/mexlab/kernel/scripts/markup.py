"""Markdown and code as HTML that needs no script and no network."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from formulas import formula

# Where a link to another file should lead. None leaves only the link's text.
Relink = Callable[[str], "str | None"]


def code(source: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    return str(highlight(source, lexer, HtmlFormatter(cssclass="code")))


class Renderer(IPythonRenderer):  # type: ignore[misc]
    def __init__(self, folder: Path, relink: Relink, attachments: dict[str, Any]) -> None:
        super().__init__(escape=False, embed_images=True, path=str(folder), attachments=attachments)
        self.relink = relink

    def inline_math(self, body: str) -> str:
        return formula(body, is_block=False)

    def block_math(self, body: str) -> str:
        return formula(body, is_block=True)

    def multiline_math(self, text: str) -> str:
        return formula(text.strip().strip("$"), is_block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", is_block=True)

    def block_code(self, source: str, info: str | None = None) -> str:
        return code(source, re.split(r"[,\s]", info or "text")[0])

    def table_cell(self, text: str, align: str | None = None, head: bool = False) -> str:
        """In a table, a bar is written after a backslash even within code."""
        text = re.sub("<code>.*?</code>", lambda code: code[0].replace("\\|", "|"), text)
        style = f' style="text-align:{align}"' if align else ""
        tag = "th" if head else "td"
        return f"  <{tag}{style}>{text}</{tag}>\n"

    def heading(self, text: str, level: int, **_: object) -> str:
        """It can be linked to as in Jupyter, and as on a code host."""
        words = html.unescape(re.sub("<[^>]*>", "", text)).replace(" ", "-")
        names = dict.fromkeys([words, re.sub(r"[^\w-]", "", words).lower()])
        anchors = "".join(f'<a id="{html.escape(name)}"></a>' for name in names)
        return f'<h{level} dir="auto">{anchors}{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        is_to_file = not re.match(r"[a-zA-Z][\w+.-]*:|#|/", url)
        target = self.relink(url) if is_to_file else url
        return text if target is None else str(super().link(text, target, title))


def markdown(source: str, folder: Path, relink: Relink, attachments: dict[str, Any] | None = None) -> str:
    return str(MarkdownWithMath(renderer=Renderer(folder, relink, attachments or {})).render(source))
