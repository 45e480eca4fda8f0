import { isDirection, type Action, type Press, type Source } from "./actions.js";
import type { Bindings } from "./bindings.js";

/** Typing, and pressing or sliding whatever has the focus, are the browser's business. */
function isForBrowser({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (target instanceof HTMLInputElement && ["text", "password", "number"].includes(target.type))
    return code !== "Escape";
  const pressable =
    target instanceof HTMLElement && target.matches("button, input, select, summary");
  return pressable && (code === "Enter" || code === "Space");
}

export class Keyboard implements Source {
  private readonly down = new Map<string, Action>();

  constructor(
    private readonly bindings: Bindings,
    private readonly press: Press,
    signal: AbortSignal,
  ) {
    addEventListener("keydown", this.onKey, { signal });
    addEventListener("keyup", (event) => this.down.delete(event.code), { signal });
    addEventListener(
      "blur",
      () => {
        this.down.clear();
      },
      { signal },
    );
  }

  get held(): ReadonlySet<Action> {
    return new Set(this.down.values());
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    if (this.bindings.capture && event.code !== "Tab") {
      event.preventDefault();
      if (!event.repeat) this.bindings.capture(event.code);
      return;
    }
    const action = this.bindings.actionOf(event.code);
    if (!action || event.isComposing || isForBrowser(event)) return;
    event.preventDefault();
    if (event.repeat && !isDirection(action)) return;
    if (!this.press(action, "keyboard")) this.down.set(event.code, action);
  };
}
