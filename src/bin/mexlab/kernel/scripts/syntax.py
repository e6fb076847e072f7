"""What the relay reads from the text of a cell, with Pygments' lexer for Rust."""

from __future__ import annotations

import re

from pygments.lexers.rust import RustLexer
from pygments.token import Comment, String

from wire import Content

CLOSERS = {"(": ")", "[": "]", "{": "}"}
UNFINISHED = re.compile(r"([=.,+*/&|-]|->|=>)\s*$")
# Its type says that it changes.
CHANGING_STATIC = re.compile(
    r"\bstatic\s+(?:mut\s+(\w+)|(\w+)\s*:[^=;]*\b(?:Atomic\w+|Mutex|RwLock|Cell|RefCell|OnceLock)\b)"
)


def blanked(code: str) -> str:
    """The code with spaces for its comments, and a quotation mark for each sign of a text."""
    pieces = []
    for _, kind, text in RustLexer().get_tokens_unprocessed(code + "\n"):
        if kind in Comment or kind in String.Doc:
            pieces.append(" " * len(text))
        else:
            pieces.append('"' * len(text) if kind in String else text)
    # A text that is still open takes the line end in.
    return "".join(pieces)


def open_brackets(code: str) -> list[int] | None:
    """The places of the brackets that blanked code leaves open. None if it closes a wrong one."""
    places: list[int] = []
    for place, sign in enumerate(code):
        if sign in CLOSERS:
            places.append(place)
        elif sign in CLOSERS.values() and (not places or CLOSERS[code[places.pop()]] != sign):
            return None
    return places


def completeness(code: str) -> Content:
    """Whether a console should run the code now, or wait for another line."""
    plain = blanked(code)
    places = open_brackets(plain)
    if places is None:
        return {"status": "invalid"}
    if places or plain.endswith('"') or (UNFINISHED.search(plain) and not code.startswith((":", "!"))):
        return {"status": "incomplete", "indent": "    " * len(places)}
    return {"status": "complete"}


def places_to_inspect(code: str, cursor: int) -> list[int]:
    """The end of the name at the cursor, and the start of the arguments that the cursor is among.

    evcxr explains only what ends right at the cursor, and a method only after its bracket.
    """
    plain = blanked(code)
    end = cursor + len(re.split(r"\W", plain[cursor:], maxsplit=1)[0])
    names = [end + plain.startswith("(", end)] if re.search(r"\w$", plain[:end]) else []
    calls = [place + 1 for place in open_brackets(plain[:cursor]) or [] if plain[place] == "("]
    return names + calls[::-1]


def advice_on_statics(code: str) -> str:
    """Each cell is a program of its own, with a fresh copy of every static."""
    if "static" not in code:
        return ""
    names = [found[1] or found[2] for found in CHANGING_STATIC.finditer(blanked(code))]
    advice = "starts afresh in each cell. Keep a value that changes in a `let mut` variable.\n"
    return "".join(f"The static `{name}` {advice}" for name in names)
