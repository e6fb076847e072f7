"""Changes to the text of a request before evcxr sees it."""

from __future__ import annotations

import re
import unicodedata

# The guides of polars and plotters begin with these lines. A second copy would be built, and then
# hidden by the one that is imported.
BUILT_IN = re.compile(
    r"^ *(?::dep +(polars|plotters) *(?:=.*)?|extern +crate +(?:polars|plotters) *;) *\r?$", re.M
)
ADVICE = {
    "polars": "polars is built in. `mexlab setup --polars-features LIST` adds any feature that it lacks.\n",
    "plotters": "plotters is built in, so this cell needs no :dep line.\n",
}
CLEAR = re.compile(r" *:clear *\r?")
# The letters that join a neighbour into one grapheme, as marks and signs can.
JOINING_LETTERS = re.compile(
    "[\u0d4e\u0e33\u0eb3\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff\U00010000-\U0001ffff]"
)


def without_built_in(code: str) -> tuple[str, str]:
    """The code with spaces for those lines, and what to tell the user."""
    advice = "".join(ADVICE[found[1]] for found in BUILT_IN.finditer(code) if found[1])
    return BUILT_IN.sub(lambda line: " " * len(line[0]), code), advice


def split_at_clear(code: str) -> tuple[str, str] | None:
    """The commands up to the last `:clear`, and the rest on its own lines. Commands precede all code."""
    lines, end = code.split("\n"), 0
    for number, line in enumerate(lines, 1):
        if CLEAR.fullmatch(line):
            end = number
        elif line.strip() and not line.lstrip(" ").startswith(":") and not line.startswith(("!", "//")):
            break
    return ("\n".join(lines[:end]), "\n" * end + "\n".join(lines[end:])) if end else None


def one_grapheme_each(code: str) -> str:
    """Jupyter gives a cursor's place in code points, and evcxr reads it in graphemes. Here they agree."""

    def single(sign: str) -> str:
        if sign.isascii():
            return " " if sign == "\r" else sign
        is_letter = unicodedata.category(sign) in ("Ll", "Lu", "Lo") and not JOINING_LETTERS.match(sign)
        return sign if is_letter else "_"

    return "".join(map(single, code))


def for_analysis(code: str) -> str:
    return one_grapheme_each(without_built_in(code)[0])
