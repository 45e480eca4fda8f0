/** Steering the browser's own focus, so that keys and gamepads work every menu that a mouse does. */
import { accepts, isDirection, type Action, type Direction } from "../input/actions.js";

const AXES = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

function controlsIn(root: Element): HTMLElement[] {
  const all = root.querySelectorAll<HTMLElement>("button, input, select, summary, [tabindex='0']");
  return [...all].filter((control) => control.offsetParent);
}

/** How far `to` lies in that direction, where straying sideways counts for more. */
function distance(from: DOMRect, to: DOMRect, direction: Direction): number {
  const [dx, dy] = AXES[direction];
  const gapX = Math.max(to.left - from.right, from.left - to.right);
  const gapY = Math.max(to.top - from.bottom, from.top - to.bottom);
  const [along, aside] = dx ? [gapX, gapY] : [gapY, gapX];
  const ahead = dx * (to.x - from.x) + dy * (to.y - from.y) > 0 && along > -2;
  return ahead ? along + 4 * Math.max(aside, 0) : Infinity;
}

function step(root: Element, from: HTMLElement, direction: Direction): void {
  const sideways = AXES[direction][0];
  if (from instanceof HTMLInputElement && ["range", "number"].includes(from.type) && sideways) {
    from.stepUp(sideways);
    from.dispatchEvent(new Event("change"));
    return;
  }
  if (from instanceof HTMLSelectElement && sideways) {
    from.selectedIndex = (from.selectedIndex + sideways + from.length) % from.length;
    from.dispatchEvent(new Event("change"));
    return;
  }
  let nearest = from;
  let least = Infinity;
  for (const control of controlsIn(root)) {
    const far = distance(from.getBoundingClientRect(), control.getBoundingClientRect(), direction);
    // What has scrolled out of a list lies under its neighbours, and must still come first.
    const cost = control.closest(".leaf") === from.closest(".leaf") ? far : far + 1000;
    if (cost < least) [nearest, least] = [control, cost];
  }
  nearest.focus();
}

export function steerFocus(root: Element, action: Action): void {
  const focused = document.activeElement;
  if (!isDirection(action) && !accepts(action)) return;
  if (!(focused instanceof HTMLElement) || focused === root || !root.contains(focused))
    controlsIn(root)[0]?.focus();
  else if (isDirection(action)) step(root, focused, action);
  else focused.click();
}

function isChosen(control: HTMLElement | undefined): boolean {
  return control?.getAttribute("aria-current") === "true";
}

/** Rebuilds part of the page, and leaves the focus and scrolling where they were. */
export function keepingPlace(root: HTMLElement, rebuild: () => void): void {
  const before = controlsIn(root);
  const index = before.findIndex((control) => control === document.activeElement);
  const key = before[index]?.dataset.key;
  const scrolled = [...root.querySelectorAll(".leaf")].map((leaf) => leaf.scrollTop);
  rebuild();
  root.querySelectorAll(".leaf").forEach((leaf, i) => (leaf.scrollTop = scrolled[i] ?? 0));
  if (index < 0) return;
  const after = controlsIn(root);
  const same = isChosen(before[index])
    ? after.find(isChosen)
    : after.find((control) => key && control.dataset.key === key);
  (same ?? after[Math.min(index, after.length - 1)])?.focus({ preventScroll: true });
}
