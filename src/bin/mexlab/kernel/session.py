"""A running kernel, and what one cell does in it."""

from __future__ import annotations

import queue
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_client.manager import KernelManager

SENTINEL = "mexlab_cell_finished"
ESCAPES = re.compile(r"\x1b\[[0-9;]*m")


class KernelDiedError(Exception):
    """The kernel did not start, or ended in the middle of a cell."""


@dataclass
class Reply:
    """Everything that a cell sent."""

    stdout: str = ""
    stderr: str = ""
    # One bundle of MIME types for each value shown.
    shown: list[dict[str, Any]] = field(default_factory=list)
    # Why the cell failed, in one line, and then in full.
    error: str | None = None
    details: str = ""


class Session:
    """A context manager that starts a kernel in a folder and always ends it."""

    def __init__(self, folder: Path, kernel: str = "mexlab") -> None:
        self.folder = folder
        self.manager = KernelManager(kernel_name=kernel)

    def __enter__(self) -> Session:
        self.log = tempfile.TemporaryFile()
        self.manager.start_kernel(cwd=str(self.folder), stdout=self.log, stderr=self.log)
        self.client = self.manager.client()
        try:
            self.client.start_channels(hb=False)
            self._wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
        self.log.close()

    def execute(self, code: str) -> Reply:
        """Runs code as any front end would."""
        return self.collect(self.client.execute(code, allow_stdin=False), Reply())

    def run(self, code: str) -> Reply:
        """Runs a cell, and counts a panic or a failed `?` as an error.

        evcxr answers "ok" to both, but forgets the variables that the cell defined.
        """
        marked = with_sentinel(code)
        reply = self.execute(marked)
        # Printed lines can arrive after their cell has ended, and then come with this request.
        probe = self.collect(self.client.execute(":vars", allow_stdin=False), Reply(), linger=0.05)
        reply.stdout += probe.stdout
        reply.stderr += probe.stderr
        if reply.error is None and marked != code and SENTINEL not in str(probe.shown):
            reply.error = early_exit(reply.stderr)
        return reply

    def collect(self, request: str, reply: Reply, linger: float = 0) -> Reply:
        """Gathers messages until the request is done and nothing has come for `linger` seconds."""
        done = False
        while True:
            try:
                message = self.client.get_iopub_msg(timeout=linger if done else 1)
            except queue.Empty:
                if done:
                    return reply
                self._require_alive()
                continue
            kind, content = message["msg_type"], message["content"]
            if kind == "stream" and content["name"] == "stdout":
                reply.stdout += content["text"]
            elif kind == "stream":
                reply.stderr += content["text"]
            elif kind in ("execute_result", "display_data"):
                reply.shown.append(content["data"])
            elif kind == "error":
                reply.error = reply.error or first_line(content["evalue"]) or "the cell failed"
                reply.details += ESCAPES.sub("", "\n".join(content["traceback"])) + "\n"
            elif kind == "status" and message["parent_header"].get("msg_id") == request:
                done = content["execution_state"] == "idle"

    def _wait_until_ready(self) -> None:
        # No time limit: after a change of toolchain the launcher rebuilds the library first.
        while True:
            self.client.kernel_info()
            try:
                self.client.get_iopub_msg(timeout=0.5)
            except queue.Empty:
                self._require_alive()
            else:
                return

    def _require_alive(self) -> None:
        if self.manager.is_alive():
            return
        self.log.seek(0)
        lines = self.log.read().decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if line.lower().startswith("error")] or lines[-1:]
        reason = errors[0].removeprefix("error: ") if errors else "it gave no reason"
        raise KernelDiedError(f"the kernel stopped: {reason}")


def with_sentinel(code: str) -> str:
    """Defines a variable just before the first statement or item, if the cell has one."""
    lines = code.split("\n")
    for index, line in enumerate(lines):
        if line.strip() and not line.lstrip(" ").startswith(":") and not line.startswith(("!", "//", "#![")):
            # Doc comments belong to the item below them.
            while index and lines[index - 1].startswith("///"):
                index -= 1
            return "\n".join([*lines[:index], f"let {SENTINEL}: () = ();", *lines[index:]])
    return code


def first_line(text: str) -> str:
    return ESCAPES.sub("", text).strip().split("\n")[0]


def early_exit(stderr: str) -> str:
    """Says why a cell stopped early, from what it printed."""
    panic = re.search(r"panicked at .*\n(.*)", stderr)
    if panic:
        return f"panicked: {panic[1]}"
    lines = stderr.strip().splitlines()
    return f"`?` failed: {lines[-1]}" if lines else "stopped at a panic or a failed `?`"
