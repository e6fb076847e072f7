"""Makes evcxr's completions fit to insert, and puts mexlab's own calls first."""

from __future__ import annotations

import functools
import re
from pathlib import Path

from wire import Content

GENERATED_NAMES = ("EvcxrUserCodeError", "evcxr_analysis_wrapper", "evcxr_variable_store")
# The functions of a trait have no `pub`.
PUBLIC_FUNCTION = re.compile(r"\bpub (?:const )?fn (\w+)")
PUBLIC_TRAIT = re.compile(r"^pub trait .*?^}", re.M | re.S)
# Rust gives these to most types, whatever mexlab calls its own.
UNIVERSAL = {"borrow", "clamp", "clone", "cmp", "eq", "fmt", "hash", "into", "max", "min"}


@functools.cache
def own_names(source: Path) -> set[str]:
    names = set()
    for file in source.rglob("*.rs"):
        text = file.read_text(encoding="utf-8")
        names.update(PUBLIC_FUNCTION.findall(text))
        names.update(re.findall(r"\bfn (\w+)", "".join(PUBLIC_TRAIT.findall(text))))
    return names - UNIVERSAL


def polished(reply: Content, code: str, source: Path) -> Content:
    if reply.get("status") != "ok":
        return reply
    # A leading underscore marks a name that a crate makes public only for its own parts.
    wants_all = code[reply["cursor_start"] : reply["cursor_end"]].startswith("_")
    has_bracket = code.startswith("(", reply["cursor_end"])
    kinds: dict[str, Content] = {}
    for match, kind in zip(reply["matches"], reply["metadata"]["_jupyter_types_experimental"]):
        if match.startswith(GENERATED_NAMES) or (match.startswith("_") and not wants_all):
            continue
        # evcxr writes names or three dots for the arguments. Only a call that has none is whole.
        is_whole = match.endswith("()") and not has_bracket
        text = match if is_whole else re.split(r"[(\[{ ]", match)[0]
        kinds.setdefault(text, {**kind, "text": text})
    matches = sorted(kinds, key=lambda text: text.partition("(")[0] not in own_names(source))
    metadata = {"_jupyter_types_experimental": [kinds[text] for text in matches]}
    return {**reply, "matches": matches, "metadata": metadata}
