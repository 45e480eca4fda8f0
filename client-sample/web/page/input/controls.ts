import { Button, type Client } from "../../src/index.js";
import type { View } from "../view/view.js";
import type { Action, Device, Press, Source } from "./actions.js";
import type { Bindings } from "./bindings.js";
import { Gamepads } from "./gamepad.js";
import { Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Touch } from "./touch.js";

/** Its own timer, so that a slow picture does not make slow controls. */
const POLL_MS = 8;

export interface Menus {
  /** True if the action was for a menu. */
  act(action: Action): boolean;
  /** Whether one is in the way of walking. */
  readonly busy: boolean;
}

/** Joins every device into one player's stick, buttons and requests. */
export class Controls {
  readonly touch: Touch;
  /** The one used last, which decides the hints and whether the touch controls show. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  private readonly gamepads: Gamepads;
  private readonly mouse: Mouse;
  private readonly steady: Source[];

  constructor(
    world: HTMLElement,
    private readonly client: Client,
    view: View,
    bindings: Bindings,
    private readonly menus: Menus,
    signal: AbortSignal,
  ) {
    this.touch = new Touch(world, this.press);
    this.gamepads = new Gamepads(bindings, this.press);
    this.mouse = new Mouse(world, client, view, this.press);
    this.steady = [new Keyboard(bindings, this.press, signal), this.touch, this.gamepads];
    const notice = ({ pointerType }: PointerEvent) =>
      (this.device = pointerType === "mouse" ? "keyboard" : "touch");
    world.addEventListener("pointerdown", notice);
    const timer = setInterval(() => this.poll(), POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  private readonly press: Press = (action, device) => {
    this.device = device;
    if (this.menus.act(action)) return true;
    const { client } = this;
    if (action === "jump" || action === "interact" || action === "throw") {
      client.press(Button[action]);
      // If a frame came before the button was seen held, that would be a second press.
      queueMicrotask(() => this.poll());
    } else if (action === "attack" || action === "scan") client.send({ type: action });
    else if (action === "horn" || action === "dash" || action === "ice")
      client.send({ type: "strike", kind: action });
    else if (action === "ping" && client.self) client.ping(client.self.position);
    return false;
  };

  private poll(): void {
    this.gamepads.poll();
    if (this.menus.busy || document.hidden) {
      this.mouse.stop();
      return this.client.setInput(0, 0, 0);
    }
    const held = (action: Action) => Number(this.steady.some((source) => source.held.has(action)));
    let [x, z] = [held("right") - held("left"), held("up") - held("down")];
    for (const { stick } of this.steady) [x, z] = [x + (stick?.x ?? 0), z + (stick?.z ?? 0)];
    if (x || z) this.mouse.stop();
    this.mouse.poll();
    const buttons =
      held("jump") * Button.jump +
      held("interact") * Button.interact +
      held("throw") * Button.throw;
    this.client.setInput(x + this.mouse.stick.x, z + this.mouse.stick.z, buttons);
  }
}
