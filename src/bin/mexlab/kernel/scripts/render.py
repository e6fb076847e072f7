"""Runs notebooks in the mexlab kernel and writes each as .ipynb and .html."""

from __future__ import annotations

import argparse
import hashlib
import html
import json
import os
import signal
import stat
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

import outputs
import page
from description import LANGUAGE
from session import KernelDiedError, Session

METADATA = {
    "kernelspec": {"display_name": "Rust (mexlab)", "language": "rust", "name": "mexlab"},
    "language_info": LANGUAGE,
}

INDEX, INDEX_TITLE = "index.html", "All notebooks"
# A wait is reported each time that it has grown by so many seconds.
REMINDER_SECONDS = 60
LEAST_START_SECONDS = 600
is_stopping = threading.Event()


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


class Watch:
    """Keeps a wait for the kernel from being silent or endless."""

    def __init__(self, place: str, limit: int) -> None:
        self.limit = limit
        self.begin(place)

    def begin(self, place: str) -> None:
        self.place, self.start, self.reminders = place, time.monotonic(), 0

    def __call__(self) -> None:
        seconds = time.monotonic() - self.start
        if is_stopping.is_set():
            raise KeyboardInterrupt
        if self.limit and seconds > self.limit:
            raise RenderError(f"{self.place}: no end after {self.limit} s; --cell-seconds sets this limit")
        if seconds > REMINDER_SECONDS * (self.reminders + 1):
            self.reminders += 1
            note(f"  {self.place}: still running after {seconds:.0f} s")


def work_folder(path: Path, args: argparse.Namespace) -> Path:
    return Path(args.out if args.run_in_out else path.parent)


def execute(path: Path, notebook: NotebookNode, args: argparse.Namespace) -> list[str]:
    """Replaces every output with a fresh one, and lists those whose text has changed."""
    changes = []
    count = 0
    # A small limit for cells must not cut the kernel's start short.
    watch = Watch(f"{path}, at its start", args.cell_seconds and max(args.cell_seconds, LEAST_START_SECONDS))
    try:
        with Session(work_folder(path, args), watch=watch) as session:
            watch.limit = args.cell_seconds
            for number, cell in enumerate(notebook.cells, 1):
                tags = cell.metadata.get("tags", [])
                if cell.cell_type != "code" or "skip-execution" in tags:
                    continue
                if not cell.source.strip():
                    cell.outputs, cell.execution_count = [], None
                    continue
                count += 1
                watch.begin(f"{path}, cell {number}" + (f" (code cell {count})" if count != number else ""))
                show_progress(f"  {path.stem[:20]}: cell {number} of {len(notebook.cells)}")
                reply = session.execute(cell.source.replace("\r\n", "\n"))
                show_progress("")
                if "raises-exception" in tags:
                    reply.outputs += reply.errors
                elif reply.error is not None:
                    note(reply.details.rstrip())
                    raise RenderError(f"{watch.place}: {reply.error}")
                if change := outputs.difference(cell.outputs, reply.outputs):
                    changes.append(f"{watch.place}: {change}")
                cell.outputs, cell.execution_count = nbformat.from_dict(reply.outputs), count
    except KernelDiedError as cause:
        raise RenderError(f"{watch.place}: {cause}") from cause
    return changes


def note(line: str) -> None:
    """In one piece, so that the lines of two notebooks do not mix."""
    show_progress("")
    sys.stderr.write(f"{line}\n")


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:44}\r", end="", file=sys.stderr, flush=True)


def write(path: Path, text: str, ledger: Path) -> None:
    """Writes a file whole or not at all, and notes in the ledger that it is mexlab's."""
    target = path.resolve()
    draft = target.with_name(f".mexlab-{os.getpid()}-{threading.get_ident()}")
    data = text.encode()
    try:
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        # The draft of a private file is private from its first byte.
        draft.touch(0o666 if mode is None else 0o600)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(mode)
        with ledger.open("ab") as file:
            file.write(os.fsencode(f"{hashlib.sha256(data).hexdigest()}  {path.name}\n"))
        draft.replace(target)
    except OSError as cause:
        raise RenderError(f"cannot write {path}: {cause.strerror}", 2) from cause
    finally:
        draft.unlink(missing_ok=True)


def write_index(folder: Path, ledger: Path) -> None:
    """Lists the pages of this run and of earlier ones."""
    items = []
    for file in sorted(folder.glob("*.html")):
        if file.with_suffix(".ipynb").exists() and (title := page.title_of_file(file)):
            items.append(f'<li><a href="{quote(file.name)}">{html.escape(title)}</a></li>')
    if items:
        body = "\n".join([f"<h1>{INDEX_TITLE}</h1>", '<ul class="notebooks">', *items, "</ul>"])
        write(folder / INDEX, page.whole(INDEX_TITLE, body), ledger)


def as_page(path: Path, notebook: NotebookNode, args: argparse.Namespace) -> str:
    def relink(url: str) -> str | None:
        address, mark, anchor = url.partition("#")
        target = Path(unquote(address))
        if target.suffix != ".ipynb":
            # The page lies in another folder than the files that the notebook names.
            file = work_folder(path, args) / target
            if not file.exists():
                note(f"Warning: {path} links to {target}, which is not there")
                return None
            return quote(os.path.relpath(file.resolve(), args.out.resolve())) + mark + anchor
        name = f"{target.stem}.html"
        has_page = any(other.stem == target.stem for other in args.notebooks) or (args.out / name).exists()
        return quote(name) + mark + anchor if has_page else None

    body = page.notebook_body(notebook, path.parent, relink)
    return page.whole(page.notebook_title(notebook, path.stem), body, INDEX_TITLE if args.has_index else None)


def render(path: Path, notebook: NotebookNode, args: argparse.Namespace) -> None:
    note(f"Running {path}")
    changes = execute(path, notebook, args)
    write(args.out / f"{path.stem}.ipynb", nbformat.writes(notebook) + "\n", args.ledger)
    write(args.out / f"{path.stem}.html", as_page(path, notebook, args), args.ledger)
    print(f"{args.out / path.stem}.ipynb\n{args.out / path.stem}.html\n", end="", flush=True)
    if args.check and changes:
        more = f" (cells that differ: {len(changes)})" if len(changes) > 1 else ""
        raise RenderError(changes[0] + more)


def report(error: RenderError) -> int:
    note(f"error: {error}")
    return error.code


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--ledger", type=Path, required=True)
    parser.add_argument("--index", dest="has_index", action="store_true")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--run-in-out", action="store_true")
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("--cell-seconds", type=int, required=True)
    args = parser.parse_args()

    def attempt(path: Path, notebook: NotebookNode) -> int:
        try:
            if not is_stopping.is_set():
                render(path, notebook, args)
        except RenderError as error:
            return report(error)
        return 0

    try:
        notebooks = [read(path) for path in args.notebooks]
        with ThreadPoolExecutor(args.jobs) as workers:
            try:
                code = max(workers.map(attempt, args.notebooks, notebooks), default=0)
            finally:
                is_stopping.set()
        if args.has_index:
            write_index(args.out, args.ledger)
    except RenderError as error:
        return report(error)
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
