import type { Client, EventOf } from "../../src/index.js";
import { text } from "../text.js";
import { div, element, field, paragraph, refresh } from "../ui/dom.js";

const MOST_LISTED = 100;

/** A name, or the number of a flag that has none. */
type Flag = string | number;

/** The party's flags, to see and to set. */
export class Flags {
  named: EventOf<"author">["flags"] = [];
  private readonly search = element("input", { type: "text", name: "flag", autocomplete: "off" });
  private readonly list = div("column");
  readonly root = div("column", field(text("Flags"), this.search), this.list);

  constructor(private readonly client: Client) {
    this.search.addEventListener("input", () => this.update());
  }

  /** Rows are made again only when the list changes, so that a box keeps the focus. */
  update(): void {
    const found = this.matching();
    const flags = found.slice(0, MOST_LISTED);
    const more = found.length - flags.length;
    refresh(this.list, [flags, more], () => [
      ...flags.map((flag) => this.row(flag)),
      more > 0 &&
        paragraph(text("Type a name to find the other {count}", { count: more }), "faint"),
    ]);
    this.list.querySelectorAll("input").forEach((box, i) => {
      box.checked = this.client.save.flag(flags[i] ?? "");
    });
  }

  private matching(): Flag[] {
    const { save } = this.client;
    const typed = this.search.value.trim().toLowerCase();
    const names = new Map(this.named.map(({ slot, name }) => [slot, name]));
    const all = new Set<Flag>([
      ...(/^\d{1,9}$/.test(typed) ? [Number(typed)] : []),
      ...this.named.map(({ name }) => name),
      ...save.all("flag").map(({ slot }) => names.get(slot) ?? slot),
      ...save.all("named").flatMap(({ kind, name }) => (kind === "flag" ? name : [])),
    ]);
    return [...all].filter((flag) => String(flag).toLowerCase().includes(typed));
  }

  /** The box shows what the server says, so a refused change leaves it as it was. */
  private row(flag: Flag): HTMLElement {
    const box = element("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const which = typeof flag === "number" ? { slot: flag } : { name: flag };
      this.client.send({ type: "set_flag", ...which, on: box.checked });
      this.update();
    });
    return element("label", { class: "row" }, box, String(flag));
  }
}
