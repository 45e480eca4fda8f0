import { button, div, fill, paragraph, type Child } from "../dom.js";

export interface Entry {
  key: string;
  /** What is there, if it can move to another key. The choice then moves with it. */
  holds?: string;
  line: Child[];
  details(): Child[];
}

/** Lists, and one card that shows whichever of their entries is chosen. */
export class Chooser {
  chosen = "";
  private held: string | undefined;
  private card = div("");
  private rows = new Map<string, [HTMLElement, Entry]>();

  /** Starts a drawing: `list` for each list comes next, and then `finish`. */
  begin(): HTMLElement {
    this.rows = new Map();
    return (this.card = div("leaf card column"));
  }

  list(entries: Entry[], whenEmpty: string, heading?: Child): HTMLElement {
    const rows = entries.map((entry) => {
      const row = button(entry.line, () => this.enter(entry.key), {
        class: "entry",
        "data-key": entry.key,
      });
      row.addEventListener("focus", () => this.choose(entry.key));
      this.rows.set(entry.key, [row, entry]);
      return row;
    });
    return div(
      "leaf list column",
      heading,
      ...rows,
      rows.length === 0 && paragraph(whenEmpty, "empty"),
    );
  }

  finish(): void {
    const [first = ""] = this.rows.keys();
    this.card.hidden = !first;
    const there = this.rows.get(this.chosen)?.[1];
    const entries = [there, ...[...this.rows.values()].map(([, entry]) => entry)];
    const same = entries.find((entry) => this.held && entry?.holds === this.held);
    this.choose((same ?? there)?.key ?? first);
  }

  /** Back from the card to the chosen entry. */
  leaveCard(): void {
    this.rows.get(this.chosen)?.[0].focus();
  }

  private enter(key: string): void {
    this.choose(key);
    this.card.querySelector("button")?.focus({ preventScroll: true });
  }

  private choose(key: string): void {
    this.chosen = key;
    this.held = this.rows.get(key)?.[1].holds;
    for (const [other, [row]] of this.rows) row.setAttribute("aria-current", String(other === key));
    fill(this.card, ...(this.rows.get(key)?.[1].details() ?? []));
  }
}
