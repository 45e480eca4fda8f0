import { marked } from "../text.js";

/** What a player can do, and the usual keys (by place, not letter) and standard gamepad buttons. */
export const ACTIONS = {
  up: { label: marked("Up"), keys: ["KeyW", "ArrowUp"], buttons: [12] },
  left: { label: marked("Left"), keys: ["KeyA", "ArrowLeft"], buttons: [14] },
  down: { label: marked("Down"), keys: ["KeyS", "ArrowDown"], buttons: [13] },
  right: { label: marked("Right"), keys: ["KeyD", "ArrowRight"], buttons: [15] },
  jump: { label: marked("Jump"), keys: ["Space"], buttons: [0] },
  interact: { label: marked("Talk"), keys: ["KeyE", "Enter"], buttons: [2] },
  throw: { label: marked("Throw"), keys: ["KeyF"], buttons: [3] },
  attack: { label: marked("Attack"), keys: ["KeyQ"], buttons: [7] },
  scan: { label: marked("Scan"), keys: ["KeyC"], buttons: [10] },
  horn: { label: marked("Horn"), keys: ["Digit1"], buttons: [4] },
  dash: { label: marked("Dash"), keys: ["Digit2"], buttons: [5] },
  ice: { label: marked("Ice"), keys: ["Digit3"], buttons: [11] },
  back: { label: marked("Cancel"), keys: ["Escape"], buttons: [1] },
  inventory: { label: marked("Items"), keys: ["KeyI"], buttons: [9] },
  quests: { label: marked("Quests"), keys: ["KeyJ"], buttons: [] },
  chat: { label: marked("Chat"), keys: ["KeyT"], buttons: [] },
  ping: { label: marked("Call"), keys: ["KeyG"], buttons: [6] },
  mute: { label: marked("Mute"), keys: ["KeyM"], buttons: [] },
  menu: { label: marked("Menu"), keys: ["KeyH", "F1"], buttons: [8] },
} satisfies Record<string, { label: string; keys: string[]; buttons: number[] }>;

export type Action = keyof typeof ACTIONS;
export type Direction = "up" | "left" | "down" | "right";
export type Device = "keyboard" | "gamepad" | "touch";

export const ACTION_NAMES = Object.keys(ACTIONS) as Action[];

export function isDirection(action: Action): action is Direction {
  return action === "up" || action === "left" || action === "down" || action === "right";
}

export function accepts(action: Action): boolean {
  return action === "jump" || action === "interact";
}

/** One device's share of the controls. The stick's z is up the screen, and 1 is all the way. */
export interface Source {
  readonly held: ReadonlySet<Action>;
  readonly stick?: { x: number; z: number };
}

/** Told of each press. True if a menu took it, so that it does not also act in the world. */
export type Press = (action: Action, device: Device) => boolean;
