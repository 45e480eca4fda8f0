import type { Action, Direction, Press, Source } from "./actions.js";
import type { Bindings } from "./bindings.js";

const DEAD_ZONE = 0.2;
/** How far the stick leans to step through a menu. */
const STEP = 0.6;

function leaning(x: number, z: number): Direction | undefined {
  if (Math.hypot(x, z) < STEP) return undefined;
  if (Math.abs(x) > Math.abs(z)) return x > 0 ? "right" : "left";
  return z > 0 ? "up" : "down";
}

/** Every gamepad at once. Browsers raise no events for buttons, so it is polled. */
export class Gamepads implements Source {
  readonly held = new Set<Action>();
  stick = { x: 0, z: 0 };
  private down = new Set<number>();
  private leaning: Direction | undefined;

  constructor(
    private readonly bindings: Bindings,
    private readonly press: Press,
  ) {}

  poll(): void {
    // Some browsers offer gamepads only to pages that came over HTTPS.
    const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    const down = new Set<number>();
    this.stick = { x: 0, z: 0 };
    for (const pad of pads) {
      if (!pad) continue;
      const [x = 0, y = 0] = pad.axes;
      if (Math.hypot(x, y) > DEAD_ZONE) this.stick = { x, z: -y };
      for (const [index, button] of pad.buttons.entries()) if (button.pressed) down.add(index);
    }
    for (const index of down) if (!this.down.has(index)) this.onPress(index);
    for (const index of this.down) {
      const action = this.bindings.actionOf(index);
      if (action && !down.has(index)) this.held.delete(action);
    }
    this.down = down;

    const direction = leaning(this.stick.x, this.stick.z);
    if (direction && direction !== this.leaning) this.press(direction, "gamepad");
    this.leaning = direction;
  }

  private onPress(index: number): void {
    const action = this.bindings.actionOf(index);
    if (this.bindings.capture) this.bindings.capture(index);
    else if (action && !this.press(action, "gamepad")) this.held.add(action);
  }
}
