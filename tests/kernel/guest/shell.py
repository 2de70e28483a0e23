"""Runs a line in the guest's shell."""

import subprocess


def sh(line):
    command = ["timeout", "600", "bash", "-ec", f"exec 2>&1; {line}"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    assert done.returncode == 0, f"{line}\n{done.stdout}"
    return done.stdout
