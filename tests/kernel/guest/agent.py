"""Runs in the guest as root: does what the host asks, one JSON line each way."""

import json
import subprocess
import traceback

import acts
import street


def main():
    with open("/dev/virtio-ports/rig", "r+b", buffering=0) as port:  # noqa: PTH123

        def reply(answer, trouble=None):
            unsent = json.dumps([answer, trouble]).encode() + b"\n"
            while unsent:
                unsent = unsent[port.write(unsent) :]

        reply("up")
        for line in port:
            act, given = json.loads(line)
            try:
                reply(getattr(acts if hasattr(acts, act) else street, act)(**given))
            except Exception:
                log = subprocess.getoutput("journalctl -b -n 80 -o short-monotonic")
                reply(None, f"{traceback.format_exc()}\n{log}")


main()
