import type { EventOf, Span } from "../../src/index.js";
import { accepts, type Action } from "../input/actions.js";
import { text } from "../text.js";
import type { Context } from "./context.js";
import { button, element, fill } from "./dom.js";
import { steerFocus } from "./focus.js";
import { symbol } from "./symbols.js";
import { Typewriter } from "./typewriter.js";

/** How long a last box that asks for no answer stays to be read. */
const LINGER_MS = 1800;
const BOX_STYLES = ["", "rose", "wood", "dark", "honey", "sky", "moss", "dark wine"];

/** The text box, with its speaker and choices, and the description of an item that is held up. */
export class Dialogue {
  readonly root: HTMLElement;
  private readonly writer: Typewriter;
  private readonly speaker = element("p", { id: "speaker", dir: "auto", "aria-hidden": true });
  private readonly choices = element("div", {
    id: "choices",
    class: "column",
    role: "group",
    "aria-label": text("Answers"),
  });
  private readonly onward = element(
    "button",
    { id: "onward", class: "round", "aria-label": text("Go on") },
    symbol("onward"),
  );
  private readonly box = element("div", { id: "box", class: "paper" });
  private readonly card = element(
    "section",
    { id: "dialogue", hidden: true },
    this.choices,
    this.box,
  );
  private readonly description = element("p", {
    id: "description",
    class: "paper",
    dir: "auto",
    role: "status",
  });
  /** The whole box at once, for screen readers. */
  private readonly spoken = element("p", { id: "spoken", class: "unseen", "aria-live": "polite" });
  private shown: EventOf<"dialogue"> | undefined;
  private typedAt = 0;

  constructor(private readonly context: Context) {
    const { client, sound } = context;
    this.writer = new Typewriter(
      (cue) => this.obey(cue),
      () => sound.play("letter"),
    );
    this.root = element("div", {}, this.description, this.card, this.spoken);
    fill(this.box, this.speaker, this.writer.root, this.onward);
    this.choices.inert = client.watching;
    this.box.addEventListener("click", () => this.goOn());
    client.on("dialogue", (box) => this.show(box));
    client.on("dialogue_end", () => {
      fill(this.description);
      this.writer.reset();
      if (this.shown?.wait !== "none") this.hide();
    });
    client.on("joined", () => this.hide());
    client.on("cue", ({ name, text: words }) => {
      if (name === "description" || name === "destroydescbox") this.description.textContent = words;
    });
  }

  get isOpen(): boolean {
    return this.context.client.dialogue !== undefined;
  }

  act(action: Action): void {
    const asking = this.choices.children.length > 0;
    if (asking && action === "back") this.context.client.cancel();
    else if (asking) steerFocus(this.choices, action);
    else if (accepts(action) || action === "back") this.goOn();
  }

  frame(now: number): void {
    if (!this.shown) return;
    if (!this.writer.done) this.typedAt = now;
    this.writer.frame(now, this.context.profile.reducedMotion);
    if (this.context.client.watching) this.keepUp();
    this.offerAnswers();
    if (!this.isOpen && now > this.typedAt + LINGER_MS) this.hide();
  }

  private show(box: EventOf<"dialogue">): void {
    this.shown = box;
    this.typedAt = performance.now();
    this.card.hidden = false;
    this.onward.hidden = true;
    fill(this.choices);
    this.name(box.speaker);
    this.writer.load(box.spans, box.shown);
    this.spoken.textContent = this.speaker.hidden
      ? box.text
      : `${this.speaker.textContent}: ${box.text}`;
  }

  /** A recording does not wait for the letters, and has its own answers. */
  private keepUp(): void {
    if (!this.writer.done) this.writer.hurry();
    const given = this.context.client.playback?.choice;
    [...this.choices.children].forEach((answer, index) =>
      answer.classList.toggle("given", index + 1 === given),
    );
  }

  private hide(): void {
    this.shown = undefined;
    this.card.hidden = true;
    this.box.className = "paper";
    this.writer.reset();
    for (const part of [this.choices, this.description, this.spoken]) fill(part);
  }

  private name(id: number): void {
    const speaker = this.context.client.entity(id);
    this.speaker.textContent = speaker?.name ?? "";
    this.speaker.hidden = !speaker?.name || speaker.kind === "item";
  }

  private obey({ cue, value, entity }: Span): void {
    if (cue === "boxstyle")
      this.box.className = `paper ${value < 0 ? "bare" : (BOX_STYLES[value] ?? "")}`;
    else if (cue === "tail") this.name(entity);
    else if (cue === "destroydescbox") fill(this.description);
  }

  private goOn(): void {
    if (!this.writer.done) this.writer.hurry();
    else if (this.context.client.confirm()) this.context.sound.play("accept");
    this.offerAnswers();
  }

  private offerAnswers(): void {
    const { client, sound } = this.context;
    if (!this.shown || !this.writer.done) return;
    this.onward.hidden = this.shown.wait !== "confirm";
    if (this.shown.wait !== "choice" || this.choices.children.length > 0) return;
    const answers = this.shown.choices.map((choice, index) =>
      button(choice, () => client.choose(index) && sound.play("accept"), { dir: "auto" }),
    );
    fill(
      this.choices,
      ...answers,
      this.shown.cancellable &&
        button(text("Never mind"), () => client.cancel(), { class: "faint" }),
    );
    // Someone who is typing in the chat keeps the keyboard.
    if (!(document.activeElement instanceof HTMLInputElement)) answers[0]?.focus();
  }
}
