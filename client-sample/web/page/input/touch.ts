import { button, div, element } from "../ui/dom.js";
import { symbol, type SymbolName } from "../ui/symbols.js";
import { text } from "../text.js";
import { ACTIONS, type Action, type Press, type Source } from "./actions.js";

/** Pixels from where the thumb landed to full speed. */
const REACH = 44;
const DEAD_ZONE = 0.15;

/** A stick that appears wherever a thumb lands on the world, and buttons for the other thumb. */
export class Touch implements Source {
  readonly root: HTMLElement;
  readonly held = new Set<Action>();
  stick = { x: 0, z: 0 };
  private readonly knob = element("div");
  private readonly base = element("div", { id: "stick" }, this.knob);
  private thumb: PointerEvent | undefined;

  constructor(
    world: HTMLElement,
    private readonly press: Press,
  ) {
    const more = button(
      symbol("more"),
      () => (more.ariaExpanded = String(more.ariaExpanded !== "true")),
      { "aria-label": text("More actions"), "aria-expanded": false },
    );
    const rare = (["ping", "scan", "ice", "dash", "horn"] as const).map((it) => this.button(it));
    const pad = element(
      "div",
      { id: "pad" },
      this.button("jump", "jump"),
      this.button("interact", "chat"),
      this.button("throw", "throw"),
      this.button("attack", "attack"),
      div("more", more, ...rare),
    );
    this.root = element("div", { id: "touch" }, this.base, pad);
    world.addEventListener("pointerdown", this.grab);
    world.addEventListener("pointermove", this.lean);
    world.addEventListener("pointerup", this.letGo);
    world.addEventListener("pointercancel", this.letGo);
  }

  private button(action: Action, picture?: SymbolName): HTMLElement {
    const label = text(ACTIONS[action].label);
    const made = element("button", { "data-action": action }, picture && symbol(picture), label);
    made.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      if (!this.press(action, "touch")) this.held.add(action);
    });
    for (const end of ["pointerup", "pointercancel", "pointerleave"])
      made.addEventListener(end, () => this.held.delete(action));
    // A screen reader clicks without a pointer.
    made.addEventListener("click", (event) => event.detail === 0 && this.press(action, "touch"));
    return made;
  }

  private readonly grab = (event: PointerEvent): void => {
    if (event.pointerType === "mouse" || this.thumb) return;
    this.thumb = event;
    this.base.style.left = `${event.clientX}px`;
    this.base.style.top = `${event.clientY}px`;
  };

  private readonly lean = (event: PointerEvent): void => {
    if (event.pointerId !== this.thumb?.pointerId) return;
    const x = (event.clientX - this.thumb.clientX) / REACH;
    const z = (this.thumb.clientY - event.clientY) / REACH;
    const length = Math.hypot(x, z);
    const scale = length < DEAD_ZONE ? 0 : 1 / Math.max(length, 1);
    this.stick = { x: x * scale, z: z * scale };
    this.knob.style.translate = `${x * scale * REACH}px ${-z * scale * REACH}px`;
  };

  private readonly letGo = (event: PointerEvent): void => {
    if (event.pointerId !== this.thumb?.pointerId) return;
    this.thumb = undefined;
    this.stick = { x: 0, z: 0 };
    this.base.style.left = this.base.style.top = this.knob.style.translate = "";
  };
}
