/** Building the page. Strings only ever become text nodes, so nobody's words can be markup. */

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function div(classes: string, ...children: Child[]): HTMLDivElement {
  return element("div", { class: classes }, ...children);
}

/** A name within a sentence, kept from turning the words around it. */
export function isolated(text: string): HTMLElement {
  return element("bdi", {}, text);
}

export function paragraph(text: string, classes?: string): HTMLElement {
  return element("p", { dir: "auto", class: classes }, text);
}

export function button(
  label: Child | Child[],
  press: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", press);
  return made;
}

export function field(label: string, input: HTMLElement): HTMLElement {
  return element("label", { class: "field" }, label, input);
}

/** For what is set on every frame: an unchanged text costs no layout, and is not read out again. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function gauge(label: string, share = 0): HTMLElement {
  const made = element("span", { class: "gauge", role: "meter", "aria-label": label });
  setGauge(made, share);
  return made;
}

export function setGauge(bar: HTMLElement, share: number): void {
  const percent = String(Math.round(100 * Math.min(Math.max(share || 0, 0), 1)));
  if (bar.getAttribute("aria-valuenow") === percent) return;
  bar.setAttribute("aria-valuenow", percent);
  bar.style.setProperty("--share", `${percent}%`);
  bar.classList.toggle("low", share <= 0.25);
}

/** Keeps `parent` showing `build()`, which runs only when `key` has changed. */
export function refresh(parent: HTMLElement, key: unknown, build: () => Child[]): void {
  const text = JSON.stringify(key);
  if (shownKeys.get(parent) === text) return;
  shownKeys.set(parent, text);
  fill(parent, ...build());
}

const shownKeys = new WeakMap<HTMLElement, string>();
