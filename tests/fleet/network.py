"""Machines as network namespaces, joined by a router that is one too.

Each lives as long as a process of ours does, and no command runs in the caller's own namespace.
"""

import subprocess
from pathlib import Path

from harness.process import Argument

RULES = """
table ip faults {
    set cuts { type ipv4_addr . ipv4_addr; }
    chain forward { type filter hook forward priority 0; ip saddr . ip daddr @cuts drop; }
}
"""


class Machine:
    def __init__(self, name: str, address: str) -> None:
        self.name = name
        self.address = address
        self._holder = subprocess.Popen(
            ["unshare", "--net", "--mount", "sh", "-c", "echo made; exec cat"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._holder.stdout and self._holder.stdout.readline(), "cannot make a namespace"
        self.pid = self._holder.pid

    def command(self, *words: Argument) -> list[Argument]:
        """A command that runs `words` here, as the same process. Paths must be absolute."""
        return ["nsenter", "--target", str(self.pid), "--net", "--mount", *words]

    def run(self, *words: Argument, text: str = "") -> None:
        done = subprocess.run(self.command(*words), input=text, capture_output=True, text=True)
        assert done.returncode == 0, f"{words} on {self.name}: {done.stderr}"

    def use_hosts(self, file: Path) -> None:
        self.run("mount", "--no-mtab", "--bind", file, "/etc/hosts")

    def close(self) -> None:
        self._holder.communicate()


Route = tuple[Machine, Machine]


def both_ways(one: Machine, others: list[Machine]) -> list[Route]:
    return [route for other in others if other is not one for route in ((one, other), (other, one))]


class Network:
    def __init__(self) -> None:
        self.machines: list[Machine] = []
        self._router = Machine("router", "")
        self._router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self._router.run("nft", "-f", "-", text=RULES)

    def add(self, name: str) -> Machine:
        subnet = f"10.0.{len(self.machines) + 1}"
        machine = Machine(name, f"{subnet}.2")
        self.machines.append(machine)
        self._router.run("ip", "-batch", "-", text=(
            f"link add name {name} type veth peer name eth0 netns {machine.pid}\n"
            f"address add {subnet}.1/24 dev {name}\nlink set dev {name} up\n"))
        machine.run("ip", "-batch", "-", text=(
            f"link set dev lo up\naddress add {machine.address}/24 dev eth0\n"
            f"link set dev eth0 up\nroute add default via {subnet}.1\n"))
        return machine

    def cut(self, routes: list[Route]) -> None:
        """Drops packets without a word to the sender."""
        pairs = ", ".join(f"{source.address} . {to.address}" for source, to in routes)
        self._router.run("nft", f"add element ip faults cuts {{ {pairs} }}")

    def mend(self) -> None:
        self._router.run("nft", "flush set ip faults cuts")

    def close(self) -> None:
        for machine in (*self.machines, self._router):
            machine.close()
