"""Finds the line of a cell for a line of the file that evcxr has made of it."""

from __future__ import annotations

import os
from pathlib import Path

# evcxr puts this on a line of its own before a cell's last value.
OPENING = "("
BODY_STARTS = "let _ = (|| -> std::result::Result<(), EvcxrUserCodeError> {"


def place_in(code: str, number: int | None) -> str | None:
    file = Path(os.environ["EVCXR_TMPDIR"], "src/lib.rs")
    if not number or not file.exists():
        return None
    source = [line.strip() for line in file.read_text(encoding="utf-8").split("\n")]
    index = next((at for at in range(number - 1, len(source)) if source[at] != OPENING), None)
    if index is None or not source[index] or "evcxr_" in source[index]:
        return None
    text = source[index]
    # The statements keep their order, so of equal ones this is the one after those before it.
    start = max((at for at in range(index) if source[at].startswith(BODY_STARTS)), default=0)
    earlier = sum(line.count(text) for line in source[start:index])
    lines = [(at, line) for at, line in enumerate(code.split("\n"), 1) for _ in range(line.count(text))]
    if earlier >= len(lines):
        return f"in an earlier cell: {text}"
    line_number, line = lines[earlier]
    return f"in line {line_number}: {line.strip()}"


def place_elsewhere(place: str | None) -> str | None:
    """A place in the file of an earlier cell would tell the user nothing."""
    return f"at {place}" if place and not place.startswith("src") else None
