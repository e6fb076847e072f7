"""Runs cells that need type inference, a frame and a failure. It ends with what went wrong, if anything."""

from __future__ import annotations

import sys
import time
from pathlib import Path

from session import KernelDiedError, Session

SECONDS = 600
DEFINE = """let rows = vec![Queen::wythoff(1)?.pairs(7)?];
let frame = rows[0].frame()?.lazy().filter(col("x").gt(lit(3))).collect()?;"""
FAIL = 'let frame = frame.select(["none"])?;'
# Each needs another of the patches to evcxr's code, and must give this.
PATCHED = {
    'let n = 1;\n"x".parse::<u8>()?;': "in line 2",
    'let rows = rows.into_iter().count(); panic!("no");': "panicked: no",
}
# Wythoff's pairs go on (4, 7), (6, 10), (8, 13), (9, 15).
USE, EXPECTED = 'frame.column("y")?.i64()?.sum().unwrap()', "45"


def fault() -> str | None:
    deadline = time.monotonic() + SECONDS

    def watch() -> None:
        if time.monotonic() > deadline:
            raise KernelDiedError(f"it gave no answer in {SECONDS} s")

    try:
        with Session(Path.cwd(), watch=watch) as session:
            defined, failed, used = map(session.execute, (DEFINE, FAIL, USE))
            misfits = [part for code, part in PATCHED.items() if part not in session.execute(code).details]
    except KernelDiedError as cause:
        return str(cause)
    if defined.error or used.error:
        return defined.error or used.error
    if not failed.error:
        return "a cell that failed was taken for a success"
    if misfits:
        return f"mexlab's patches do not fit evcxr's code, so an error lacks `{misfits[0]}`"
    shown = [output.get("data", {}).get("text/plain") for output in used.outputs]
    return None if shown == [EXPECTED] else f"a sum is {shown}, and not {EXPECTED}"


if __name__ == "__main__":
    sys.exit(fault())
