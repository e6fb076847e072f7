"""Runs notebooks in the mexlab kernel and writes each as .ipynb and .html."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import signal
import sys
import warnings
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode

import outputs
from session import KernelDiedError, Session

METADATA = {
    "kernelspec": {"display_name": "Rust (mexlab)", "language": "rust", "name": "mexlab"},
    "language_info": {
        "codemirror_mode": "rust",
        "file_extension": ".rs",
        "mimetype": "text/rust",
        "name": "Rust",
        "pygment_lexer": "rust",
        "version": "",
    },
}


class RenderError(Exception):
    """One line for the user, and the exit code that goes with it."""

    def __init__(self, message: str, code: int = 1) -> None:
        super().__init__(message)
        self.code = code


def read(path: Path) -> NotebookNode:
    try:
        raw = json.loads(path.read_text(encoding="utf-8-sig"))
        # nbformat would make up random ids, which differ from run to run.
        raw["nbformat_minor"] = max(5, raw.get("nbformat_minor", 0))
        taken = set()
        for number, cell in enumerate(raw["cells"], 1):
            if "id" not in cell or cell["id"] in taken:
                cell["id"] = f"mexlab-cell-{number}"
            taken.add(cell["id"])
            cell.setdefault("metadata", {}).pop("execution", None)
            if cell["cell_type"] == "code":
                cell.setdefault("outputs", [])
                cell.setdefault("execution_count", None)
        raw.setdefault("metadata", {}).update(METADATA)
        nbformat.validate(raw)
        notebook: NotebookNode = nbformat.reads(json.dumps(raw), as_version=4)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError) as cause:
        reason = f"a cell lacks {cause}" if isinstance(cause, KeyError) else str(cause).split("\n")[0][:200]
        raise RenderError(f"cannot read {path} as a notebook: {reason}", 2) from cause
    return notebook


def execute(path: Path, notebook: NotebookNode, folder: Path) -> list[str]:
    """Replaces every output with a fresh one, and lists those whose text has changed."""
    changes = []
    place = str(path)
    count = 0
    try:
        with Session(folder) as session:
            for number, cell in enumerate(notebook.cells, 1):
                if cell.cell_type != "code":
                    continue
                if not cell.source.strip():
                    cell.outputs, cell.execution_count = [], None
                    continue
                count += 1
                place = f"{path}, cell {number}" + (f" (code cell {count})" if count != number else "")
                show_progress(f"  cell {number} of {len(notebook.cells)}")
                reply = session.run(cell.source.replace("\r\n", "\n"))
                show_progress("")
                if reply.error is not None:
                    print(reply.details, end="", file=sys.stderr)
                    raise RenderError(f"{place}: {reply.error}")
                fresh = outputs.from_reply(reply, count)
                if change := outputs.difference(cell.outputs, fresh):
                    changes.append(f"{place}: {change}")
                cell.outputs, cell.execution_count = nbformat.from_dict(fresh), count
    except KernelDiedError as cause:
        raise RenderError(f"{place}: {cause}") from cause
    return changes


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)


def write(path: Path, text: str) -> None:
    """Writes a file whole or not at all."""
    target = path.resolve()
    draft = target.with_name(f".mexlab-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as cause:
        raise RenderError(f"cannot write {path}: {cause.strerror}", 2) from cause
    finally:
        draft.unlink(missing_ok=True)


def render(path: Path, notebook: NotebookNode, args: argparse.Namespace) -> None:
    print(f"Running {path}", file=sys.stderr)
    changes = execute(path, notebook, args.out if args.run_in_out else path.parent)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        page, _ = HTMLExporter().from_notebook_node(notebook, {"metadata": {"name": path.stem}})
    for ending, text in (("ipynb", nbformat.writes(notebook) + "\n"), ("html", page)):
        target = args.out / f"{path.stem}.{ending}"
        write(target, text)
        print(target, flush=True)
    if args.check and changes:
        more = f" (cells that differ: {len(changes)})" if len(changes) > 1 else ""
        raise RenderError(changes[0] + more)


def report(error: RenderError) -> int:
    print(f"error: {error}", file=sys.stderr)
    return error.code


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--run-in-out", action="store_true")
    args = parser.parse_args()
    try:
        notebooks = [(path, read(path)) for path in args.notebooks]
    except RenderError as error:
        return report(error)
    code = 0
    for path, notebook in notebooks:
        try:
            render(path, notebook, args)
        except RenderError as error:
            code = max(code, report(error))
    return code


if __name__ == "__main__":
    # Unwinding ends the kernel and deletes any draft.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os._exit(0)
