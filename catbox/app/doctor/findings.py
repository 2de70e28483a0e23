"""The doctor's findings, and the cures that several checks share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from catbox.core.errors import Refusal
from catbox.core.language import N_, _

Status = Literal["ok", "note", "warn", "fail"]  # "fail": the box cannot do what its settings ask

MAKE_CARD = N_("Make the card again with `catbox sd-card`. Games and settings are kept.")
RUN = N_("Run `{command}`, then restart.")
SET = N_("Set `{setting}` in the settings.")
CHECK_PLUG = N_("Check its plug and its settings, then restart the box.")
# The gaps that cannot hold a name or a secret. Nor can a number.
_IMPERSONAL = ("backend", "library", "model", "other", "part", "pin", "version")


@dataclass(frozen=True)
class Finding:
    """Its texts are translated when they are read, and their {gaps} filled from `values`."""

    check: str
    status: Status
    text: str
    cure_text: str | None
    values: Mapping[str, object]
    title: str | None = None  # of the part that it is about, if the text does not say
    page: str | None = None  # where it can be mended

    @property
    def found(self) -> str:
        return _(self.text, **self.values)

    @property
    def cure(self) -> str | None:
        return self.cure_text and _(self.cure_text, **self.values)

    @property
    def impersonal(self) -> str:
        """What was found, without the paths, errors and devices in which a name might be."""
        shown = {
            gap: value if gap in _IMPERSONAL or isinstance(value, int | float) else "…"
            for gap, value in self.values.items()
        }
        return _(self.text, **shown)


@dataclass(frozen=True)
class Check:
    """Makes the findings of one check. Whatever is wrong comes with its cure.

    The upkeep page shows each finding that has a cure, so mark those texts with `N_`. Anything
    that may hold a name goes in a {gap}, which keeps it out of the report.
    """

    name: str
    title: str | None = None
    page: str | None = None

    def ok(self, text: str, /, **values: object) -> Finding:
        return self.say("ok", text, None, **values)

    def note(self, text: str, cure: str | None = None, /, **values: object) -> Finding:
        return self.say("note", text, cure, **values)

    def warn(self, text: str, cure: str, /, **values: object) -> Finding:
        return self.say("warn", text, cure, **values)

    def fail(self, text: str, cure: str, /, **values: object) -> Finding:
        return self.say("fail", text, cure, **values)

    def say(self, status: Status, text: str, cure: str | None, /, **values: object) -> Finding:
        return Finding(self.name, status, text, cure, values, self.title, self.page)

    def refused(self, refusal: Refusal, status: Status = "fail") -> Finding:
        """A refusal is a cause and then a cure, so its last sentence is the cure."""
        cause, _stop, cure = str(refusal).rpartition(". ")
        if not cause:
            return self.say(status, "{cause}", CHECK_PLUG, cause=cure)
        return self.say(status, "{cause}.", "{cure}", cause=cause, cure=cure)


def summary(findings: Iterable[Finding], *more: str) -> dict[str, Any]:
    """What `catbox doctor --json` prints, with any `more` fields of each finding."""
    fields = ("check", "status", "found", "cure", *more)
    rows = [{field: getattr(finding, field) for field in fields} for finding in findings]
    return {"ok": all(row["status"] != "fail" for row in rows), "findings": rows}
