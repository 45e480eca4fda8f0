"""A client for the Springberry server, on stock ENet and MessagePack.

    with Client("127.0.0.1:7777", "party", "Vi", token_for("vi.identity", "party", "Vi")) as client:
        while True:
            for event in client.step(x=100):
                print(event)
"""

from springberry import events
from springberry.client import Client
from springberry.errors import Disconnected, Error, Malformed
from springberry.identity import token_for
from springberry.invite import parse_invite
from springberry.model import UNIT, Button, Mark
from springberry.passwords import load_passwords
from springberry.world import World

__all__ = [
    "UNIT", "Button", "Client", "Disconnected", "Error", "Malformed", "Mark", "World", "events",
    "load_passwords", "parse_invite", "token_for",
]
