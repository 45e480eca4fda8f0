import type { Client, EventOf } from "../../src/index.js";
import { text } from "../text.js";
import { button, div, element, fill, setText } from "../ui/dom.js";
import type { View } from "../view/view.js";
import { Flags } from "./flags.js";
import { landing } from "./landing.js";
import { Outlines } from "./outlines.js";
import { forgetSecret, keptSecret } from "./secret.js";

function toggle(label: string, change: (on: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => change(box.checked));
  return element("label", { class: "row" }, box, label);
}

/** What the author's link adds to the page. Nothing shows until the server has accepted it. */
export class AuthorTools {
  readonly root = element("div", { id: "author", hidden: true });
  private readonly drawer = element("section", { class: "paper column", hidden: true });
  private readonly opener = button(text("Author"), () => this.flip(), { "aria-expanded": false });
  private readonly target = element("div", { id: "teleporter", hidden: true });
  private readonly position = element("small", { id: "position" });
  private readonly maps = div("row");
  private readonly outlines: Outlines;
  private readonly flags: Flags;

  constructor(
    private readonly client: Client,
    view: View,
    signal: AbortSignal,
  ) {
    this.outlines = new Outlines(client, view);
    this.flags = new Flags(client);
    fill(
      this.drawer,
      this.position,
      toggle(text("Colliders"), (on) => (this.outlines.shown.colliders = on)),
      toggle(text("Triggers"), (on) => (this.outlines.shown.triggers = on)),
      toggle(text("Click to teleport"), (on) => (this.target.hidden = !on)),
      this.maps,
      this.flags.root,
    );
    const dock = div("dock", this.opener, this.drawer);
    fill(this.root, this.outlines.root, this.target, dock);
    // After a click, Space must jump rather than press the same control again.
    dock.addEventListener(
      "click",
      ({ detail }) => detail > 0 && setTimeout(() => this.releaseFocus()),
    );
    this.target.addEventListener("click", ({ clientX, clientY }) => {
      const spot = view.groundAt(clientX, clientY);
      const position = spot && client.tiles ? landing(client.colliders(), spot) : spot;
      if (position) client.send({ type: "go_to", position });
    });
    addEventListener("keydown", ({ code }) => code === "F2" && this.flip(), { signal });
    this.listen();
  }

  frame(): void {
    if (this.root.hidden) return;
    this.outlines.frame();
    const { self, map } = this.client;
    if (this.drawer.hidden || !self) return;
    const { x, y, z } = self.position;
    setText(this.position, `${map?.id} [${[x, y, z].map((part) => part.toFixed(1)).join(", ")}]`);
  }

  private listen(): void {
    const { client } = this;
    client.on("ready", () => {
      const secret = keptSecret();
      if (secret) client.send({ type: "author", secret });
    });
    client.on("declined", ({ request }) => {
      if (request !== "author") return;
      forgetSecret();
      this.root.hidden = true;
    });
    client.on("author", (world) => this.describe(world));
    client.on("save", () => this.drawer.hidden || this.flags.update());
  }

  private describe({ maps, flags }: EventOf<"author">): void {
    const go = (map: string) => button(map, () => this.client.send({ type: "go_to", map }));
    fill(this.maps, ...maps.map(({ id }) => go(id)));
    this.flags.named = flags;
    this.flags.update();
    this.root.hidden = false;
  }

  private flip(): void {
    this.drawer.hidden = !this.drawer.hidden;
    this.opener.ariaExpanded = String(!this.drawer.hidden);
    this.flags.update();
    this.frame(); // or the position would come a frame late, and push the boxes down
  }

  private releaseFocus(): void {
    this.root.querySelector<HTMLElement>(":focus:not([type=text])")?.blur();
  }
}
