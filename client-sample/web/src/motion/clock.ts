import { clamp, FRAMES_PER_SECOND } from "../units.js";

/** This far out is a pause or a stall, and not jitter. */
const LOST_STEP_FRAMES = 15;
const OFFSET_WEIGHT = 1 / 16;
const FASTEST_SLEW = 0.05;

/** The server's frame count as a steady clock, from snapshots that come unevenly. */
export class Clock {
  /** The frame that a snapshot arriving now would have. */
  frame = 0;
  /** The server's frame less the local time in frames, averaged. */
  #measured: number | undefined;
  /** Follows `#measured` slowly enough that time never runs backwards. */
  #offset = 0;

  hear(frame: number, now: number): void {
    const sample = frame - now * FRAMES_PER_SECOND;
    if (this.#measured === undefined) this.#measured = this.#offset = sample;
    const error = sample - this.#measured;
    this.#measured += Math.abs(error) > LOST_STEP_FRAMES ? error : error * OFFSET_WEIGHT;
    this.advance(now, 0);
  }

  advance(now: number, elapsed: number): void {
    if (this.#measured === undefined) return;
    const error = this.#measured - this.#offset;
    const most = elapsed * FRAMES_PER_SECOND * FASTEST_SLEW;
    this.#offset += Math.abs(error) > LOST_STEP_FRAMES ? error : clamp(error, -most, most);
    this.frame = now * FRAMES_PER_SECOND + this.#offset;
  }

  /** Stands still until the next snapshot. */
  stop(): void {
    this.#measured = undefined;
  }
}
