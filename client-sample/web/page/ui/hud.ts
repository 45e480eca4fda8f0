import { FRAMES_PER_SECOND, type EventOf, type Item } from "../../src/index.js";
import { ACTIONS, type Action, type Device } from "../input/actions.js";
import { text } from "../text.js";
import type { Context } from "./context.js";
import {
  button,
  div,
  element,
  fill,
  gauge,
  isolated,
  paragraph,
  refresh,
  setGauge,
  setText,
  type Child,
} from "./dom.js";
import { icon } from "./items/stack.js";
import { symbol, type SymbolName } from "./symbols.js";
import { toasts } from "./toasts.js";

const MAX_HEARTS = 10;
const MAX_TIMERS = 4;
const HINTS_MS = 40_000;
const HINTED: Action[] = ["jump", "interact", "throw", "attack", "inventory", "chat", "menu"];
const TOOLS: [Action, SymbolName][] = [
  ["chat", "chat"],
  ["quests", "quests"],
  ["inventory", "bag"],
  ["menu", "menu"],
];

function unseen(words: string): HTMLElement {
  return element("span", { class: "unseen" }, words);
}

/** What is always on the screen: counters and timers on the left, the place and party on the right. */
export class Hud {
  readonly root = element("div", { id: "hud" });
  private readonly money = element("div", { id: "money", class: "chip" });
  private readonly berries = element("div", { id: "berries", class: "chip" });
  private readonly health = element("div", { id: "health", class: "chip" });
  private readonly stamina = gauge(text("Stamina"));
  private readonly timers = element("div", { id: "timers", class: "column lettered" });
  private readonly detector = paragraph(text("Something is hidden here!"), "lettered");
  private readonly place = element("h1", {
    id: "place",
    class: "lettered",
    dir: "auto",
    "aria-live": "polite",
  });
  private readonly party = element("ul", {
    id: "party",
    class: "lettered",
    "aria-label": text("Partners"),
  });
  private readonly hints = element("div", { id: "hints", class: "row" });
  private readonly reconnecting = element("div", {
    id: "reconnecting",
    class: "paper",
    role: "alert",
  });
  private readonly hintsUntil = performance.now() + HINTS_MS;
  /** When each cue that lasts a while ends, by its name. */
  private readonly cueEnds = new Map<string, number>();
  private artVersion = 0;

  constructor(
    private readonly context: Context,
    act: (action: Action) => void,
  ) {
    const buttons = TOOLS.map(([action, picture]) => {
      const label = text(ACTIONS[action].label);
      return button(symbol(picture), () => act(action), {
        class: "round",
        "aria-label": label,
        title: label,
      });
    });
    const tools = element("nav", { id: "tools" }, ...buttons);
    // A click leaves the focus alone, or Space would press the button again and not jump.
    tools.addEventListener("mousedown", (event) => event.preventDefault());
    fill(
      this.reconnecting,
      element("h2", {}, text("Reconnecting…")),
      paragraph(text("All that you earned is saved.")),
    );
    fill(
      this.root,
      div(
        "column",
        div("row", this.money, this.berries, this.health),
        this.stamina,
        this.timers,
        this.detector,
      ),
      div("column", tools, element("div", {}, this.place, this.party), toasts(context.client)),
      this.hints,
      this.reconnecting,
    );
    context.client.on("cue", (cue) => this.onCue(cue));
    for (const type of ["art", "catalogue"] as const)
      context.client.on(type, () => this.artVersion++);
  }

  private onCue({ name, value }: EventOf<"cue">): void {
    this.cueEnds.set(name, performance.now() + (1000 * value) / FRAMES_PER_SECOND);
  }

  frame(now: number, device: Device): void {
    const { client } = this.context;
    const { save } = client;
    this.count(this.money, text("Money"), save.money, (item) => item.money > 0);
    this.count(
      this.berries,
      text("Crystal berries"),
      save.berries,
      (item) => item.item_type === "berry",
    );
    this.money.classList.toggle("glowing", now < (this.cueEnds.get("showmoney") ?? 0));
    this.detector.hidden = now >= (this.cueEnds.get("detector") ?? 0);
    this.stamina.hidden = !save.player?.max_stamina;
    setGauge(this.stamina, save.stamina(client.clock) / (save.player?.max_stamina ?? 0));
    setText(this.place, client.map?.name || (client.map?.id ?? ""));
    this.reconnecting.hidden = client.state !== "reconnecting";
    this.showHealth();
    this.showTimers();
    this.showParty();
    this.showHints(now < this.hintsUntil && device);
  }

  private count(
    chip: HTMLElement,
    label: string,
    amount: number,
    pictures: (item: Item) => boolean,
  ): void {
    refresh(chip, [amount, this.artVersion], () => {
      const item = [...this.context.client.items.values()].find(pictures);
      chip.hidden = !item && !amount;
      return [
        icon(this.context, item?.id ?? ""),
        unseen(`${label} `),
        element("span", { class: "amount" }, String(amount)),
      ];
    });
  }

  private showHealth(): void {
    const { health = 0, max_health: most = 0 } = this.context.client.save.player ?? {};
    this.health.hidden = most <= 0;
    refresh(this.health, [health, most], () => {
      if (most > MAX_HEARTS)
        return [symbol("heart"), unseen(text("Health")), `\u00a0${health}/${most}`];
      const hearts = Array.from({ length: most }, (_, i) =>
        symbol("heart", i < health ? "" : "spent"),
      );
      return [...hearts, unseen(text("Health {health} of {most}", { health, most }))];
    });
  }

  private showTimers(): void {
    const { save, clock } = this.context.client;
    const running = save
      .all("timer")
      .filter((timer) => timer.until > clock)
      .slice(0, MAX_TIMERS);
    const shown = running.map(({ name, until, frames }) => {
      const seconds = Math.ceil((until - clock) / FRAMES_PER_SECOND);
      return { name, seconds, share: (seconds * FRAMES_PER_SECOND) / frames };
    });
    refresh(this.timers, shown, () =>
      shown.map(({ name, seconds, share }) => {
        const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} `;
        return element(
          "div",
          { role: "timer" },
          time,
          isolated(name),
          gauge(text("Time left"), share),
        );
      }),
    );
  }

  private showParty(): void {
    const { client } = this.context;
    const partners = client.party
      .filter((member) => !member.own)
      .map(({ player, entity, map_name }) => ({
        player,
        place: client.entity(entity) ? "" : map_name,
      }));
    refresh(this.party, partners, () =>
      partners.map(({ player, place }) =>
        element("li", {}, isolated(player), place && " · ", isolated(place)),
      ),
    );
  }

  private showHints(device: Device | false): void {
    this.hints.hidden = !device;
    if (!device || device === "touch") return;
    const { bindings } = this.context.profile;
    refresh(this.hints, [device, bindings.version], () => {
      const first = (action: Action) => bindings.names(action, device)[0] ?? "";
      const walk =
        device === "gamepad"
          ? text("Stick")
          : (["up", "left", "down", "right"] as const).map(first).join("");
      const hints = [
        [walk, text("Walk")],
        ...HINTED.map((action) => [first(action), text(ACTIONS[action].label)]),
      ];
      return hints.map(
        ([control, label]): Child =>
          control && element("span", {}, element("kbd", {}, control), ` ${label}`),
      );
    });
  }
}
