import { isDirection, type Action } from "../input/actions.js";
import { text } from "../text.js";
import type { Context } from "./context.js";
import { button, div, element, fill, type Child } from "./dom.js";
import { keepingPlace, steerFocus } from "./focus.js";
import { symbol } from "./symbols.js";

const PARTY_NEWS = ["access", "player_joined", "player_left"] as const;

/** One of the things that the panel can show. */
export interface Page {
  title: string;
  /** The action that opens it, and closes it again. Without one, the server opened it. */
  toggle?: Action;
  /** Called again when the items or quests change, and by `redraw`. */
  build(redraw: () => void): Child[];
  /** Other events after which to build it again. */
  shows?: (typeof PARTY_NEWS)[number][];
  frame?(): void;
}

/** A page of several tabs. */
export function tabbed(tabs: Record<string, Page["build"]>): Page["build"] {
  let open = Object.keys(tabs)[0] ?? "";
  return (redraw) => {
    const buttons = Object.keys(tabs).map((name) => {
      const turn = () => {
        open = name;
        redraw();
      };
      return button(name, turn, { "aria-pressed": name === open, "data-key": name });
    });
    return [buttons.length > 1 && div("tabs", ...buttons), ...(tabs[open]?.(redraw) ?? [])];
  };
}

/** The one modal sheet of paper, on which the inventory, chests, desks and menus appear. */
export class Panel {
  readonly root = element("dialog", { class: "paper", "aria-labelledby": "panel-title" });
  private readonly title = element("h2", { id: "panel-title", dir: "auto" });
  private readonly contents = div("contents");
  private readonly warning = element("p", { class: "warning", role: "alert", dir: "auto" });
  private page: Page | undefined;
  private outdated = false;

  constructor(private readonly context: Context) {
    const { client } = context;
    const close = button(symbol("close"), () => this.close(), {
      class: "round",
      "aria-label": text("Close"),
    });
    fill(this.root, element("header", {}, this.title, close), this.contents, this.warning);
    this.root.addEventListener("cancel", () => this.close());
    this.root.addEventListener("click", () => fill(this.warning), { capture: true });
    client.on("save", ({ whole, records }) => {
      if (whole || records.some((record) => record.type === "container")) this.renew();
    });
    client.on("quest", this.renew);
    for (const type of PARTY_NEWS)
      client.on(type, () => this.page?.shows?.includes(type) && this.renew());
    for (const type of ["declined", "craft_interrupted"] as const)
      client.on(type, (event) => fill(this.warning, event.text));
    for (const type of ["closed", "joined"] as const)
      client.on(type, () => !this.page?.toggle && this.hide());
    client.on("dialogue", () => this.close());
    client.on("reconnecting", () => this.hide());
  }

  get isOpen(): boolean {
    return this.page !== undefined;
  }

  open(page: Page): void {
    this.pauseFor(page);
    this.page = page;
    this.title.textContent = page.title;
    fill(this.warning);
    fill(this.contents, ...page.build(this.redraw));
    if (!this.root.open) this.root.showModal();
    (
      this.contents.querySelector<HTMLElement>("button.entry") ??
      this.contents.querySelector("button")
    )?.focus();
  }

  act(action: Action): void {
    if (action === "back" || action === this.page?.toggle) return this.close();
    if (isDirection(action)) this.context.sound.play("move");
    steerFocus(this.root, action);
  }

  frame(): void {
    if (this.outdated) this.renew();
    this.page?.frame?.();
  }

  /** News waits while a control is held down, since replacing it would swallow the click. */
  private readonly renew = (): void => {
    this.outdated = this.contents.querySelector(":is(button, label, input):active") !== null;
    if (!this.outdated) this.redraw();
  };

  private readonly redraw = (): void => {
    const { page } = this;
    if (page) keepingPlace(this.contents, () => fill(this.contents, ...page.build(this.redraw)));
  };

  /** The player's own menus pause them. At a chest or a desk, work goes on. */
  private pauseFor(next: Page | undefined): void {
    if (Boolean(next?.toggle) !== Boolean(this.page?.toggle))
      this.context.client.pause(Boolean(next?.toggle));
  }

  private close(): void {
    if (this.page && !this.page.toggle) this.context.client.send({ type: "close" });
    this.hide();
  }

  private hide(): void {
    this.pauseFor(undefined);
    this.page = this.context.profile.bindings.capture = undefined;
    this.root.close();
    fill(this.contents);
  }
}
