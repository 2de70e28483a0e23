"""What the doctor says."""

from typing import Literal

from msgspec import Struct

from catbox.core.errors import Refusal

Status = Literal["ok", "note", "warn", "fail"]  # "fail": the box cannot do what its settings ask


class Finding(Struct, frozen=True):
    check: str
    status: Status
    found: str
    cure: str | None = None


class Check:
    """Makes the findings of one check. Whatever is wrong has to come with its cure."""

    def __init__(self, name: str) -> None:
        self.name = name

    def ok(self, found: str) -> Finding:
        return Finding(self.name, "ok", found)

    def note(self, found: str, cure: str | None = None) -> Finding:
        return Finding(self.name, "note", found, cure)

    def warn(self, found: str, cure: str) -> Finding:
        return Finding(self.name, "warn", found, cure)

    def fail(self, found: str, cure: str) -> Finding:
        return Finding(self.name, "fail", found, cure)

    def refused(self, refusal: Refusal, status: Status = "fail") -> Finding:
        """A refusal is a cause and then a cure, so its last sentence is the cure."""
        cause, _, cure = str(refusal).rpartition(". ")
        if not cause:
            return Finding(self.name, status, cure, "Mend that and try again.")
        return Finding(self.name, status, f"{cause}.", cure)
