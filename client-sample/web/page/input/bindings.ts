import { text } from "../text.js";
import { ACTION_NAMES, ACTIONS, type Action } from "./actions.js";

/** A key's code, or a gamepad button's number. */
export type Control = string | number;
export type Rebound = Partial<Record<Action, Control[]>>;

const BUTTON_NAMES = "A B X Y LB RB LT RT Back Start L3 R3 ↑ ↓ ← →".split(" ");
const KEY_NAMES: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

function nameOf(control: Control): string {
  if (typeof control === "number")
    return BUTTON_NAMES[control] ?? text("Button {number}", { number: control });
  return KEY_NAMES[control] ?? control.replace(/^(Key|Digit)/, "");
}

/** Which control does what: the usual ones, but for those that the player has changed. */
export class Bindings {
  /** While set, the next control pressed goes here instead of acting. */
  capture: ((control: Control) => void) | undefined;
  /** Rises with each change. */
  version = 0;

  constructor(
    private rebound: Rebound,
    private readonly keep: (rebound: Rebound) => void,
  ) {}

  private controls(action: Action): Control[] {
    return this.rebound[action] ?? [...ACTIONS[action].keys, ...ACTIONS[action].buttons];
  }

  actionOf(control: Control): Action | undefined {
    return ACTION_NAMES.find((action) => this.controls(action).includes(control));
  }

  names(action: Action, device: "keyboard" | "gamepad"): string[] {
    return this.controls(action)
      .filter((control) => (typeof control === "number") === (device === "gamepad"))
      .map(nameOf);
  }

  /** An action that had the control gets this one's old ones, so none is left out of reach. */
  bind(action: Action, control: Control): void {
    const alike = (other: Control) => typeof other === typeof control;
    const before = this.controls(action);
    const loser = this.actionOf(control);
    if (loser && loser !== action) {
      const left = this.controls(loser).filter((other) => other !== control);
      this.rebound[loser] = left.some(alike) ? left : [...left, ...before.filter(alike)];
    }
    this.rebound[action] = [control, ...before.filter((other) => !alike(other))];
    this.version++;
    this.keep(this.rebound);
  }

  reset(): void {
    this.rebound = {};
    this.version++;
    this.keep(this.rebound);
  }
}
