"""Stands between a front end and evcxr.

It turns a failure into an error, aborts the queue, gathers output, counts a cursor's place as
Jupyter does, tidies completions, and imports mexlab again after `:clear`. While a new kernel is
idle, it lets the analyzer learn the types that the first `let` will need.
"""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from pipes import Pipes

import zmq

import completion
import editing
import syntax
from cell import Cell, Failure
from description import kernel_info
from events import Event, Reader
from outlet import GATHERING, Outlet
from variables import Variables
from wire import Content, Evcxr, FrontEnd, Message

# Seconds that a cell has to respond to an interrupt, and between two questions to a starting evcxr.
PATIENCE = 5
START_POLL = 0.2
IDLE_POLL = 0.5
# evcxr runs what this file beside the notebook says, as soon as it starts.
SETTINGS = Path("evcxr.toml")
# evcxr gives these no answer, and a front end would wait for ever.
EMPTY_REPLIES: dict[str, Content] = {"comm_info_request": {"comms": {}}, "history_request": {"history": []}}


class ShutdownError(Exception):
    """The front end has asked the kernel to end, or else evcxr has ended."""


class Relay:
    def __init__(self, front: FrontEnd, pipes: Pipes, launch: Callable[[], Evcxr], source: Path) -> None:
        self.front = front
        self.pipes = pipes
        self.launch = launch
        self.source = source
        self.launched: Evcxr | None = None
        self.outlet = Outlet(front)
        # What comes through evcxr must not break into a value that is half read from the pipe.
        self.reader, self.evcxr_reader = Reader(pipes.mark), Reader(pipes.mark)
        self.count = 0
        self.is_cold = True
        self.cell: Cell | None = None
        self.variables = Variables(lambda code: self.run(code, is_hidden=True))

    @property
    def evcxr(self) -> Evcxr:
        assert self.launched, "it is started before its first use"
        return self.launched

    def serve(self) -> None:
        # To open a notebook must run nothing that came with it.
        if not SETTINGS.exists():
            self.start()
        while True:
            if request := self.front.receive(self.front.shell):
                self.answer(request)
            else:
                self.idle()

    def idle(self) -> None:
        self.wait(IDLE_POLL, self.front.shell)
        if not self.launched:
            return
        if self.is_cold and not self.front.shell.poll(0):
            self.warm_up()
        # A thread or a process that a cell has left behind may still print.
        for message in self.evcxr.waiting(self.evcxr.iopub):
            self.hear_evcxr(message)

    def start(self) -> None:
        """Waits until evcxr answers, and its broadcasts arrive too."""
        self.launched = self.launch()
        self.evcxr.send("kernel_info_request", {})
        while True:
            reply = self.evcxr.receive(self.evcxr.shell)
            if reply is None:
                self.wait(IDLE_POLL, self.evcxr.shell)
            elif self.evcxr.iopub.poll(1000 * START_POLL):
                break
            else:
                self.evcxr.send("kernel_info_request", {})
        self.pipes.note_start()

    def warm_up(self) -> None:
        """Lets the analyzer learn the types while the user reads, and not at their first `let`."""
        self.is_cold = False
        code = "Queen::wythoff(1)?.pairs(1)?.frame()"
        self.ask_evcxr("inspect_request", {"code": code, "cursor_pos": code.index("ame"), "detail_level": 0})

    def wait(self, seconds: float, *sockets: object) -> None:
        """Waits for any of these sockets, and does all that cannot wait for the running cell."""
        poller = zmq.Poller()
        outputs = [] if self.outlet.is_full() else self.pipes.outputs()
        for source in (*sockets, self.front.control, self.front.stdin, *outputs):
            poller.register(source, zmq.POLLIN)
        poller.poll(1000 * (GATHERING if self.outlet.queue else seconds))
        for request in self.front.waiting(self.front.control):
            self.control(request)
        for answer in self.front.waiting(self.front.stdin):
            self.pipes.answer(answer["content"].get("value", ""))
        if not self.outlet.is_full():
            self.read_pipes()
        self.outlet.send()
        self.enforce_interrupt()
        if self.launched and self.evcxr.process.poll() is not None:
            raise ShutdownError(f"evcxr has ended with status {self.evcxr.process.returncode}")

    def control(self, request: Message) -> None:
        kind = request["msg_type"]
        if kind == "kernel_info_request":
            self.front.reply(self.front.control, request, kernel_info())
        elif kind == "interrupt_request":
            if self.cell and not self.cell.is_hidden and not self.cell.interrupted_at:
                self.cell.interrupted_at = time.monotonic()
                self.pipes.ask_to_stop()
            self.front.reply(self.front.control, request, {"status": "ok"})
        elif kind == "shutdown_request":
            self.shut_down(self.front.control, request)

    def shut_down(self, socket: object, request: Message) -> None:
        restart = request["content"].get("restart", False)
        self.front.reply(socket, request, {"status": "ok", "restart": restart})
        raise ShutdownError

    def enforce_interrupt(self) -> None:
        cell = self.cell
        if not cell or not cell.interrupted_at:
            return
        is_overdue = time.monotonic() > cell.interrupted_at + PATIENCE
        if is_overdue or not cell.has_begun:
            # Its start or its end may be waiting in the pipe, behind output that is not yet sent.
            self.read_pipes()
        if not cell.has_begun:
            self.evcxr.kill_helpers()
        elif time.monotonic() > cell.interrupted_at + PATIENCE:
            cell.interrupted_at, cell.was_killed = time.monotonic(), True
            self.evcxr.kill_cell()

    def read_pipes(self) -> None:
        self.hear_cell(self.reader.feed(self.pipes.read("stdout")))
        self.outlet.write("stderr", self.pipes.read("stderr"))

    def hear_cell(self, events: Iterable[Event]) -> None:
        for event in events:
            kind = event["event"]
            if kind in ("stdout", "stderr"):
                self.outlet.write(kind, event["text"])
            elif kind == "show" and self.cell and self.cell.is_hidden:
                self.cell.hidden_values.append(event["data"])
            elif kind == "show":
                self.outlet.show(event["data"])
            elif kind == "progress":
                self.outlet.progress(event["text"] if self.cell else "")
            elif kind == "input":
                self.ask_user(event)
            elif self.cell:
                self.cell.hear(event)
            elif kind == "panic":
                self.outlet.write("stderr", f"A thread panicked: {event['text']}\n")

    def ask_user(self, event: Event) -> None:
        request = self.outlet.request
        if self.cell and request and request["content"].get("allow_stdin"):
            self.outlet.send(at_once=True)
            self.front.ask(request, event["prompt"], event["password"])
        else:
            self.pipes.answer("")

    def hear_evcxr(self, message: Message) -> None:
        kind, content = message["msg_type"], message["content"]
        if kind == "stream" and content["name"] == "stdout":
            self.read_pipes()
            self.hear_cell(self.evcxr_reader.feed(content["text"]))
        elif kind == "stream":
            self.outlet.write("stderr", content["text"])
        elif kind == "execute_result" and self.cell and self.cell.is_hidden:
            self.cell.hidden_values.append(content["data"])
        elif kind == "execute_result":
            self.read_pipes()
            self.outlet.show(content["data"])
        elif kind == "error" and self.cell:
            self.cell.hear_refusal(content)

    def ask_evcxr(self, kind: str, content: Content) -> Content:
        """evcxr's reply, once all that it sends for the request has been heard."""
        request, reply, idle_at = self.evcxr.send(kind, content), None, None
        while reply is None or idle_at is None:
            # evcxr lives on after a panic of its own, but never replies again.
            if idle_at and time.monotonic() > idle_at + PATIENCE:
                raise ShutdownError("evcxr has failed; the lines above say why")
            self.wait(START_POLL, self.evcxr.shell, self.evcxr.iopub)
            for message in self.evcxr.waiting(self.evcxr.iopub):
                self.hear_evcxr(message)
                if message["parent_header"].get("msg_id") == request and message["msg_type"] == "status":
                    idle_at = time.monotonic() if message["content"]["execution_state"] == "idle" else None
            for message in self.evcxr.waiting(self.evcxr.shell):
                if message["parent_header"].get("msg_id") == request:
                    reply = dict(message["content"])
        return reply

    def answer(self, request: Message) -> None:
        kind, content = request["msg_type"], request["content"]
        reply: Content | None = None
        queued: list[Message] = []
        with self.front.busy(request):
            if kind == "execute_request":
                reply = self.execute(request)
                # Whatever comes after the reply was sent in knowledge of the failure.
                if (
                    reply["status"] == "error"
                    and content.get("stop_on_error", True)
                    and not content.get("silent")
                ):
                    queued = list(self.front.waiting(self.front.shell))
            elif kind == "kernel_info_request":
                reply = kernel_info()
            elif kind == "complete_request":
                reply = self.complete(content)
            elif kind == "inspect_request":
                reply = self.inspect(content)
            elif kind == "is_complete_request":
                reply = syntax.completeness(content["code"])
            elif kind == "shutdown_request":
                self.shut_down(self.front.shell, request)
            elif kind in EMPTY_REPLIES:
                reply = {"status": "ok", **EMPTY_REPLIES[kind]}
            elif kind == "comm_open":
                self.front.publish("comm_close", {"comm_id": content["comm_id"], "data": {}}, request)
            if reply is not None:
                self.front.reply(self.front.shell, request, reply)
        for later in queued:
            self.abort(later)

    def complete(self, content: Content) -> Content:
        if not self.launched:
            cursor = dict.fromkeys(["cursor_start", "cursor_end"], content["cursor_pos"])
            return {"status": "ok", "matches": [], "metadata": {}, **cursor}
        code = editing.for_analysis(content["code"])
        reply = self.ask_evcxr("complete_request", {**content, "code": code})
        return completion.polished(reply, content["code"], self.source)

    def inspect(self, content: Content) -> Content:
        code = editing.for_analysis(content["code"])
        for place in syntax.places_to_inspect(code, content["cursor_pos"]) if self.launched else []:
            reply = self.ask_evcxr("inspect_request", {**content, "code": code, "cursor_pos": place})
            if reply.get("found"):
                return reply
        return {"status": "ok", "found": False, "data": {}, "metadata": {}}

    def abort(self, request: Message) -> None:
        if request["msg_type"] != "execute_request":
            self.answer(request)
            return
        with self.front.busy(request):
            self.front.reply(self.front.shell, request, {"status": "aborted"})

    def execute(self, request: Message) -> Content:
        content = request["content"]
        code = content["code"]
        self.is_cold = False
        if not self.launched:
            self.start()
        self.send_all()
        if not content.get("silent"):
            self.count += content.get("store_history", True)
            self.front.publish("execute_input", {"code": code, "execution_count": self.count}, request)
        self.outlet.open(request, self.count)
        failures = self.run_with_commands(code)
        for failure in failures:
            self.outlet.error(failure.content())
        self.send_all()
        outcome = {"status": "error", **failures[0].content()} if failures else {"status": "ok"}
        asked = {} if failures else content.get("user_expressions") or {}
        values = {name: self.evaluate(expression) for name, expression in asked.items()}
        return {"execution_count": self.count, "payload": [], "user_expressions": values, **outcome}

    def evaluate(self, expression: str) -> Content:
        cell = self.run(expression, is_hidden=True)
        failures = cell.failures()
        self.variables.account(cell, failures, self.count)
        if failures:
            return {"status": "error", **failures[0].content()}
        return {"status": "ok", "data": next(iter(cell.hidden_values), {}), "metadata": {}}

    def send_all(self) -> None:
        self.outlet.send(at_once=True)
        while self.outlet.queue:
            time.sleep(GATHERING)
            self.outlet.send(at_once=True)

    def run_with_commands(self, code: str) -> list[Failure]:
        code, advice = editing.without_built_in(code)
        self.outlet.write("stdout", advice)
        self.outlet.write("stderr", syntax.advice_on_statics(code))
        if parts := editing.split_at_clear(code):
            commands, code = parts
            if failures := self.run(commands).failures():
                return failures
            self.variables.gone.clear()
            # `:clear` takes mexlab's imports too.
            if failures := self.run(":load_config --quiet", is_hidden=True).failures():
                return failures
        cell = self.run(code)
        failures = cell.failures()
        # These were caught, or happened in another thread.
        for panic in cell.panics:
            self.outlet.write("stderr", f"A thread {panic.reason}\n")
        self.variables.account(cell, failures, self.count)
        if cell.interrupted_at and not failures:
            # The cells behind it must not run.
            failures.append(Failure("Interrupted", "The cell had finished when the interrupt reached it."))
        return failures

    def run(self, code: str, is_hidden: bool = False) -> Cell:
        self.cell = cell = Cell(code, is_hidden)
        try:
            self.ask_evcxr("execute_request", {"code": code, "allow_stdin": False})
            self.read_pipes()
            self.hear_cell(self.reader.finish())
            self.hear_cell(self.evcxr_reader.finish())
        finally:
            self.cell = None
            self.pipes.let_run()
        # A cell that was killed can leave half an event.
        self.reader = Reader(self.pipes.mark)
        self.outlet.progress("")
        return cell


def main() -> int:
    connection_file, program, folder, socket_stem, source = map(Path, sys.argv[1:])
    pipes = Pipes(folder)
    with contextlib.closing(FrontEnd(connection_file)) as front:
        relay = Relay(front, pipes, lambda: Evcxr(program, folder, socket_stem, pipes.variables), source)
        try:
            relay.serve()
        except ShutdownError as cause:
            if cause.args:
                print(f"error: {cause}", file=sys.stderr)
                return 1
        finally:
            if relay.launched:
                relay.evcxr.close()
    return 0


if __name__ == "__main__":
    status = main()
    # This waits for the last messages to leave.
    zmq.Context.instance().term()
    sys.exit(status)
