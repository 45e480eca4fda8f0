import {
  distance,
  insidesMeet,
  Mark,
  type Client,
  type Entity,
  type Vec,
} from "../../src/index.js";
import type { View } from "../view/view.js";
import type { Action, Press, Source } from "./actions.js";

/** In units: near enough to a spot, and to someone to talk to. */
const ARRIVED = 0.3;
const IN_REACH = 1.6;
/** How near to a figure's middle a click must land, in pixels. */
const AIM = 40;
/** A walk that gets no nearer for this long has met a wall. */
const STUCK_MS = 700;

function answers({ kind, marks }: Entity): boolean {
  return (
    !(marks & Mark.hidden) &&
    (["npc", "object", "switch"].includes(kind) || Boolean(marks & Mark.talks))
  );
}

/** A click walks there, or over to talk. Holding follows the pointer, and a right click calls. */
export class Mouse implements Source {
  readonly held = new Set<Action>();
  stick = { x: 0, z: 0 };
  private pointer: PointerEvent | undefined;
  private walk: { to: Vec; talk: boolean; nearest: number; gainedAt: number } | undefined;

  constructor(
    world: HTMLElement,
    private readonly client: Client,
    private readonly view: View,
    private readonly press: Press,
  ) {
    world.addEventListener("contextmenu", (event) => event.preventDefault());
    world.addEventListener(
      "pointerdown",
      (event) => event.pointerType === "mouse" && this.click(event),
    );
    world.addEventListener("pointermove", (event) => (this.pointer &&= event));
    for (const end of ["pointerup", "pointerleave"])
      world.addEventListener(end, () => (this.pointer = undefined));
  }

  stop(): void {
    this.walk = this.pointer = undefined;
  }

  poll(): void {
    const ground = this.pointer && this.view.groundAt(this.pointer.clientX, this.pointer.clientY);
    if (ground) this.setOff(ground, false);
    this.stick = { x: 0, z: 0 };
    const [walk, from] = [this.walk, this.client.self?.position];
    if (!walk || !from) return;
    const [x, z] = [walk.to.x - from.x, walk.to.z - from.z];
    const left = Math.hypot(x, z);
    const now = performance.now();
    if (left < walk.nearest - 0.05) [walk.nearest, walk.gainedAt] = [left, now];
    if (left > (walk.talk ? IN_REACH : ARRIVED) && now - walk.gainedAt < STUCK_MS) {
      this.stick = { x: x / Math.max(left, 1), z: z / Math.max(left, 1) };
      return;
    }
    this.walk = undefined;
    if (walk.talk && distance(from, walk.to) < 2 * IN_REACH) this.press("interact", "keyboard");
  }

  private setOff(to: Vec, talk: boolean): void {
    this.walk = { to, talk, nearest: Infinity, gainedAt: performance.now() };
  }

  private click(event: PointerEvent): void {
    const ground = this.view.groundAt(event.clientX, event.clientY);
    if (event.button === 2 && ground) this.client.ping(ground);
    if (event.button !== 0) return;
    const figure = this.client.entities().find((entity) => this.isAimedAt(entity, event));
    if (figure) return this.setOff(figure.position, true);
    this.pointer = event;
    this.poll();
  }

  private isAimedAt(entity: Entity, { clientX, clientY }: PointerEvent): boolean {
    if (!answers(entity) || !insidesMeet(entity.inside, this.client.self?.inside ?? 0))
      return false;
    const middle = this.view.screenPosition({ ...entity.position, y: entity.position.y + 0.8 });
    return middle !== undefined && Math.hypot(middle.x - clientX, middle.y - clientY) < AIM;
  }
}
