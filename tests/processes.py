"""The real program, as processes whose --autoplay events a test can wait for."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

PROGRAM = [sys.executable, "-m", "p2p_rummy"]


def run(*args, prefix=(), **kwargs):
    result = subprocess.run(
        [*prefix, *PROGRAM, *map(str, args)], capture_output=True, text=True, timeout=200, **kwargs
    )
    assert "Traceback" not in result.stderr and result.returncode != 70, result.stderr
    return result


def verdict(*logs):
    return json.loads(run("verify", "--json", *logs).stdout)


def wait_until(condition, seconds=120, what=lambda: ""):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out\n{what()}"
        time.sleep(0.01)
    return value


class Peer:
    program = tuple(PROGRAM)

    def __init__(self, *args, prefix=(), env=None, **kwargs):
        self.events = []
        self.errors = ""
        self.process = subprocess.Popen(
            [*prefix, *self.program, *map(str, args), "--autoplay"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=env or os.environ,
            **kwargs,
        )
        self._readers = [threading.Thread(target=f) for f in (self._read, self._read_errors)]
        for reader in self._readers:
            reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line) | {"at": time.monotonic()})

    def _read_errors(self):
        with self.process.stderr as lines:
            for line in lines:
                self.errors += line

    def all(self, name):
        return [event for event in self.events if event["event"] == name]

    def wait_for(self, name, count=1):
        def there():
            ended = not any(reader.is_alive() for reader in self._readers)
            assert len(self.all(name)) >= count or not ended, f"ended before {name}: {self.errors}"
            return len(self.all(name)) >= count

        wait_until(there, 200, lambda: f"{self.events[-3:]} {self.errors}")
        return self.all(name)[count - 1]

    def wait_for_more(self, name, count=1):
        return self.wait_for(name, len(self.all(name)) + count)

    def exit_code(self):
        code = self.process.wait(100)
        for reader in self._readers:
            reader.join()
        # A node outlives an error of its own, and then says where it has written it down.
        assert "Traceback" not in self.errors and "errors.log" not in self.errors, self.errors
        return code

    def kill(self):
        self.process.kill()
        self.process.wait()


class Person:
    """The program in --plain, with a test at its keyboard."""

    program = tuple(PROGRAM)

    def __init__(self, *args, prefix=(), env=None):
        self.text, self._seen = "", 0
        self.process = subprocess.Popen(
            [*prefix, *self.program, *map(str, args), "--plain"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=env,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.text += line

    def expect(self, pattern):
        """Wait for it, in what has been printed since the last one."""
        search = re.compile(pattern).search
        match = wait_until(lambda: search(self.text, self._seen), 60, lambda: self.text[-2000:])
        self._seen = match.end()
        return match

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


def finish_together(peers):
    """All exit cleanly with the same log, byte for byte. Returns its verdict."""
    ends = [peer.wait_for("game_over") for peer in peers]
    assert [peer.exit_code() for peer in peers] == [0] * len(peers)
    assert len({Path(end["log"]).read_bytes() for end in ends}) == 1
    result = verdict(ends[0]["log"])
    assert {end["head"] for end in ends} == {result["head"]}
    assert result["scores"] == ends[0]["scores"]
    return result
