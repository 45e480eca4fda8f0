"""What can go wrong. Site.mend undoes it all."""

import signal
import time
from collections.abc import Callable

from fleet.network import both_ways
from fleet.site import Server, Site


def isolate_server(site: Site, server: Server) -> None:
    site.network.cut(both_ways(server.machine, site.network.machines))


def lose_answers(site: Site, server: Server) -> None:
    """A commit that is on its way succeeds, and the server does not learn of it."""
    site.network.cut([(machine, server.machine) for machine in site.database.machines])


def cut_replication(site: Site) -> None:
    site.network.cut(both_ways(site.database.primary.machine, site.database.machines))


def strand_commits(site: Site) -> None:
    """Leaves the primary with commits that the standby has never seen."""
    cut_replication(site)
    time.sleep(0.7)


def kill_and_promote(site: Site) -> None:
    site.database.primary.kill()
    site.database.promote()


def strand_and_promote(site: Site) -> None:
    strand_commits(site)
    kill_and_promote(site)


def isolate_and_promote(site: Site) -> None:
    site.network.cut(both_ways(site.database.primary.machine, site.network.machines))
    site.database.promote()


OF_SERVERS: dict[str, Callable[[Site, Server], None]] = {
    "kill -9": lambda site, server: server.signal(signal.SIGKILL),
    "SIGSTOP": lambda site, server: server.signal(signal.SIGSTOP),
    "SIGTERM": lambda site, server: server.signal(signal.SIGTERM),
    "isolate": isolate_server,
    "lose the database's answers": lose_answers,
    "cut from the database": lambda site, server: site.network.cut(
        both_ways(server.machine, site.database.machines)),
    "cut from the players": lambda site, server: site.network.cut(
        both_ways(server.machine, [site.home])),
}

OF_DATABASES: dict[str, Callable[[Site], None]] = {
    "kill -9 the primary": lambda site: site.database.primary.kill(),
    "SIGSTOP the primary": lambda site: site.database.primary.signal_all(signal.SIGSTOP),
    "kill -9 the standby": lambda site: site.database.standby.kill(),
    "cut replication": cut_replication,
    "kill -9 the primary, promote": kill_and_promote,
    "strand commits, promote": strand_and_promote,
    "isolate the primary, promote": isolate_and_promote,
}

# After one of these alone, players must move to another server while it lasts. The seconds are
# the targets for that.
TAKEOVERS = {"kill -9": 15, "SIGTERM": 2, "SIGSTOP": 15, "isolate": 15,
             "cut from the database": 15}
