#!/usr/bin/env python3
"""Prints deploy/translations/built-in.pot: the lines of the rules, and the words of the page."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STRING = r'"(?:[^"\\\n]|\\.)*"'

# Every sentence in these is for players.
SPEAKERS = ["server/sim/**/*.c", "server/content/script/shop.c", "server/content/script/reading.c",
            "server/host/delivery.c", "server/host/instance.c", "server/host/member.c",
            "server/host/author/faults.c", "server/host/access/chat.c",
            "server/host/access/door.c", "server/host/author/tools.c"]

# What the rules say that is no sentence, or is part of a script. The first pattern that fits wins.
PHRASES = [
    "You found |string,1| |color,1||string,0||color,1|!",
    "You got |string,1| |color,1||string,0||color,0|!",
    "You got |color,1||string,0||color,0|!",
    "Locked. It needs: {name}",
    "{name} x{count} ({price})", "{name} ({price})", "{name} x{count}", "{name} Medal",
    "1 coin", "{count} coins", "Yes", "No", "Buy...", "Sell...", "More...", "Leave",
    "Crystal Berry", "Small Coin", "Medium Coin", "Big Coin",
]

# The page shows these keys of `figures`.
FIGURES = ["Damage", "Armour", "Health", "Stamina", "Durability"]


def found(globs: list[str], pattern: str) -> list[str]:
    paths = sorted(path for glob in globs for path in ROOT.glob(glob))
    return [text for path in paths for text in re.findall(pattern, path.read_text("utf-8"))]


def lines() -> list[str]:
    texts = [text[1:-1] for text in found(SPEAKERS, STRING)]
    sentences = [text for text in texts if re.fullmatch(r"[A-Z][a-z]* [^|]*[^.][.?!]", text)]
    return [text.replace("%s", "{name}").replace("%d", "{count}") for text in sentences] + PHRASES


def page_words() -> list[str]:
    calls = rf"\b(?:text|sentence|marked)\(\s*({STRING})"
    return [json.loads(text) for text in found(["client-sample/web/page/**/*.ts"], calls)] + FIGURES


def main() -> None:
    print("# Written by deploy/built_in_texts.py.")
    print('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"')
    for context, texts in (("", lines()), ('msgctxt "page"\n', sorted(page_words()))):
        for text in dict.fromkeys(texts):
            print(f'\n{context}msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""')


if __name__ == "__main__":
    main()
