import type { Span } from "../../src/index.js";
import { element, fill } from "./dom.js";

const USUAL_LETTER_MS = 20;
const PALETTE = [
  "",
  "#c42a46",
  "#2b7d39",
  "#2a6fd0",
  "#756d62",
  "#946900",
  "#8a4bc9",
  "#c2560c",
  "#0f7c7b",
  "#c43d88",
];

/** A run of text. Its untyped rest is laid out unseen, so that words do not jump between lines. */
interface Run {
  letters: string[];
  typed: number;
  seen: Text;
  unseen: HTMLElement;
}

const graphemes = new Intl.Segmenter();

/** Types a box's spans out, obeying the cues that concern the text and passing on the others. */
export class Typewriter {
  readonly root = element("div", { id: "words", "aria-hidden": true });
  private steps: (Run | Span)[] = [];
  private letterMs = USUAL_LETTER_MS;
  private centred = false;
  private hurrying = false;
  private due = 0;

  constructor(
    private readonly onCue: (cue: Span) => void,
    private readonly onLetter: () => void,
  ) {}

  get done(): boolean {
    return this.steps.length === 0;
  }

  /** Styles last from box to box, until the dialogue ends. */
  reset(): void {
    this.letterMs = USUAL_LETTER_MS;
    this.centred = false;
  }

  /** The first `shown` spans were in the box before, and appear at once. */
  load(spans: Span[], shown: number): void {
    // Their `center` cues are about to be read again.
    for (const span of spans.slice(0, shown))
      this.centred = this.centred !== (span.cue === "center");
    this.layOut(spans);
    const kept = this.steps.splice(0, shown);
    for (const step of kept) {
      if ("letters" in step) this.type(step, step.letters.length);
      else if (step.cue === "blank") this.turnPage();
    }
    this.hurrying = false;
    this.due = performance.now();
  }

  hurry(): void {
    this.hurrying = true;
    this.frame(performance.now(), false);
  }

  frame(now: number, instant: boolean): void {
    for (let step; (step = this.steps[0]) && (this.hurrying || now >= this.due);) {
      if (!("letters" in step)) {
        this.steps.shift();
        this.obey(step, now);
        continue;
      }
      const left = step.letters.length - step.typed;
      const atOnce = instant || this.hurrying || this.letterMs <= 0;
      const count = atOnce
        ? left
        : Math.min(left, 1 + Math.floor((now - this.due) / this.letterMs));
      this.type(step, count);
      if (count === left) this.steps.shift();
      if (atOnce) continue;
      this.due += count * this.letterMs;
      this.onLetter();
    }
  }

  private type(run: Run, count: number): void {
    run.typed += count;
    run.seen.data = run.letters.slice(0, run.typed).join("");
    run.unseen.textContent = run.letters.slice(run.typed).join("");
  }

  private obey(cue: Span, now: number): void {
    if (cue.cue === "spd") this.letterMs = cue.value;
    else if (cue.cue === "fwait") this.due = now + cue.value;
    else if (cue.cue === "stopskip") [this.hurrying, this.due] = [false, now];
    else if (cue.cue === "blank") this.turnPage();
    else this.onCue(cue);
  }

  private turnPage(): void {
    if (this.root.children.length > 1) this.root.firstElementChild?.remove();
    this.root.firstElementChild?.removeAttribute("hidden");
  }

  private layOut(spans: Span[]): void {
    const newLine = (classes = "") =>
      element("p", { dir: "auto", class: `${classes} ${this.centred ? "centred" : ""}` });
    let line = newLine();
    let page = element("div", {}, line);
    fill(this.root, page);
    this.steps = spans.map((span) => {
      if (span.cue === "center") this.centred = !this.centred;
      if (span.cue === "blank") page = this.root.appendChild(element("div", { hidden: true }));
      if (["blank", "center", "halfline"].includes(span.cue))
        line = page.appendChild(newLine(span.cue === "halfline" ? "half" : ""));
      if (span.cue) return span;
      const run = {
        letters: Array.from(graphemes.segment(span.text), ({ segment }) => segment),
        typed: 0,
        seen: new Text(),
        unseen: element("span", { class: "untyped" }, span.text),
      };
      line.appendChild(element("span", {}, run.seen, run.unseen)).style.color =
        PALETTE[span.color] ?? "";
      return run;
    });
  }
}
