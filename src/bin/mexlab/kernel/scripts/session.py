"""A running kernel, and what one cell does in it."""

from __future__ import annotations

import os
import queue
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_client.manager import KernelManager

from cell import COLOURS

POLL_SECONDS = 0.5


class KernelDiedError(Exception):
    """The kernel did not start, or ended in the middle of a cell."""


@dataclass
class Reply:
    """Everything that a cell sent but its progress."""

    # Text and values in their order, as a notebook stores them.
    outputs: list[dict[str, Any]] = field(default_factory=list)
    errors: list[dict[str, Any]] = field(default_factory=list)
    # Why the cell failed, in one line, and then in full.
    error: str | None = None
    details: str = ""

    def hear(self, kind: str, content: dict[str, Any]) -> None:
        if kind == "stream" and self.outputs and self.outputs[-1].get("name") == content["name"]:
            self.outputs[-1]["text"] += content["text"]
        elif kind in ("stream", "execute_result"):
            self.outputs.append({"output_type": kind, **content})
        elif kind == "error":
            self.errors.append({"output_type": kind, **content})
            self.error = self.error or content["evalue"].strip().split("\n")[0] or "the cell failed"
            self.details += COLOURS.sub("", "\n".join(content["traceback"])) + "\n"


class Session:
    """A context manager that starts a kernel in a folder and always ends it.

    While it waits it calls `watch` again and again, which can end the wait with an exception.
    """

    transport = "ipc"

    def __init__(
        self, folder: Path, kernel: str = "mexlab", watch: Callable[[], None] = lambda: None
    ) -> None:
        self.folder = folder
        self.watch = watch
        self.kernel = kernel

    def __enter__(self) -> Session:
        # Every user of the machine can listen to a port, but not to a file in this folder.
        self.sockets = tempfile.TemporaryDirectory(dir=os.environ.get("JUPYTER_RUNTIME_DIR"))
        file = os.path.join(self.sockets.name, "kernel.json")
        self.manager = KernelManager(kernel_name=self.kernel, transport=self.transport, connection_file=file)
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
        self.sockets.cleanup()

    def execute(self, code: str) -> Reply:
        request, reply = self.client.execute(code, allow_stdin=False), Reply()
        while True:
            message = self.next_message()
            if message is None:
                continue
            reply.hear(message["msg_type"], message["content"])
            is_idle = message["content"].get("execution_state") == "idle"
            if is_idle and message["parent_header"].get("msg_id") == request:
                return reply

    def next_message(self) -> dict[str, Any] | None:
        self.watch()
        try:
            return dict(self.client.get_iopub_msg(timeout=POLL_SECONDS))
        except queue.Empty:
            self._require_alive()
            return None

    def _wait_until_ready(self) -> None:
        while True:
            self.client.kernel_info()
            if self.next_message():
                return

    def _require_alive(self) -> None:
        if self.manager.is_alive():
            return
        self.log.seek(0)
        lines = self.log.read().decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if line.lower().startswith("error")] or lines[-1:]
        reason = errors[0].removeprefix("error: ") if errors else "it gave no reason"
        raise KernelDiedError(f"the kernel stopped: {reason}")
