"""A sealed LAN: hosts 1..N are network namespaces on one bridge, at 10.77.0.N.

Each namespace is held by a process that ends with the test, so nothing is left behind, and the
caller's own network is never touched.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.processes import Peer, run

_PATH = os.environ.get("PATH", "") + ":/usr/sbin:/sbin"
# It prints each mDNS packet about tables that reaches this host from another.
_EAVESDROPPER = """
import socket, sys, time
line = socket.socket(type=socket.SOCK_DGRAM)
line.bind(("", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton(sys.argv[1])
line.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
print(flush=True)
for _ in range(1000):
    if b"p2p-rummy" in (packet := line.recv(9000)):
        print(time.monotonic(), packet.hex(), flush=True)
"""


class Packet(NamedTuple):
    at: float
    data: bytes


def obstacle():
    """Why this machine can't build the LAN, if it can't."""
    if sys.platform != "linux":
        return "network namespaces need Linux"
    for tool in ("ip", "tc", "nft", "unshare", "nsenter"):
        if not shutil.which(tool, path=_PATH):
            return f"the sealed LAN needs the program {tool}"
    if subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        return "network namespaces need root"
    return None


class Lan:
    def __init__(self, hosts, folder):
        self.folder, self.peers, self._holders = folder, [], []
        for _ in range(hosts + 1):  # number 0 is the switch
            holder = subprocess.Popen(
                ["unshare", "--net", "sh", "-c", "echo; exec cat"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            holder.stdout.readline()
            self._holders.append(holder)
        self.shell(
            0,
            "ip link add br0 up type bridge mcast_snooping 0",
            "ip link add sink type veth peer name sink1",
            "ip link set sink up; ip link set sink1 up",
        )
        for host in range(1, hosts + 1):
            self.shell(
                0,
                f"ip link add p{host} type veth peer name lan0 address {self._mac(host)}"
                f" netns {self._holders[host].pid}",
                f"ip link set p{host} master br0 up",
                f"tc qdisc add dev p{host} clsact",
            )
            self.move(host, host)
            self.shell(host, "ip link set lo up", "ip link set lan0 up")

    def close(self):
        for peer in self.peers:
            peer.kill()
        for holder in self._holders:
            holder.communicate()

    def _mac(self, host):
        return f"02:77:00:00:00:{host:02x}"

    def prefix(self, host):
        return ["nsenter", f"--net=/proc/{self._holders[host].pid}/ns/net"]

    def env(self, host):
        env = os.environ | {"P2P_RUMMY_HOME": str(self.folder / f"home{host}"), "PATH": _PATH}
        env.pop("P2P_RUMMY_INTERFACE", None)
        return env

    def shell(self, host, *commands):
        script = "\n".join(commands)
        subprocess.run([*self.prefix(host), "sh", "-ec", script], check=True, env=self.env(host))

    def start(self, host, *args, kind=Peer, name=""):
        peer = kind(
            *args, "--name", name or f"P{host}", prefix=self.prefix(host), env=self.env(host)
        )
        self.peers.append(peer)
        return peer

    def run(self, host, *args):
        return run(*args, prefix=self.prefix(host), env=self.env(host))

    @contextmanager
    def eavesdropping(self, host, answers):
        """Yield the queries or the answers that the host hears. They can be read afterwards."""
        command = [*self.prefix(host), sys.executable, "-c", _EAVESDROPPER, f"10.77.0.{host}"]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            process.stdout.readline()
            lines = map(str.split, process.stdout)
            packets = (Packet(float(at), bytes.fromhex(data)) for at, data in lines)
            yield (packet for packet in packets if bool(packet.data[2] & 0x80) == answers)
        finally:
            process.kill()
            process.wait()

    def plug(self, host, plugged):
        self.shell(0, f"ip link set p{host} {'up' if plugged else 'down'}")

    def move(self, host, octet):
        self.shell(host, "ip -4 addr flush dev lan0", f"ip addr add 10.77.0.{octet}/24 dev lan0")

    def cut(self, one, other):
        for source, target in ((one, other), (other, one)):
            self.shell(
                0,
                f"tc filter add dev p{target} egress pref {source} protocol all u32 match ether"
                f" src {self._mac(source)} action mirred egress redirect dev sink",
            )

    def heal(self, one, other):
        for source, target in ((one, other), (other, one)):
            self.shell(0, f"tc filter del dev p{target} egress pref {source}")

    def block_multicast(self, host):
        self.shell(0, f"ip link set p{host} type bridge_slave mcast_flood off")

    def block_incoming(self, host):
        self.shell(
            host,
            "nft 'table ip wall { chain input { type filter hook input priority 0;"
            ' iifname "lan0" tcp flags & (syn | ack) == syn drop; }; }\'',
        )

    def forward_port(self, host, outer, inner):
        """As a router does: the inner port, which the host reports, can't be reached itself."""
        self.shell(
            host,
            "nft 'table ip hide { chain input { type filter hook prerouting priority -200;"
            f' iifname "lan0" tcp dport {inner} drop; }}; }}\'',
            "nft 'table ip router { chain input { type nat hook prerouting priority -100;"
            f" tcp dport {outer} redirect to :{inner}; }}; }}'",
        )

    def throttle(self, host, kbit_per_s):
        """What the host receives."""
        self.shell(0, f"tc qdisc add dev p{host} root tbf rate {kbit_per_s}kbit burst 4k limit 64k")

    def received_bytes(self, host):
        counters = Path(f"/proc/{self._holders[host].pid}/net/dev").read_text()
        return int(counters.partition("lan0:")[2].split()[0])

    def add_bridges(self, host, count):
        """Under names and addresses that give nothing away."""
        adding = (
            f"link add n{n} up type bridge\naddr add 172.20.{n}.2/24 dev n{n}" for n in range(count)
        )
        self.shell(host, "ip -batch - <<E\n" + "\n".join(adding) + "\nE")

    def route_a_vpn(self, hub, hosts):
        """As a mesh VPN does: each host gets one address, with a route and no multicast."""
        self.shell(hub, "echo 1 > /proc/sys/net/ipv4/ip_forward")
        for host in hosts:
            self.shell(
                hub,
                f"ip link add to{host} up type veth peer name vpn0 netns {self._holders[host].pid}",
                f"ip addr add 100.64.1.{host} peer 100.64.0.{host} dev to{host}",
            )
            self.shell(
                host,
                "ip link set vpn0 up multicast off",
                f"ip addr add 100.64.0.{host}/32 dev vpn0",
                f"ip route add 100.64.0.0/10 via 100.64.1.{host} dev vpn0 onlink",
            )

    def add_docker_address(self, host):
        self.shell(
            host, "ip link add docker0 up type bridge", "ip addr add 172.17.0.1/16 dev docker0"
        )
