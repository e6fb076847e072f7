"""A notebook as one HTML file that can be mailed."""

from __future__ import annotations

import base64
import html
import re
from pathlib import Path
from typing import Any

import markup
from cell import COLOURS
from formulas import formula

STYLE = Path(__file__).with_name("page.css")


def whole(title: str, body: str, home: str | None = None) -> str:
    """The page, with a link to the index if `home` gives its name."""
    navigation = f'<nav><a href="index.html">{html.escape(home)}</a></nav>\n' if home else ""
    return (
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{html.escape(title)}</title>\n'
        f"<style>\n{STYLE.read_text(encoding='utf-8')}</style>\n</head>\n"
        f"<body>\n{navigation}<main>\n{body}\n</main>\n</body>\n</html>\n"
    )


def title(text: str, otherwise: str) -> str:
    heading = re.search(r"^# +(.+)", text, re.MULTILINE)
    return heading[1].strip() if heading else otherwise


def title_of_file(file: Path) -> str | None:
    found = re.search("<title>(.*?)</title>", file.read_text(encoding="utf-8", errors="replace"))
    return html.unescape(found[1]) if found else None


def notebook_title(notebook: Any, name: str) -> str:
    return title("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown"), name)


def notebook_body(notebook: Any, folder: Path, relink: markup.Relink) -> str:
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = markup.markdown(cell.source, folder, relink, cell.get("attachments"))
            parts.append(f'<section dir="auto">{text}</section>')
        elif cell.cell_type == "code" and cell.source.strip():
            parts.append(markup.code(cell.source, "rust"))
            parts += [f'<div class="output">{output(each, folder, relink)}</div>' for each in cell.outputs]
        elif cell.cell_type == "raw" and cell.metadata.get("raw_mimetype", "").lower() in ("", "text/html"):
            parts.append(cell.source)
    return "\n".join(parts)


def preformatted(text: str, kind: str = "") -> str:
    return f'<pre class="{kind}">{html.escape(COLOURS.sub("", text))}</pre>'


def output(stored: Any, folder: Path, relink: markup.Relink) -> str:
    if stored.output_type == "stream":
        return preformatted(stored.text, stored.name)
    if stored.output_type == "error":
        return preformatted("\n".join(stored.traceback), "stderr")
    data = stored.get("data", {})
    plain = data.get("text/plain", "")
    if "text/html" in data:
        return with_named_drawings(data["text/html"])
    if "text/markdown" in data:
        return markup.markdown(data["text/markdown"], folder, relink)
    if "text/latex" in data:
        tex = data["text/latex"].strip()
        return markup.markdown(tex, folder, relink) if "$" in tex else formula(tex, is_block=True)
    for mime in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if mime in data:
            encoded = base64.b64encode(data[mime].encode()).decode() if "svg" in mime else data[mime]
            described = re.sub(r"^Figure\((.*)\)$", r"A figure of \1", plain, flags=re.DOTALL) or "A figure"
            return f'<img alt="{html.escape(described)}" src="data:{mime};base64,{html.escape(encoded)}">'
    return preformatted(plain)


def with_named_drawings(content: str) -> str:
    """Names the drawings that plotters puts straight into the page."""
    return re.sub(r"<svg (?![^>]*\brole=)", '<svg role="img" aria-label="A figure" ', content)
