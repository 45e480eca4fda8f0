// The server's events, with the protocol's own keys. Vectors are in units; all else is as sent.
import { art } from "./art.js";
import { saveRecord } from "./records.js";
import {
  between,
  bool,
  int,
  known,
  list,
  long,
  oneOf,
  struct,
  tagged,
  text,
  vec,
  type Read,
} from "./shape.js";
import { tiles } from "./tiles.js";

/** In the order of their numbers. */
export const REASONS = [
  "unknown",
  "version",
  "bad_name",
  "name_taken",
  "session_full",
  "server_full",
  "storage",
  "join_timeout",
  "malformed",
  "oversized",
  "flooding",
  "too_slow",
  "replaced",
  "shutdown",
  "wrong_password",
  "wrong_session_password",
  "too_many_attempts",
  "no_such_session",
  "too_many_sessions",
  "address_full",
  "kicked",
  "banned",
  "unencrypted",
  "elsewhere",
  "locked",
] as const;
export const COLLIDER_KINDS = ["sensor", "solid", "spring", "moving"] as const;
export const TRIGGERS = ["touch", "falling", "never"] as const;
export const MAX_ENTITY_ID = 65535;

const reason = oneOf(...REASONS);
export const entityId = between(0, MAX_ENTITY_ID);
const itemType = oneOf("standard", "key", "medal", "berry");
const wornSlot = oneOf("nowhere", "weapon", "torso", "leggings", "shoes", "off_hand");

const item = struct({
  id: text,
  item_type: itemType,
  name: text,
  description: text,
  color: text,
  money: int,
  class: text,
  max_stack: int,
  worn: wornSlot,
  assets: list(struct({ role: text, name: text })),
  stats: list(struct({ name: text, value: int })),
});

const collider = struct({
  min: vec,
  max: vec,
  kind: oneOf(...COLLIDER_KINDS),
  inside: int,
  entity: entityId,
  spring: struct({
    position: vec,
    trigger: oneOf(...TRIGGERS),
    from_above: bool,
    speed: int,
    jump_to: bool,
    target: vec,
    arc: int,
    multiplier: int,
  }),
  ramp: int,
  route: list(struct({ to: vec, frames: between(1, 60 * 60 * 60) })),
  look: text,
  color: text,
});

const clip = struct({
  key: text,
  start: int,
  length: between(0, 1 << 16),
  ticks: between(1, 2 ** 31 - 1),
  flip: int,
  ping_pong: bool,
  extra: bool,
  overrides: list(
    struct({
      ticks: int,
      has_rect: bool,
      x: int,
      y: int,
      width: int,
      height: int,
      has_origin: bool,
      origin_x: int,
      origin_y: int,
    }),
  ),
});

const entity = struct({
  id: entityId,
  kind: oneOf(
    "other",
    "player",
    "item",
    "spring",
    "npc",
    "door",
    "exit",
    "hazard",
    "gate",
    "coil",
    "beemerang",
    "zone",
    "actor",
    "companion",
    "water",
    "object",
    "arrow",
    "plate",
    "switch",
    "crate",
  ),
  name: text,
  item: text,
  look: text,
  color: text,
  position: vec,
  size: vec,
  offset: vec,
  facing: int,
  pose: int,
  marks: int,
  pitch: int,
  roll: int,
  health: int,
  max_health: int,
  inside: int,
  companion: text,
  owner: int,
  schedule: struct({ since: int, phase: int, frames: int }),
  worn: list(struct({ slot: wornSlot, item: text, color: text })),
  clip: struct({ index: int, since: int, phase: int, direction: int }),
});

const span = struct({ text, color: int, cue: text, entity: int, value: int });
const recipe = struct({
  id: text,
  item: text,
  count: int,
  frames: int,
  ingredients: list(struct({ item: text, count: int })),
});
const partner = struct({ player: text, entity: int, map: text, map_name: text, position: vec });
const frame = long;

/** blueprint.ts spells out its rows. */
export const packedBlueprint = struct({
  collider_patterns: list(collider),
  entity_patterns: list(entity),
  colliders: list(int),
  entities: list(int),
});

