import type { Entity, Self } from "../types.js";
import { clamp, FRAMES_PER_SECOND } from "../units.js";
import type { EventOf } from "../wire/events.js";
import { encodeInput } from "../wire/messages.js";
import type { Snapshot } from "../wire/snapshots.js";
import { isFree, positionOf } from "./motion.js";
import { DELAY_FRAMES } from "./track.js";

/** In which about two thirds of any drift from the snapshots is made up. */
const EASING_SECONDS = 0.2;
const NORMAL_SPEED = 100;

/** The place in a recording. It stands in for the clock and the prediction of a live game. */
export class Playhead {
  /** The frame to show. It trails the snapshots, so it goes at any speed and stops with them. */
  frame = 0;
  playback: EventOf<"playback"> | undefined;
  #newest = 0;
  #latest: Snapshot | undefined;

  /** Starts afresh at a frame. */
  cut(frame: number): void {
    this.frame = this.#newest = frame;
  }

  /** Takes in a snapshot, and returns it under the recording's own frame. */
  hear(snapshot: Snapshot): Snapshot {
    this.#latest = snapshot;
    this.#newest = snapshot.frame - (this.playback?.shift ?? 0);
    return { ...snapshot, frame: this.#newest };
  }

  advance(elapsed: number): void {
    const pace = (this.playback?.speed ?? 0) / NORMAL_SPEED;
    const steady = this.frame + elapsed * pace * FRAMES_PER_SECOND;
    const drift = this.#newest - pace * DELAY_FRAMES - steady;
    const eased = steady + drift * (1 - Math.exp(-elapsed / EASING_SECONDS));
    this.frame = clamp(eased, this.frame, this.#newest);
  }

  /** An input with no commands, which acknowledges the newest snapshot. */
  get input(): Uint8Array {
    return encodeInput(this.#latest?.frame ?? 0, 1, []);
  }

  /** The followed player, who is drawn from snapshots like anyone else. */
  self(seen: Entity | undefined): Self | undefined {
    const body = this.#latest?.self;
    if (!seen || !body) return undefined;
    const { position, facing, pose, inside } = seen;
    return {
      position,
      facing,
      pose,
      inside,
      serverPosition: positionOf(body),
      grounded: Boolean(body.grounded),
      freeToMove: isFree(body),
      paused: false,
    };
  }
}
