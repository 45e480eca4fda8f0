import type { Self, Stats } from "../types.js";
import {
  addScaled,
  clamp,
  distance,
  FACINGS,
  FRAMES_PER_SECOND,
  ORIGIN,
  Pose,
  type Vec,
} from "../units.js";
import { encodeInput, MAX_COMMANDS, type Command } from "../wire/messages.js";
import { Malformed } from "../wire/shape.js";
import type { Snapshot } from "../wire/snapshots.js";
import { isFree, Mode, positionOf, type Body, type Motion, type Step } from "./motion.js";
import { BUTTON_REST, Rest } from "./rest.js";

/** In which about two thirds of a correction is shown. */
const EASING_SECONDS = 0.08;
/** In units. Anything more is shown as a teleport. */
const LONGEST_EASING = 2;
const LOCK_PAUSE = 1;
const ROUND_TRIP_WEIGHT = 1 / 8;

function poseOf(body: Body): number {
  if (!body.grounded) return body.rise > 0 || body.mode === Mode.flying ? Pose.rise : Pose.fall;
  const steering = (body.stick_x || body.stick_z) && !body.locks;
  return steering || body.mode === Mode.guided ? Pose.walk : Pose.idle;
}

/** One link's commands that the server has yet to run, and where they will take the player. */
export class Prediction {
  latest: Snapshot | undefined;
  /** After every command. Undefined while the newest snapshot and the map do not belong together. */
  body: Body | undefined;
  readonly rest = new Rest();

  readonly #motion: Motion;
  readonly #stats: Stats;
  readonly #pending: { command: Command; at: number }[] = [];
  #run = 0;
  #steppedAt = 0;
  /** How far the last command moved the body. */
  #stride: Vec = ORIGIN;
  /** What is yet to be shown of past corrections. */
  #easing: Vec = ORIGIN;

  constructor(motion: Motion, stats: Stats) {
    this.#motion = motion;
    this.#stats = stats;
  }

  /** There is none after a second without a snapshot. */
  get hasRoom(): boolean {
    return this.#pending.length < MAX_COMMANDS;
  }

  /** The server has run every command, and expects no more. */
  get isResting(): boolean {
    return this.rest.hasBegun && this.#pending.length === 0;
  }

  #step(body: Body, [x, z, buttons]: Command): Step {
    return this.#motion.step(body, [x, z, buttons & ~BUTTON_REST]);
  }

  get input(): Uint8Array {
    const commands = this.#pending.map(({ command }) => command);
    return encodeInput(this.latest?.frame ?? 0, this.#run + 1, commands);
  }

  add(command: Command, at: number): Step | undefined {
    this.#pending.push({ command, at });
    this.#steppedAt = at;
    if (!this.body) return undefined;
    const step = this.#step(this.body, command);
    this.#stride = addScaled(positionOf(step.body), positionOf(this.body), -1);
    this.body = step.body;
    return step;
  }

  /** Drops the commands that a newer snapshot includes. `replay` must follow. */
  acknowledge(snapshot: Snapshot, now: number): void {
    const count = snapshot.self.command - this.#run;
    if (count < 0 || count > this.#pending.length)
      throw new Malformed(`command ${snapshot.self.command} was not waiting to be run`);
    const last = this.#pending.splice(0, count).at(-1);
    if (last) this.#stats.roundTrip += (now - last.at - this.#stats.roundTrip) * ROUND_TRIP_WEIGHT;
    this.#run += count;
    this.latest = snapshot;
    this.rest.hear(snapshot);
  }

  /** Runs the pending commands from the newest snapshot, if that is of this visit to a map. */
  replay(visit: number | undefined): void {
    if (!this.latest || this.latest.self.visit !== visit) return this.forget();
    const expected = this.body;
    let body: Body = this.latest.self;
    for (const { command } of this.#pending) body = this.#step(body, command).body;
    this.body = body;

    const error = expected ? addScaled(positionOf(expected), positionOf(body), -1) : ORIGIN;
    const size = distance(error, ORIGIN);
    if (size === 0) return;
    this.#stats.corrections++;
    this.#stats.lastCorrection = size;
    const easing = addScaled(this.#easing, error, 1);
    this.#easing = distance(easing, ORIGIN) > LONGEST_EASING ? ORIGIN : easing;
  }

  /** The body was on another map. */
  forget(): void {
    this.body = undefined;
    this.#stride = this.#easing = ORIGIN;
  }

  ease(elapsed: number): void {
    this.#easing = addScaled(ORIGIN, this.#easing, Math.exp(-elapsed / EASING_SECONDS));
  }

  /** The last step is spread over the frame that follows it. This much is yet to be shown. */
  #unshown(now: number): number {
    return 1 - clamp((now - this.#steppedAt) * FRAMES_PER_SECOND, 0, 1);
  }

  /** The time at which to draw platforms. */
  time(now: number): number | undefined {
    return this.body && this.body.time - this.#unshown(now);
  }

  self(now: number): Self | undefined {
    const { body, latest } = this;
    if (!body || !latest) return undefined;
    const eased = addScaled(positionOf(body), this.#easing, 1);
    return {
      position: addScaled(eased, this.#stride, -this.#unshown(now)),
      serverPosition: positionOf(latest.self),
      facing: body.facing / FACINGS,
      pose: poseOf(body),
      inside: body.inside,
      grounded: Boolean(body.grounded),
      freeToMove: isFree(body),
      paused: Boolean(body.locks & LOCK_PAUSE),
    };
  }
}
