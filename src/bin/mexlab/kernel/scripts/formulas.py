"""TeX as MathML, which browsers set by themselves."""

from __future__ import annotations

import html
import re
import sys
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

# The converter runs the rows of any other environment together.
ENVIRONMENTS = {
    "align*",
    "array",
    "cases",
    "matrix",
    "smallmatrix",
    "split",
    *(f"{it}matrix" for it in "pbBvV"),
}
# These set the same rows as one that it knows. A page numbers no equation.
RENAMED = {
    "aligned": "align*",
    "align": "align*",
    "gathered": "matrix",
    "gather": "matrix",
    "gather*": "matrix",
}
PLAIN_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{(?:equation\*?|displaymath)\}")
ENVIRONMENT = re.compile(r"(\\(?:begin|end))\s*\{([^}]*)\}")
ESCAPED = re.compile(r"\\[\\{}&%]")


class UnsettableError(Exception):
    """The converter would give another formula than the one that was written."""


def known_environment(found: re.Match[str]) -> str:
    name = RENAMED.get(found[2], found[2])
    if name not in ENVIRONMENTS:
        raise UnsettableError(f"the environment {name} is not known")
    return f"{found[1]}{{{name}}}"


def converted(tex: str, is_block: bool) -> ElementTree.Element:
    signs = ESCAPED.sub("", tex)
    if signs.count("{") != signs.count("}"):
        raise UnsettableError("its braces do not match")
    known = ENVIRONMENT.sub(known_environment, PLAIN_ENVIRONMENT.sub("", tex))
    try:
        math: ElementTree.Element = convert_to_element(known, display="block" if is_block else "inline")
    # The converter's errors have no common base.
    except Exception as cause:
        raise UnsettableError("it cannot be read") from cause
    for element in math.iter():
        # It passes on what it does not know, as if that were a name.
        unknown = re.search(r"\\[a-zA-Z]+|\$", ESCAPED.sub("", element.text or ""))
        if unknown and (unknown[0] != "$" or "\\$" not in tex):
            raise UnsettableError(f"{unknown[0]} is not known there")
        if element.text == "&" and "\\&" not in tex:
            raise UnsettableError("it has an & outside the rows of an environment")
    return math


def formula(tex: str, is_block: bool) -> str:
    """TeX that cannot be set shows as it was written, with a warning."""
    tex = tex.strip()
    try:
        math = converted(tex, is_block)
    except UnsettableError as cause:
        start = " ".join(tex.split())[:60]
        sys.stderr.write(f"Warning: the formula `{start}` is shown as its TeX, since {cause}\n")
        return f"<pre>{html.escape(tex)}</pre>" if is_block else f"<code>{html.escape(tex)}</code>"
    math.set("alttext", tex)
    # It writes signs as character references, and all other text as it is.
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        # A browser would space a slash like a plus sign, which TeX does not.
        if element.tag == "mo" and element.text == "/":
            element.attrib.update(lspace="0", rspace="0")
    markup = ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)
    return f'<span class="formula">{markup}</span>' if is_block else markup
