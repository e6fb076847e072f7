"""The two sides of the relay: the sockets of a kernel for the front end, and a client for evcxr."""

from __future__ import annotations

import contextlib
import json
import os
import resource
import secrets
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import zmq
from jupyter_client.session import Session

Content = dict[str, Any]
Message = dict[str, Any]

# Seconds for the last messages to leave when the kernel ends.
FAREWELL = 1
CHANNELS = ("shell", "control", "stdin", "iopub", "hb")
# The stack of the cells, in bytes. It takes memory only as far as it is used.
DEEPEST_STACK = 1 << 30


class Endpoint:
    """Signed messages over the sockets that a connection file names."""

    def __init__(self, connection_file: Path) -> None:
        self.settings = json.loads(connection_file.read_text(encoding="utf-8"))
        scheme = self.settings.get("signature_scheme") or "hmac-sha256"
        self.session = Session(key=self.settings["key"].encode(), signature_scheme=scheme)

    def address(self, channel: str) -> str:
        transport, host, port = (self.settings[key] for key in ("transport", "ip", f"{channel}_port"))
        return f"tcp://{host}:{port}" if transport == "tcp" else f"ipc://{host}-{port}"

    @staticmethod
    def socket(kind: int) -> Any:
        socket = zmq.Context.instance().socket(kind)
        # With a limit on its queue, a socket would drop output in silence.
        socket.hwm = 0
        socket.linger = 1000 * FAREWELL
        return socket

    def receive(self, socket: Any) -> Message | None:
        """The next message, if one is there. One that is cut off or wrongly signed is passed over."""
        while socket.poll(0):
            frames = socket.recv_multipart()
            # jupyter_client's errors for a bad message have no common base.
            with contextlib.suppress(Exception):
                sender, parts = self.session.feed_identities(frames)
                return {**self.session.deserialize(parts), "sender": sender}
        return None

    def waiting(self, socket: Any) -> Iterator[Message]:
        while message := self.receive(socket):
            yield message


class FrontEnd(Endpoint):
    def __init__(self, connection_file: Path) -> None:
        super().__init__(connection_file)
        self.shell = self._bind("shell", zmq.ROUTER)
        self.control = self._bind("control", zmq.ROUTER)
        self.stdin = self._bind("stdin", zmq.ROUTER)
        self.iopub = self._bind("iopub", zmq.PUB)
        threading.Thread(target=self._echo, args=[self._bind("hb", zmq.ROUTER)], daemon=True).start()

    def _bind(self, channel: str, kind: int) -> Any:
        socket = self.socket(kind)
        socket.bind(self.address(channel))
        return socket

    @staticmethod
    def _echo(heartbeat: Any) -> None:
        with contextlib.suppress(zmq.ContextTerminated), heartbeat:
            zmq.proxy(heartbeat, heartbeat)

    def publish(self, kind: str, content: Content, request: Message | None) -> None:
        self.session.send(self.iopub, kind, content, parent=request, ident=kind.encode())

    def reply(self, socket: Any, request: Message, content: Content) -> None:
        kind = request["msg_type"].replace("_request", "_reply")
        self.session.send(socket, kind, content, parent=request, ident=request["sender"])

    def ask(self, request: Message, prompt: str, is_password: bool) -> None:
        content = {"prompt": prompt, "password": is_password}
        self.session.send(self.stdin, "input_request", content, parent=request, ident=request["sender"])

    @contextlib.contextmanager
    def busy(self, request: Message) -> Iterator[None]:
        self.publish("status", {"execution_state": "busy"}, request)
        try:
            yield
        finally:
            self.publish("status", {"execution_state": "idle"}, request)

    def close(self) -> None:
        for socket in (self.shell, self.control, self.stdin, self.iopub):
            socket.close()


class Evcxr(Endpoint):
    """The real kernel. Its sockets are files in a private folder, whose paths begin with `stem`."""

    def __init__(self, program: Path, folder: Path, stem: Path, variables: dict[str, str]) -> None:
        connection_file = folder / "connection.json"
        ports = {f"{channel}_port": number for number, channel in enumerate(CHANNELS, 1)}
        settings = {"transport": "ipc", "ip": str(stem), "key": secrets.token_hex(), **ports}
        connection_file.write_text(json.dumps(settings), encoding="utf-8")
        super().__init__(connection_file)
        for channel in CHANNELS:
            Path(self.address(channel).removeprefix("ipc://")).unlink(missing_ok=True)
        self.program = program
        deepen_stack()
        command = [str(program), "--control_file", str(connection_file)]
        self.process = subprocess.Popen(command, env={**os.environ, **variables})
        self.shell = self._connect("shell", zmq.DEALER)
        self.control = self._connect("control", zmq.DEALER)
        self.iopub = self._connect("iopub", zmq.SUB)
        self.iopub.subscribe(b"")

    def address(self, channel: str) -> str:
        """evcxr puts a colon where Jupyter has a hyphen."""
        return f"ipc://{self.settings['ip']}:{self.settings[f'{channel}_port']}"

    def _connect(self, channel: str, kind: int) -> Any:
        socket = self.socket(kind)
        socket.linger = 0
        socket.connect(self.address(channel))
        return socket

    def send(self, kind: str, content: Content) -> str:
        """Sends a request, and returns its id."""
        return str(self.session.send(self.shell, kind, content)["header"]["msg_id"])

    def kill_cell(self) -> None:
        """evcxr kills the process that holds the variables, and starts another."""
        self.session.send(self.control, "interrupt_request", {})

    def kill_helpers(self) -> None:
        """Ends a build or a shell command. The process that holds the variables stays."""
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self.process.pid).children():
                if child.cmdline()[:1] and Path(child.cmdline()[0]).name != self.program.name:
                    kill([child, *child.children(recursive=True)])

    def close(self) -> None:
        with contextlib.suppress(psutil.Error):
            whole = psutil.Process(self.process.pid)
            kill([whole, *whole.children(recursive=True)])
        self.process.wait()
        for socket in (self.shell, self.control, self.iopub):
            socket.close()


def deepen_stack() -> None:
    """For the processes that start from now on."""
    usual, most = resource.getrlimit(resource.RLIMIT_STACK)
    wanted = min(DEEPEST_STACK, psutil.virtual_memory().total // 4)
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if usual != resource.RLIM_INFINITY and usual < wanted:
        resource.setrlimit(resource.RLIMIT_STACK, (wanted, most))


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
