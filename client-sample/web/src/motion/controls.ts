import type { Command } from "../wire/messages.js";

const FULL_STICK = 100;

/** A direction of any length as a command's stick, of which length 1 is the most. */
export function stick(x: number, z: number): [x: number, z: number] {
  const scale = FULL_STICK / Math.max(Math.hypot(x, z), 1);
  return [Math.round(x * scale) | 0, Math.round(z * scale) | 0];
}

/** Turns what the player holds into a command for each frame, and loses no press however brief. */
export class Controls {
  #stick = stick(0, 0);
  #held = 0;
  #presses = 0;
  #down = 0;

  set(x: number, z: number, buttons: number): void {
    this.#stick = stick(x, z);
    this.press(buttons & ~this.#held);
    this.#held = buttons;
  }

  press(buttons: number): void {
    this.#presses |= buttons;
  }

  next(): Command {
    // A new press of a button that is still down must first show a frame of release.
    const releasing = this.#presses & this.#down;
    this.#down = (this.#held | this.#presses) & ~releasing & 0xff;
    this.#presses = releasing;
    return [...this.#stick, this.#down];
  }
}
