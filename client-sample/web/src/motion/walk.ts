import { FRAMES_PER_SECOND, UNIT } from "../units.js";
import { stick } from "./controls.js";
import { isFree, Mode, type Body } from "./motion.js";

const CLOSE_ENOUGH = UNIT / 50;
const USUAL_SPEED = 390;
/** In frames of walking. Within it the stick eases off, so the last step falls short. */
const BRAKING = 1.25;
/** Without getting any nearer, after which the way counts as blocked. */
const PATIENCE_FRAMES = FRAMES_PER_SECOND;

/** Steers in a straight line to a point, once the player is free to move. */
export class Walk {
  readonly #x: number;
  readonly #z: number;
  #nearest = Infinity;
  #stuck = 0;
  #started = false;

  constructor(
    target: { x: number; z: number },
    readonly finish: (arrived: boolean) => void,
  ) {
    this.#x = target.x * UNIT;
    this.#z = target.z * UNIT;
  }

  #distance(body: Body): number {
    return Math.hypot(this.#x - body.x, this.#z - body.z);
  }

  /** The stick for the next frame, or else whether the walk has ended at its point. */
  steer(predicted: Body, confirmed: Body, walkSpeed: number): [x: number, z: number] | boolean {
    this.#started ||= isFree(predicted) && isFree(confirmed);
    if (!this.#started) return [0, 0];
    if (confirmed.mode !== Mode.steered) return false;
    const left = this.#distance(predicted);
    if (left < CLOSE_ENOUGH) return this.#distance(confirmed) < CLOSE_ENOUGH || [0, 0];
    if (!isFree(predicted)) return [0, 0];
    this.#stuck = left < this.#nearest ? 0 : this.#stuck + 1;
    this.#nearest = Math.min(left, this.#nearest);
    if (this.#stuck > PATIENCE_FRAMES) return false;
    const braking = BRAKING * (walkSpeed || USUAL_SPEED);
    return stick((this.#x - predicted.x) / braking, (this.#z - predicted.z) / braking);
  }
}
