import { FRAMES_PER_SECOND } from "../units.js";
import type { Command } from "../wire/messages.js";
import type { Snapshot } from "../wire/snapshots.js";

/** On a command: empty ones follow, unsent. */
export const BUTTON_REST = 128;
const FRAMES_TO_REST = FRAMES_PER_SECOND;

/** A player who has stood still for a while sends no commands, and the server runs empty ones. */
export class Rest {
  #stillFrames = 0;
  #seen: Snapshot["self"] | undefined;
  /** Only a server that sends lean snapshots knows of resting. */
  #offered = false;

  get hasBegun(): boolean {
    return this.#stillFrames === FRAMES_TO_REST;
  }

  /** Whatever else moves the player ends a rest too, and so does the time of platforms. */
  hear({ self, withheld }: Snapshot): void {
    const names = Object.keys(self) as (keyof typeof self)[];
    if (names.some((name) => name !== "command" && self[name] !== this.#seen?.[name]))
      this.#stillFrames = 0;
    this.#seen = self;
    this.#offered = withheld !== undefined;
  }

  /** What to send for this frame's command, if anything. */
  filter(command: Command, allowed: boolean): Command | undefined {
    if (!allowed || !this.#offered || command.some(Boolean)) this.#stillFrames = 0;
    else if (this.hasBegun) return undefined;
    else if (++this.#stillFrames === FRAMES_TO_REST) return [0, 0, BUTTON_REST];
    return command;
  }
}
