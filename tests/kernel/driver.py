"""Drives one real kernel for the tests and the benchmark: a JSON request in, a JSON reply out."""

import contextlib
import json
import os
import sys
import time
from pathlib import Path

import psutil

from session import KernelDiedError, Reply, Session


def finish(session, requests):
    """All that each request brings, as a front end would sort it."""
    messages = {request: [] for request in requests}
    waiting = set(requests)
    while waiting:
        if (message := session.next_message()) and (
            parent := message["parent_header"].get("msg_id")
        ) in messages:
            messages[parent].append(message)
            if message["content"].get("execution_state") == "idle":
                waiting.remove(parent)
    replies = {}
    while not replies.keys() >= messages.keys():
        message = session.client.get_shell_msg(timeout=300)
        replies[message["parent_header"]["msg_id"]] = message["content"]
    return [summary(messages[request], replies[request]) for request in requests]


def summary(messages, content):
    reply = Reply()
    for message in messages:
        reply.hear(message["msg_type"], message["content"])
    return {
        "status": content["status"],
        "count": content.get("execution_count"),
        "error": reply.error,
        "details": reply.details,
        "outputs": [[output.get("name", "value"), output.get("text")] for output in reply.outputs],
        "stdout": "".join(output["text"] for output in reply.outputs if output.get("name") == "stdout"),
        "shown": [output["data"] for output in reply.outputs if "data" in output],
        "messages": [[message["msg_type"], message["content"]] for message in messages],
    }


def run_all(session, cells):
    return finish(session, [session.client.execute(code, allow_stdin=False) for code in cells])


def start(session, code):
    """Starts code, and waits until it prints or shows its progress."""
    request = session.client.execute(code)
    while (kind := session.client.get_iopub_msg(timeout=300)["msg_type"]) not in ("stream", "display_data"):
        assert kind != "error", code
    return request


def interrupt(session, cells):
    """Interrupts the first cell once it runs, with the others queued behind it."""
    requests = [start(session, code) for code in cells[:1]] + [
        session.client.execute(code) for code in cells[1:]
    ]
    session.manager.interrupt_kernel()
    return finish(session, requests)


def interrupt_when_idle(session, _):
    """Waits for the reply, since the next cell goes by another socket and could overtake the interrupt."""
    session.client.control_channel.send(session.client.session.msg("interrupt_request", {}))
    return session.client.control_channel.get_msg(timeout=60)["content"]


def interrupt_after_a_second(session, code):
    request = session.client.execute(code)
    time.sleep(1)
    session.manager.interrupt_kernel()
    return finish(session, [request])[0]


def interrupt_again_and_again(session, code):
    request = start(session, code)
    while not session.client.shell_channel.msg_ready():
        session.manager.interrupt_kernel()
        time.sleep(0.05)
    return finish(session, [request])[0]


def answer(session, code):
    request = session.client.execute(code, allow_stdin=True)
    session.client.input(session.client.get_stdin_msg(timeout=300)["content"]["prompt"].upper())
    return finish(session, [request])[0]


def request(session, kind_and_content):
    """The reply to any request on the shell channel."""
    message = session.client.session.msg(*kind_and_content)
    session.client.shell_channel.send(message)
    while True:
        reply = session.client.get_shell_msg(timeout=300)
        if reply["parent_header"]["msg_id"] == message["header"]["msg_id"]:
            return reply["content"]


def listening(session, _):
    """The ports and the files on which the kernel's processes wait for a connection."""
    kernel = psutil.Process(session.manager.provisioner.pid)
    sockets = []
    for process in [kernel, *kernel.children(recursive=True)]:
        # The watchdog's processes come and go.
        with contextlib.suppress(psutil.Error):
            sockets += process.net_connections("all")
    return {
        "ports": [socket.laddr.port for socket in sockets if socket.status == psutil.CONN_LISTEN],
        "files": sorted(
            {socket.laddr for socket in sockets if socket.laddr and isinstance(socket.laddr, str)}
        ),
    }


def send_broken_messages(session, _):
    whole = session.client.session.serialize(session.client.session.msg("shutdown_request", {}))
    forged = [whole[0], b"0" * len(whole[1]), *whole[2:]]
    for channel in (session.client.shell_channel, session.client.control_channel):
        for frames in ([b""], whole[:1], whole[:2], whole[:4], forged):
            channel.socket.send_multipart(frames)


ACTIONS = {
    "request": request,
    "listening": listening,
    "send broken messages": send_broken_messages,
    "execute": lambda session, code: run_all(session, [code])[0],
    "run all": run_all,
    "start": start,
    "interrupt": interrupt,
    "interrupt when idle": interrupt_when_idle,
    "interrupt after a second": interrupt_after_a_second,
    "interrupt again and again": interrupt_again_and_again,
    "answer": answer,
    "complete": lambda session, code: session.client.complete(code, reply=True, timeout=300)["content"],
}

# Other front ends than mexlab's own use ports.
Session.transport = os.environ.get("TRANSPORT", Session.transport)
try:
    with Session(Path.cwd(), sys.argv[1]) as session:
        print(json.dumps({"pid": session.manager.provisioner.pid}), flush=True)
        for line in sys.stdin:
            action, code = json.loads(line)
            print(json.dumps(ACTIONS[action](session, code)), flush=True)
except KernelDiedError as error:
    print(json.dumps({"error": str(error)}), flush=True)
