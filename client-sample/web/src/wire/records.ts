import { bool, int, list, long, oneOf, struct, tagged, text, vec, type Read } from "./shape.js";

const stack = struct({ item: text, count: int, material: text, durability: int, contents: text });

export const saveRecord = tagged({
  money: { amount: int },
  blackout: { on: bool },
  flag: { slot: int, on: bool },
  regionalflag: { area: int, slot: int, on: bool },
  crystalbfflag: { slot: int, on: bool },
  flagvar: { slot: int, value: int },
  flagstring: { slot: int, text },
  named: {
    kind: oneOf("unknown", "flag", "regionalflag", "berry", "variable"),
    area: int,
    name: text,
    value: int,
    numbered: bool,
  },
  player: {
    player: text,
    map: text,
    position: vec,
    inside: int,
    respawn: vec,
    entrance: vec,
    health: int,
    max_health: int,
    max_stamina: int,
    rested_at: long,
    companion: text,
    owed_event: text,
  },
  container: { player: text, container: text, stacks: list(stack) },
  object: { map: text, id: text, item: text, locked: bool, remaining: int, until: long },
  timer: { name: text, frames: int, until: long },
});

export type Stack = Read<typeof stack>;
export type SaveRecord = NonNullable<Read<typeof saveRecord>>;
export type RecordOf<Type extends SaveRecord["type"]> = Extract<SaveRecord, { type: Type }>;
