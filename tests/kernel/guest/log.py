"""What the service prints, read as it comes."""

import queue
import re
import subprocess
import threading
import time

PATIENCE = 60  # seconds


class Log:
    def __init__(self):
        self.lines = []
        self._unread = queue.SimpleQueue()
        command = ["journalctl", "--boot", "--follow", "--lines=all", "-o", "cat", "-t", "catbox"]
        command += ["-t", "catbox-card"]
        journal = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        threading.Thread(target=self._follow, args=(journal.stdout,), daemon=True).start()

    def _follow(self, stream):
        for line in stream:
            self.lines.append(line)
            self._unread.put(line)

    def until(self, pattern, patience=PATIENCE):
        """Pass over lines until one matches."""
        try:
            while not (found := re.search(pattern, self._unread.get(timeout=patience))):
                pass
        except queue.Empty:
            raise TimeoutError(f"The box never said {pattern!r}.") from None
        return found

    def pass_over_all(self):
        mark = f"mark {time.monotonic_ns()}"
        subprocess.run(["systemd-cat", "-t", "catbox", "echo", mark], check=True)
        self.until(mark)
        self.lines.clear()