/** It completes the `map` event that follows, and goes no further than the link. */
export const blueprintEvent = tagged({ blueprint: { hash: text, data: text, omitted: list(int) } });

export const serverEvent = tagged({
  joined: {
    frame,
    protocol: int,
    world: text,
    session: text,
    player: text,
    entity: int,
    token: text,
  },
  refused: { frame, reason, text, session: text, player: text, address: text, url: text },
  goodbye: { frame, reason, text, address: text, url: text },
  notice: { frame, code: text, text },
  catalogue: { frame, items: list(item) },
  clips: {
    frame,
    companion: text,
    sheet: text,
    extra_sheet: text,
    width: int,
    height: int,
    columns: between(1, 2 ** 31 - 1),
    clips: list(clip),
  },
  art: { frame, ...art },
  file: { frame, hash: text, offset: int, data: text, missing: bool },
  save: { frame, whole: bool, records: known(saveRecord) },
  map: {
    frame,
    id: text,
    name: text,
    area: int,
    visit: int,
    walk_speed: int,
    jump_speed: int,
    no_jump: bool,
    colliders: list(collider),
  },
  tiles: { frame, ...tiles },
  entities: { frame, entities: list(entity) },
  vanished: { frame, entity: int },
  player_joined: { frame, player: text, entity: int },
  player_left: { frame, player: text, entity: int },
  collected: {
    frame,
    player: text,
    item: text,
    name: text,
    item_type: itemType,
    money: int,
    slot: int,
    entity: int,
    count: (value) => int(value) || 1,
  },
  spring: { frame, spring: int, entity: int, player: text, jump_to: bool },
  dialogue: {
    frame,
    box: int,
    speaker: int,
    text,
    spans: list(span),
    shown: int,
    wait: oneOf("none", "confirm", "choice"),
    choices: list(text),
    cancellable: bool,
  },
  dialogue_end: { frame },
  cue: { frame, name: text, entity: int, value: int, text, position: vec },
  chat: { frame, player: text, text },
  ping: { frame, player: text, map: text, map_name: text, position: vec },
  quest: {
    frame,
    id: text,
    title: text,
    text,
    state: oneOf("hidden", "open", "done"),
    recap: bool,
  },
  partners: { frame, partners: list(partner) },
  declined: { frame, request: text, reason: text, text },
  desk: {
    frame,
    entity: int,
    item: text,
    tool: text,
    stamina: int,
    needs_fuel: bool,
    fuel: text,
    units: int,
    frames: int,
    recipes: list(recipe),
  },
  fuel: {
    frame,
    entity: int,
    change: oneOf("consumed", "added", "depleted"),
    item: text,
    count: int,
    units: int,
    frames: int,
  },
  crafting: { frame, entity: int, recipe: text, frames: int },
  crafted: { frame, entity: int, recipe: text, item: text, count: int, material: text },
  craft_interrupted: { frame, entity: int, recipe: text, reason: text, text },
  opened: { frame, entity: int, item: text, container: text, capacity: int },
  closed: { frame },
  faults: {
    frame,
    faults: list(struct({ file: text, place: text, cause: text })),
    unlisted: int,
    warnings: list(struct({ file: text, place: text, cause: text })),
  },
  author: {
    frame,
    maps: list(struct({ id: text, name: text })),
    flags: list(struct({ name: text, slot: int })),
  },
  access: { frame, creator: text, locked: bool, has_password: bool },
  playback: { frame, first: frame, last: frame, shift: long, speed: int, choice: int },
  synced: { frame, sync: int },
});

export type ServerEvent = NonNullable<Read<typeof serverEvent>>;
export type EventOf<Type extends ServerEvent["type"]> = Extract<ServerEvent, { type: Type }>;
export type Reason = Read<typeof reason>;
export type Item = Read<typeof item>;
export type Collider = Read<typeof collider>;
export type Clip = Read<typeof clip>;
export type EntityInfo = Read<typeof entity>;
export type Span = Read<typeof span>;
export type Recipe = Read<typeof recipe>;
