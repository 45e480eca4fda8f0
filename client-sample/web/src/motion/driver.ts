import type { LocalEvent } from "../types.js";
import { FRAMES_PER_SECOND } from "../units.js";
import type { Command } from "../wire/messages.js";
import { Controls } from "./controls.js";
import type { Prediction } from "./prediction.js";
import { Walk } from "./walk.js";

const FRAME_SECONDS = 1 / FRAMES_PER_SECOND;
/** As many as the server keeps credit for. */
const CATCH_UP_FRAMES = 15;
const FRAMES_PER_INPUT = 2;
/** Such an input only acknowledges a snapshot. */
const FRAMES_PER_RESTING_INPUT = FRAMES_PER_SECOND / 2;

/** Makes one command a frame, from the controls or a walk. */
export class Driver {
  readonly controls = new Controls();
  #walk: Walk | undefined;
  #nextFrame = 0;
  #unsent = 0;

  constructor(readonly emit: (event: LocalEvent) => void) {}

  start(now: number): void {
    // Half a frame's lead keeps a 60 Hz caller's jitter from giving it none and then two.
    this.#nextFrame = now - FRAME_SECONDS / 2;
  }

  walkTo(target: { x: number; z: number }): Promise<boolean> {
    this.endWalk(false);
    return new Promise((finish) => (this.#walk = new Walk(target, finish)));
  }

  endWalk(arrived: boolean): void {
    this.#walk?.finish(arrived);
    this.#walk = undefined;
  }

  #command({ body, latest }: Prediction, walkSpeed: number): Command {
    const command = this.controls.next();
    if (!this.#walk || !body || !latest) return command;
    const steered = this.#walk.steer(body, latest.self, walkSpeed);
    if (typeof steered !== "boolean") return [...steered, command[2]];
    this.endWalk(steered);
    return command;
  }

  /** Makes the commands that are due, and says whether it is time to send them. */
  advance(now: number, prediction: Prediction, walkSpeed: number): boolean {
    this.#nextFrame = Math.max(this.#nextFrame, now - CATCH_UP_FRAMES * FRAME_SECONDS);
    while (this.#nextFrame <= now) {
      const due = this.#nextFrame;
      this.#nextFrame += FRAME_SECONDS;
      this.#unsent++;
      if (!prediction.hasRoom) continue;
      const rested = prediction.rest.hasBegun;
      const command = prediction.rest.filter(this.#command(prediction, walkSpeed), !this.#walk);
      if (!command) continue;
      if (rested) this.#unsent = FRAMES_PER_INPUT; // so that it goes at once
      const step = prediction.add(command, due);
      if (step?.jumped) this.emit({ type: "own_jump" });
      if (step?.landed) this.emit({ type: "own_landing" });
      if (step?.spring !== undefined) this.emit({ type: "own_spring", entity: step.spring });
    }
    const ripe =
      this.#unsent >= (prediction.isResting ? FRAMES_PER_RESTING_INPUT : FRAMES_PER_INPUT);
    if (ripe) this.#unsent %= FRAMES_PER_INPUT;
    return ripe;
  }
}
