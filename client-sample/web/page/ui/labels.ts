import { insidesMeet, Mark, type Client, type Vec } from "../../src/index.js";
import { cssColor, parseColor, seatColor } from "../view/color.js";
import type { View } from "../view/view.js";
import { element, isolated } from "./dom.js";
import { symbol } from "./symbols.js";

const PING_MS = 6000;
/** Of a name above the feet, in units. */
const NAME_HEIGHT = 2.2;
/** How far from the screen's edges a label stays, in pixels. The counters are along the top. */
const MARGIN = { x: 8, top: 56, bottom: 8 };

/** Names over players and pings on the ground. Out of view, each becomes an arrow at the edge. */
export class Labels {
  readonly root = element("div", { id: "labels", "aria-hidden": true });
  private readonly shown = new Map<string, HTMLElement>();
  private readonly pings = new Map<string, { map: string; position: Vec; until: number }>();

  constructor(
    private readonly client: Client,
    private readonly view: View,
  ) {
    client.on("ping", ({ player, map, position }) => {
      this.pings.set(player, { map, position, until: performance.now() + PING_MS });
    });
  }

  frame(now: number): void {
    const { client } = this;
    const stale = new Set(this.shown.keys());
    const show = (kind: string, name: string, point: Vec) => {
      const key = `${kind} ${name}`;
      stale.delete(key);
      const label = this.shown.get(key) ?? this.add(key, kind, name);
      this.place(label, point);
      return label;
    };
    for (const member of client.party) {
      const partner = !member.own && client.entity(member.entity);
      if (
        !partner ||
        partner.marks & Mark.hidden ||
        !insidesMeet(partner.inside, client.self?.inside ?? 0)
      )
        continue;
      const head = { ...partner.position, y: partner.position.y + NAME_HEIGHT };
      const color = cssColor(parseColor(partner.color, seatColor(partner.id)));
      show("name", member.player, head).style.setProperty("--partner", color);
    }
    for (const [player, ping] of this.pings) {
      if (now > ping.until) this.pings.delete(player);
      else if (ping.map === client.map?.id) show("ping", player, ping.position);
    }
    for (const key of stale) {
      this.shown.get(key)?.remove();
      this.shown.delete(key);
    }
  }

  private add(key: string, kind: string, name: string): HTMLElement {
    const label = element(
      "div",
      { class: `label lettered ${kind}` },
      isolated(name),
      symbol("arrow"),
    );
    this.shown.set(key, this.root.appendChild(label));
    return label;
  }

  private place(label: HTMLElement, point: Vec): void {
    const middle = { x: innerWidth / 2, y: innerHeight / 2 };
    const seen = this.view.screenPosition(point);
    const from = this.client.self?.position ?? point;
    // What is behind the camera has no place on the screen, but it has a direction.
    const [x, y] = seen
      ? [seen.x - middle.x, seen.y - middle.y]
      : [1e3 * (point.x - from.x), 1e3 * (from.z - point.z)];
    const beyond = Math.max(
      Math.abs(x) / (middle.x - MARGIN.x - label.offsetWidth / 2),
      Math.abs(y) / (middle.y - (y < 0 ? MARGIN.top + label.offsetHeight : MARGIN.bottom)),
      1,
    );
    label.classList.toggle("away", beyond > 1);
    label.style.setProperty("--turn", `${beyond > 1 ? Math.atan2(-x, y) : 0}rad`);
    label.style.transform = `translate(${middle.x + x / beyond}px, ${middle.y + y / beyond}px)`;
  }
}
