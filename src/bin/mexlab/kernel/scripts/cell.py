"""One run of a cell, and what went wrong in it."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass, field

from events import Event
from places import place_elsewhere, place_in
from wire import Content

COLOURS = re.compile(r"\x1b\[[0-9;]*m")
# A front end draws an error's text in colours that suit its theme, so only the weight is chosen here.
BOLD, PLAIN = "\x1b[1m", "\x1b[0m"
TERMINATED = "Subprocess terminated with "
ALL_GONE = "All variables are gone; run their cells again."
OVERFLOW = "The stack has overflowed: a recursion is endless or too deep, or an array too large."

# What a cell lacks if it scans or writes a CSV file within a lazy query.
LAZY_CSV = re.compile(r"`LazyCsvReader`|`with_streaming`|`Csv` found for .*FileWriteFormat")
LAZY_CSV_ADVICE = (
    "For CSV files within a lazy query, run `mexlab setup --polars-features csv` and restart the kernel. "
    "`CsvReader` and `CsvWriter` work without that."
)


@dataclass
class Failure:
    kind: str
    reason: str
    # The lines to show, if the reason does not say it all.
    details: list[str] = field(default_factory=list)

    def content(self) -> Content:
        head, *rest = self.details or self.reason.split("\n")
        return {"ename": self.kind, "evalue": self.reason, "traceback": [f"{BOLD}{head}{PLAIN}", *rest]}

    def add(self, sentence: str) -> None:
        self.details = [*(self.details or self.reason.split("\n")), sentence]

    def at(self, place: str | None) -> Failure:
        if place:
            self.add(f"  {place}")
        return self


@dataclass
class Cell:
    code: str
    # One that the relay runs for itself. An interrupt passes it by, and its values are not shown.
    is_hidden: bool = False
    hidden_values: list[Content] = field(default_factory=list)
    has_begun: bool = False
    # The last event of a cell that came to its end, with or without a failure.
    ending: Event | None = None
    errors: list[Failure] = field(default_factory=list)
    # Where the `?` stands whose error comes next.
    place: str | None = None
    panics: list[Failure] = field(default_factory=list)
    refusals: list[Failure] = field(default_factory=list)
    interrupted_at: float | None = None
    was_killed: bool = False

    def hear(self, event: Event) -> None:
        if event["event"] in ("began", "ended"):
            # The time to respond starts anew.
            self.interrupted_at = self.interrupted_at and time.monotonic()
        if event["event"] == "began":
            self.has_begun = True
        elif event["event"] == "ended":
            self.ending = event
        elif event["event"] == "place":
            self.place = place_in(self.code, event["line"])
        elif event["event"] == "error":
            self.errors.append(Failure("Error", event["text"]).at(self.place))
            self.place = None
        elif event["event"] == "panic":
            place = place_in(self.code, event["line"]) or place_elsewhere(event["place"])
            self.panics.append(Failure("Panic", f"panicked: {event['text']}").at(place))

    def hear_refusal(self, error: Content) -> None:
        """Takes an error from evcxr, whose colours suit only a light theme."""
        lines = [COLOURS.sub("", line) for text in error["traceback"] for line in text.split("\n")]
        lines = [re.sub(r"\[ ?command_\d+:\d+:\d+ ?\]", "", line) for line in lines]
        refusal = Failure("Error", COLOURS.sub("", error["evalue"]), lines)
        if LAZY_CSV.search(refusal.reason):
            refusal.add(LAZY_CSV_ADVICE)
        self.refusals.append(refusal)

    def has_lost_everything(self) -> bool:
        return any(TERMINATED in refusal.reason for refusal in self.refusals)

    def failures(self) -> list[Failure]:
        """Why the cell failed. A panic that this names is taken out of `panics`."""
        if self.has_lost_everything():
            if self.was_killed:
                return [
                    Failure(
                        "Interrupted",
                        f"The cell did not respond to the interrupt, and was killed. {ALL_GONE}",
                    )
                ]
            status = self.refusals[-1].reason.rpartition(TERMINATED)[2].removeprefix("status: ")
            # evcxr turns any other bad access into an abort, but has no stack left for this one.
            if "SIGSEGV" in status:
                return [Failure("Crash", f"{OVERFLOW} {ALL_GONE}")]
            return [Failure("Crash", f"The process that runs the cells has ended ({status}). {ALL_GONE}")]
        has_failed = bool(self.ending and self.ending["failed"])
        if self.errors and has_failed:
            return list(self.errors)
        if self.interrupted_at and (has_failed or self.refusals):
            return [
                Failure("Interrupted", "The cell was interrupted. The variables of earlier cells are kept.")
            ]
        if has_failed:
            return [self.panics.pop() if self.panics else Failure("Panic", "The cell panicked.")]
        return self.refusals
