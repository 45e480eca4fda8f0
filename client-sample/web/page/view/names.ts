// The names under which art is sought, best first. docs/make/art.md describes the order.
import type { Entity, Item } from "../../src/index.js";

const PLAYER_LOOKS = 5;
const SKIES = ["day", "night", "haunted", "sunset", "cave"];

export function wordsOf(item: Item): string[] {
  const words = `${item.id} ${item.name}`.match(/\p{Lu}?\p{Ll}+|\p{L}+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** For an entity whose own look is missing. `sheet` is a companion's. */
export function lookNames(entity: Entity, item: Item | undefined, sheet: string): string[] {
  switch (entity.kind) {
    case "player":
      return [`player.${((entity.id - 1) % PLAYER_LOOKS) + 1}`, "player"];
    case "companion":
      return [sheet, entity.companion, "companion"];
    case "object":
      return item ? [item.id, item.class, ...wordsOf(item), "object"] : ["object"];
    case "water":
      return ["shallows"];
    case "item":
    case "zone":
    case "other":
      return [];
    default:
      return [entity.kind];
  }
}

/** For an item that has no icon of its own. */
export function iconNames(item: Item): string[] {
  if (item.money > 0) return [item.money >= 20 ? "coin.20" : item.money >= 5 ? "coin.5" : "coin"];
  const words = wordsOf(item);
  return [
    item.item_type === "standard" ? "" : item.item_type,
    ...words.map((word) => `${item.class}.${word}`),
    item.class,
    ...words,
    `other.${item.class}`,
    "item",
  ];
}

export function skyName(area: number): string {
  return SKIES[area % SKIES.length] ?? "day";
}

export function soundNames(cue: string, text = ""): string[] {
  return [`${cue}.${text}`, cue, cue.replace(/\d+$/, "")];
}
