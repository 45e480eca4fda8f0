"""Whether the database holds what the players were told, and adds up."""

from collections import Counter

from fleet.players import Gain, Player
from harness.postgres import Postgres


def ledger(where: str) -> str:
    return f"SELECT sum(change) FROM ledger WHERE session = s.session AND {where}"


def held(item: str) -> str:
    return f"SELECT sum(count) FROM inventory WHERE session = s.session AND item = '{item}'"


# In every session, the two sides of each are equal.
BALANCES = {
    "money is the sum of its ledger": (
        "SELECT amount FROM money WHERE session = s.session", ledger("kind = 'money'")),
    "ore is the sum of its ledger": (held("ore"), ledger("item = 'ore'")),
    "ingots are the sum of their ledger": (held("ingot"), ledger("item = 'ingot'")),
    "each coin that is gone paid once": (
        "SELECT 5 * count(*) FROM flags WHERE session = s.session", ledger("item = 'MoneyMedium'")),
    "all ore was paid for": (
        f"-({ledger('''kind = 'money' AND change < 0''')})", ledger("item = 'ore' AND change > 0")),
    "each ingot took two ore": (
        f"-({ledger('''item = 'ore' AND change < 0''')})", f"2 * ({held('ingot')})"),
}


def announced(players: list[Player]) -> Counter[Gain]:
    """A gain that both partners heard of counts once."""
    told = Counter[Gain]()
    for player in players:
        told |= Counter(dict(player.told))
    # A purchase is two ore, told in two events. The second may still be on its way.
    return Counter({gain: times + times % 2 * (gain[-1] == "ore") for gain, times in told.items()})


def audit(sql: Postgres, told: Counter[Gain]) -> list[str]:
    """What is wrong. Play may go on meanwhile, since each query sees one moment."""
    rows = (row.split("|") for row in sql.psql(
        "SELECT session, frame, player, item FROM ledger WHERE change > 0"))
    saved = Counter((session, int(frame), player, item) for session, frame, player, item in rows)
    wrong = [f"{gain} was announced {times} times and saved {saved[gain]} times"
             for gain, times in told.items() if saved[gain] != times]
    return wrong + sql.psql(" UNION ALL ".join(
        f"SELECT format('not so in %s: {name} (%s, %s)', session, a, b) FROM (SELECT session,"
        f" coalesce(({left}), 0) a, coalesce(({right}), 0) b FROM sessions s) sides WHERE a <> b"
        for name, (left, right) in BALANCES.items()))
