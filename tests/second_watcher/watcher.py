"""Finds a table on loopback and follows its game: section 7 of protocol.md."""

import base64
import re
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import zmq
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from zeroconf import DNSQuestionType, ServiceBrowser, Zeroconf
from zmq.utils import z85

from tests.second_verifier.chain import follow
from tests.second_verifier.form import Item, canonical, parse, unpack
from tests.second_verifier.hashing import digest
from tests.second_verifier.log import verify
from tests.second_verifier.refusal import require
from tests.second_verifier.signatures import Charter

LOOPBACK = "127.0.0.1"
WIRE = b"\x04"
SERVICE = "_p2p-rummy._tcp.local."
PROTOCOL = Path(__file__).parents[2] / "protocol.md"


def pack(data: bytes) -> str:
    return base64.b64encode(data).decode()


def word_list() -> list[str]:
    section = PROTOCOL.read_text("utf-8").partition("**The table words**")[2]
    return re.findall("[a-z]+", section.split("```")[1])


def ask(port: int) -> Item:
    with socket.create_connection((LOOPBACK, port), 5) as call, call.makefile("rb") as answer:
        call.sendall(b"?" + WIRE)
        return parse(answer.readline(65536)[1:].decode())


def find(name: str, seconds: float = 60) -> tuple[int, Item]:
    """Returns the port and the sign of the opener whose table has this name."""
    instances = set()
    # Programs on one machine share the mDNS port, so a unicast answer may reach the wrong one.
    multicast = {"question_type": DNSQuestionType.QM}
    with Zeroconf(interfaces=[LOOPBACK]) as mdns:
        ServiceBrowser(mdns, SERVICE, [lambda name, **_: instances.add(name)], **multicast)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for instance in instances.copy():
                record = mdns.get_service_info(SERVICE, instance, 200, **multicast)
                text = record.decoded_properties if record else {}
                if text.get("name") == name and LOOPBACK in record.parsed_addresses():
                    # A record can outlive its program, and another may have taken the port.
                    with suppress(OSError, ValueError):
                        sign = ask(record.port)
                        if (sign["id"], unpack(sign["link"]).hex()) == (text["id"], text["link"]):
                            return record.port, sign
            time.sleep(0.05)
    raise TimeoutError(f"no table called {name} within {seconds} s")


class Watcher:
    def __init__(self, table_name: str) -> None:
        port, self.sign = find(table_name)
        self.roster: Item | None = None
        self.header: Item | None = None
        self.lines: list[Item] = []
        self.step, self.head = 1, b""
        self._key = Ed25519PrivateKey.generate().public_key().public_bytes_raw()
        self._next_call = 0.0
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.DEALER)
        self._socket.sndtimeo = 5000
        self._socket.curve_publickey, self._socket.curve_secretkey = zmq.curve_keypair()
        self._socket.curve_serverkey = z85.encode(unpack(self.sign["link"]))
        self._socket.connect(f"tcp://{LOOPBACK}:{port}")
        self._socket.send(b"")

    def close(self) -> None:
        self._context.destroy(linger=1000)

    def words(self) -> list[str]:
        table = digest("charter", canonical((self.header or self.roster)["charter"]))
        return [word_list()[index].upper() for index in digest("words", table)[:6]]

    def watch_until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if (now := time.monotonic()) > deadline:
                raise TimeoutError(f"still before step {self.step} after {seconds} s")
            # Players wait only for a watcher that they have just heard, so it calls often.
            if now >= self._next_call:
                self._call()
            if self._socket.poll(20) and (frame := self._socket.recv()):
                self._take(parse(frame[1:].decode()))

    def watch_to_the_end(self) -> bytes:
        """Returns the final head, once the second verifier has passed the whole log."""
        self.watch_until(
            lambda: self.lines and self.lines[-1].get("body", {}).get("type") == "result"
        )
        report = verify(self.log())
        require(report.finished, "watcher", "the log ends before a complete Result")
        return report.heads[-1]

    def log(self) -> bytes:
        return b"".join(canonical(line) + b"\n" for line in (self.header, *self.lines))

    def _send(self, kind: str, **keys: object) -> None:
        self._socket.send(WIRE + canonical({"kind": kind, **keys}))

    def _call(self) -> None:
        self._next_call = time.monotonic() + 0.25
        if self.header:
            empty = {key: [] for key in ("have", "signed", "direct", "pings")}
            self._send("status", step=self.step, head=pack(self.head), **empty)
        else:
            key = pack(self._key)
            empty = dict.fromkeys(("signature", "identity", "voucher", "spelling"), "")
            self._send("join", name="Second", key=key, watch=True, ready=False, **empty)

    def _take(self, message: Item) -> None:
        kind = message["kind"]
        if kind == "refusal":
            require(message["reason"] == "wait", "watcher", f"refused: {message['reason']}")
        elif kind == "roster":
            self.roster = message
        elif kind == "header" and not self.header:
            self._charter = Charter(message)
            link = unpack(self._charter.players[0]["link"])
            require(digest("table", link)[:8].hex() == self.sign["id"], "watcher", "another table")
            self.header, self.head = message, self._charter.table
            self._call()
        elif kind == "items" and message["page"] and self.header:
            # A page may cross with a status, and so begin with steps that are already here.
            self.lines += [line for line in message["items"] if line["step"] >= self.step]
            groups = [list(lines) for _, lines in groupby(self.lines, lambda line: line["prev"])]
            self.step, self.head = len(groups) + 1, follow(self._charter, groups)[-1].head
            self._call()
