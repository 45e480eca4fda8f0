import type { Client } from "../../src/index.js";
import type { Action } from "../input/actions.js";
import { text } from "../text.js";
import { button, element, isolated } from "./dom.js";
import { symbol } from "./symbols.js";

const KEPT_LINES = 100;
const SHOWN_MS = 15_000;
const MAX_BYTES = 256;

export class Chat {
  readonly root: HTMLElement;
  private readonly lines = element("ul", { "aria-live": "polite" });
  private readonly input = element("input", {
    type: "text",
    name: "chat",
    dir: "auto",
    "aria-label": text("Say to the party"),
    autocomplete: "off",
    enterkeyhint: "send",
  });
  private readonly form = element(
    "form",
    { hidden: true },
    this.input,
    element("button", { class: "main" }, text("Say")),
    button(symbol("close"), () => this.show(false), {
      class: "round",
      "aria-label": text("Close"),
    }),
  );

  constructor(client: Client) {
    this.root = element(
      "section",
      { id: "chat", "aria-label": text("Chat") },
      this.lines,
      this.form,
    );
    this.input.addEventListener("input", () => {
      const fits = new TextEncoder().encode(this.input.value).length <= MAX_BYTES;
      this.input.setCustomValidity(fits ? "" : text("That is too long for one line."));
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.input.value.trim() && !client.chat(this.input.value)) return;
      this.input.value = "";
      this.show(false);
    });
    client.on("chat", ({ player, text }) =>
      this.add(player, text, player === client.session?.player),
    );
  }

  get isOpen(): boolean {
    return !this.form.hidden;
  }

  open(): void {
    this.show(true);
    this.input.focus();
  }

  act(action: Action): void {
    if (action === "back" || action === "chat") this.show(false);
  }

  private show(open: boolean): void {
    this.input.blur();
    this.form.hidden = !open;
    if (open) visualViewport?.addEventListener("resize", this.clearKeyboard);
    else visualViewport?.removeEventListener("resize", this.clearKeyboard);
    this.clearKeyboard();
    this.root.classList.toggle("open", open);
    this.lines.scrollTop = this.lines.scrollHeight;
  }

  /** A phone's keyboard lies over the page's foot without making the page shorter. */
  private readonly clearKeyboard = (): void => {
    const seen = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
    this.root.style.setProperty("--keyboard", `${Math.max(innerHeight - seen, 0)}px`);
  };

  private add(player: string, text: string, own: boolean): void {
    const line = element(
      "li",
      { class: own && "own" },
      element("b", {}, isolated(player), ": "),
      isolated(text),
    );
    this.lines.append(line);
    if (this.lines.children.length > KEPT_LINES) this.lines.firstChild?.remove();
    this.lines.scrollTop = this.lines.scrollHeight;
    setTimeout(() => line.classList.add("old"), SHOWN_MS);
  }
}
