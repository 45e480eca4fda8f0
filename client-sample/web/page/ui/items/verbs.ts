/** What can be done with a stack. */
import type { Item, Request, Stack, StackPlace } from "../../../src/index.js";
import type { Context } from "../context.js";
import { button, div, element, type Child } from "../dom.js";
import { marked, text } from "../../text.js";
import type { Chooser, Entry } from "./chooser.js";
import { stackDetails, stackLine } from "./stack.js";

const USES: Record<string, string> = {
  food: marked("Eat"),
  potion: marked("Drink"),
  bag: marked("Open"),
};

function useLabel(item: Item | undefined): string {
  if (item && item.worn !== "nowhere") return item.worn === "weapon" ? text("Wield") : text("Wear");
  return text(USES[item?.class ?? ""] ?? marked("Use"));
}

export class Verbs {
  constructor(
    private readonly context: Context,
    private readonly chooser: Chooser,
  ) {}

  /** A container's stacks, each with the buttons that `verbs` gives it. */
  entries(
    from: string,
    verbs: (place: StackPlace, stack: Stack) => Child[],
  ): (Entry & { stack: Stack })[] {
    return this.context.client.save.stacks(from).map((stack, index) => ({
      stack,
      key: `${from} ${index}`,
      holds: `${from} ${stack.item} ${stack.material}`,
      line: stackLine(this.context, stack),
      details: () =>
        stackDetails(
          this.context,
          stack,
          div("row", ...verbs({ from, index, item: stack.item, held: stack.count }, stack)),
        ),
    }));
  }

  /** One that is done with the stack. */
  once(label: string, request: Request, classes?: string): HTMLElement {
    const made = this.repeatable(label, request, classes);
    made.addEventListener("click", () => this.chooser.leaveCard());
    return made;
  }

  /** One that keeps the focus, to be pressed again. */
  repeatable(label: string, request: Request, classes?: string): HTMLElement {
    const send = () => this.context.client.send(request) && this.context.sound.play("accept");
    return button(label, send, { "data-key": label, class: classes });
  }

  use(place: StackPlace, classes?: string): HTMLElement {
    return this.once(
      useLabel(this.context.client.items.get(place.item)),
      { type: "use", ...place },
      classes,
    );
  }

  /** Dropping, and tidying within the container. */
  tidying(place: StackPlace, stack: Stack): Child[] {
    const { save, items } = this.context.client;
    const stacks = save.stacks(place.from);
    const twin = stacks.findIndex(
      (other, index) =>
        index !== place.index &&
        (["item", "material", "durability"] as const).every((key) => other[key] === stack[key]) &&
        other.count < (items.get(stack.item)?.max_stack ?? 0),
    );
    return [
      this.once(text("Drop"), { type: "drop", ...place }),
      twin >= 0 &&
        this.once(text("Merge"), { type: "merge", ...place, to: place.from, onto: twin }),
      place.index > 0 && this.shift("↑", text("Move up"), place, place.index - 1),
      place.index < stacks.length - 1 && this.shift("↓", text("Move down"), place, place.index + 1),
      stack.count > 1 && this.split(place, stack.count),
    ];
  }

  private shift(arrow: string, label: string, place: StackPlace, onto: number): HTMLElement {
    const made = this.repeatable(arrow, { type: "move", ...place, to: place.from, onto });
    made.ariaLabel = made.title = label;
    made.addEventListener("click", () => (this.chooser.chosen = `${place.from} ${onto}`));
    return made;
  }

  private split(place: StackPlace, held: number): HTMLElement {
    const count = element("input", {
      type: "number",
      min: 1,
      max: held - 1,
      value: held >> 1,
      required: true,
      "aria-label": text("How many to split off"),
    });
    const send = () =>
      count.reportValidity() &&
      this.context.client.send({ type: "split", ...place, count: count.valueAsNumber });
    return div("row", button(text("Split"), send, { "data-key": "Split" }), count);
  }
}
