"""Drives one real kernel for the tests and the benchmark: a JSON request in, a JSON reply out."""

import dataclasses
import json
import sys
from pathlib import Path

from session import KernelDiedError, Reply, Session


def interrupt(session, code):
    """Starts code that prints a line and never ends, and interrupts it."""
    request = start(session, code)
    session.manager.interrupt_kernel()
    return dataclasses.asdict(session.collect(request, Reply()))


def start(session, code):
    request = session.client.execute(code)
    while session.client.get_iopub_msg(timeout=300)["msg_type"] != "stream":
        pass
    return request


def complete(session, code):
    reply = session.client.complete(code, reply=True, timeout=300)
    return reply["content"]["matches"]


ACTIONS = {
    "run": lambda session, code: dataclasses.asdict(session.run(code)),
    "execute": lambda session, code: dataclasses.asdict(session.execute(code)),
    "start": start,
    "interrupt": interrupt,
    "complete": complete,
}

try:
    with Session(Path.cwd(), sys.argv[1]) as session:
        print(json.dumps({"pid": session.manager.provisioner.pid}), flush=True)
        for line in sys.stdin:
            action, code = json.loads(line)
            print(json.dumps(ACTIONS[action](session, code)), flush=True)
except KernelDiedError as error:
    print(json.dumps({"error": str(error)}), flush=True)
