// The server's own movement step and clip playback, through exports.c.
import wasm from "motion.wasm";
import type { Sprite } from "../types.js";
import { addScaled, toSubunits, toUnits, type Vec } from "../units.js";
import {
  COLLIDER_KINDS,
  TRIGGERS,
  type Clip,
  type Collider,
  type EntityInfo,
  type EventOf,
} from "../wire/events.js";
import type { Command } from "../wire/messages.js";

/** In the order of `struct Body`. */
const BODY_MEMBERS = [
  "x",
  "y",
  "z",
  "rise",
  "stick_x",
  "stick_z",
  "buttons",
  "facing",
  "grounded",
  "air_frames",
  "jump_cooldown",
  "spring_cooldown",
  "locks",
  "inside",
  "mode",
  "clock",
  "from_x",
  "from_y",
  "from_z",
  "to_x",
  "to_y",
  "to_z",
  "arc",
  "multiplier",
  "time",
] as const;

/** In subunits. */
export type Body = Record<(typeof BODY_MEMBERS)[number], number>;
const BLANK_BODY = Object.fromEntries(BODY_MEMBERS.map((name) => [name, 0])) as Body;
export const Mode = { steered: 0, flying: 1, guided: 2 } as const;

export interface Step {
  body: Body;
  jumped: boolean;
  landed: boolean;
  /** The entity of the spring that launched it. */
  spring?: number;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  make_row(count: number): number;
  load_map(count: number, walkSpeed: number, jumpSpeed: number, noJump: number): void;
  set_exists(entity: number, on: number): void;
  set_position(entity: number, x: number, y: number, z: number): void;
  set_schedule(entity: number, since: number, phase: number, frames: number): void;
  platform_at(entity: number, time: number): number;
  the_body(): number;
  step(x: number, z: number, buttons: number): number;
  load_clips(count: number, width: number, height: number, columns: number): number;
  forget_clips(): void;
  sprite_at(
    table: number,
    index: number,
    since: number,
    phase: number,
    direction: number,
    now: number,
  ): number;
}

function colliderRow({ min, max, kind, inside, entity, ramp, spring, route }: Collider): number[] {
  return [
    [...toSubunits(min), ...toSubunits(max), COLLIDER_KINDS.indexOf(kind), inside, entity, ramp],
    [...toSubunits(spring.position), TRIGGERS.indexOf(spring.trigger), +spring.from_above],
    [spring.speed, +spring.jump_to, ...toSubunits(spring.target), spring.arc, spring.multiplier],
    [route.length, ...route.flatMap((leg) => [...toSubunits(leg.to), leg.frames])],
  ].flat();
}

function clipRow({ start, length, ticks, flip, ping_pong, overrides }: Clip): number[] {
  const rest = overrides.flatMap((own) => [
    ...[own.ticks, +own.has_rect, own.x, own.y, own.width, own.height],
    ...[+own.has_origin, own.origin_x, own.origin_y],
  ]);
  return [start, length, ticks, flip, +ping_pong, overrides.length, ...rest];
}

export function positionOf(body: Body): Vec {
  return toUnits(body.x, body.y, body.z);
}

export function isFree(body: Body): boolean {
  return body.locks === 0 && body.mode === Mode.steered;
}

let compiled: WebAssembly.Module | undefined;

export class Motion {
  readonly #c: Exports;
  readonly #tables = new Map<string, { table: EventOf<"clips">; address: number }>();

  constructor() {
    compiled ??= new WebAssembly.Module(wasm);
    // The C library's only calls to the system are for a last word when memory runs out.
    const system = {
      fd_close: () => 0,
      fd_seek: () => 0,
      fd_write: () => {
        throw new RangeError("out of memory");
      },
    };
    const instance = new WebAssembly.Instance(compiled, { wasi_snapshot_preview1: system });
    this.#c = instance.exports as unknown as Exports;
    this.#c._initialize();
  }

  #numbers(address: number, count: number): Int32Array {
    return new Int32Array(this.#c.memory.buffer, address, count);
  }

  #pass(row: number[]): void {
    this.#numbers(this.#c.make_row(row.length), row.length).set(row);
  }

  loadMap({ colliders, walk_speed, jump_speed, no_jump }: EventOf<"map">): void {
    this.#pass(colliders.flatMap(colliderRow));
    this.#c.load_map(colliders.length, walk_speed, jump_speed, +no_jump);
  }

  add(entity: number, { since, phase, frames }: EntityInfo["schedule"]): void {
    this.#c.set_exists(entity, 1);
    this.#c.set_schedule(entity, since, phase, frames);
  }

  remove(entity: number): void {
    this.#c.set_exists(entity, 0);
  }

  /** Moves the entity's solid, if it has one. */
  move(entity: number, position: Vec): void {
    this.#c.set_position(entity, ...toSubunits(position));
  }

  /** Where a platform is at a time, which may have a fraction. */
  platformAt(entity: number, time: number): Vec {
    const at = (whole: number) => {
      const [x = 0, y = 0, z = 0] = this.#numbers(this.#c.platform_at(entity, whole), 3);
      return toUnits(x, y, z);
    };
    const whole = Math.floor(time);
    const from = at(whole);
    return addScaled(from, addScaled(at(whole + 1), from, -1), time - whole);
  }

  step(before: Body, command: Command): Step {
    const members = this.#numbers(this.#c.the_body(), BODY_MEMBERS.length);
    BODY_MEMBERS.forEach((name, i) => (members[i] = before[name]));
    const bits = this.#c.step(...command);
    const body = { ...BLANK_BODY };
    BODY_MEMBERS.forEach((name, i) => (body[name] = members[i] as number));
    return {
      body,
      jumped: Boolean(bits & 1),
      landed: Boolean(bits & 2),
      spring: bits & 4 ? bits >> 3 : undefined,
    };
  }

  loadClips(table: EventOf<"clips">): void {
    this.#pass(table.clips.flatMap(clipRow));
    const address = this.#c.load_clips(
      table.clips.length,
      table.width,
      table.height,
      table.columns,
    );
    this.#tables.set(table.companion, { table, address });
  }

  forgetClips(): void {
    this.#tables.clear();
    this.#c.forget_clips();
  }

  sprite(
    companion: string,
    { index, since, phase, direction }: EntityInfo["clip"],
    now: number,
  ): Sprite | undefined {
    const loaded = this.#tables.get(companion);
    const clip = loaded?.table.clips[index];
    if (!loaded || !clip) return undefined;
    const answer = this.#c.sprite_at(loaded.address, index, since, phase, direction, now);
    const [frame = 0, flip = 0, x = 0, y = 0, width = 0, height = 0, originX = 0, originY = 0] =
      new Float64Array(this.#c.memory.buffer, answer, 8);
    return {
      sheet: clip.extra ? loaded.table.extra_sheet : loaded.table.sheet,
      clip: clip.key,
      extra: clip.extra,
      hidden: clip.length === 0,
      flipX: Boolean(flip & 1),
      flipY: Boolean(flip & 2),
      frame,
      direction,
      x,
      y,
      width,
      height,
      originX,
      originY,
    };
  }
}
