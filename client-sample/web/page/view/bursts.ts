import type { Vec } from "../../src/index.js";
import { scatter, TURN } from "./box.js";
import { Layer } from "./cards.js";
import type { Stage } from "./stage.js";

const SECONDS = 0.65;
const MAX_BURSTS = 24;

type Style = readonly [
  color: number,
  count: number,
  shape: "star" | "dot",
  height: number,
  spread: number,
  size: number,
];

/** By the names that sounds go by: `CUE.TEXT`, else the cue. */
const STYLES = new Map<string, Style>([
  ["coin", [0xffe27a, 8, "star", 1.2, 1.3, 0.3]],
  ["spring", [0xffffff, 8, "dot", 0.6, 1.4, 0.18]],
  ["ItemGet", [0xfff3b0, 12, "star", 2.8, 2.2, 0.36]],
  ["ItemBounce", [0xf2ead8, 4, "dot", 0, 0.6, 0.12]],
  ["DeathSmoke", [0xd8d4e0, 10, "dot", 0.8, 1.3, 0.5]],
  ["respawn", [0xffffff, 10, "dot", 0.8, 1.3, 0.35]],
  ["hazard.water", [0xcdeeff, 12, "dot", 0.3, 1.6, 0.24]],
  ["hazard.honey", [0xf2ac2a, 8, "dot", 0.3, 1.1, 0.22]],
  ["hazard", [0xff8a5a, 8, "star", 1.2, 1.5, 0.36]],
  ["uncoil", [0x6fc060, 10, "dot", 1, 1.6, 0.2]],
  ["beemerang_wall", [0xffffff, 5, "star", 0.3, 0.9, 0.3]],
  ["hurt", [0xff7a8a, 6, "star", 1.2, 1.3, 0.34]],
  ["defeated", [0xe4dcff, 12, "dot", 1, 1.7, 0.45]],
  ["consumed", [0xa8e87a, 7, "star", 1.5, 1.1, 0.26]],
  ["broke", [0xb4bccc, 9, "dot", 0.9, 1.4, 0.14]],
  ["arrow_hit", [0xffffff, 5, "star", 0.1, 0.8, 0.24]],
  ["crafted", [0xffc04a, 10, "star", 1.3, 1.6, 0.3]],
  ["strike", [0xffffff, 6, "star", 1, 1.6, 0.3]],
  ["landing", [0xf2ead8, 5, "dot", 0, 0.8, 0.11]],
]);

/** Puffs and sparkles. */
export class Bursts {
  private readonly live: { style: Style; at: Vec; born: number }[] = [];

  constructor(private readonly stage: Stage) {}

  /** Starts the first of the names that has a style. */
  start(names: string[], at: Vec | undefined): void {
    const style = names.map((name) => STYLES.get(name)).find(Boolean);
    if (!style || !at || this.stage.settings.reducedMotion) return;
    if (this.live.push({ style, at: { ...at }, born: this.stage.time }) > MAX_BURSTS)
      this.live.shift();
  }

  draw(): void {
    const { cards, textures, time } = this.stage;
    while (this.live[0] && time - this.live[0].born >= SECONDS) this.live.shift();
    for (const { style, at, born } of this.live) {
      const [color, count, shape, height, spread, fullSize] = style;
      const age = (time - born) / SECONDS;
      const size = fullSize * (1 - age * age);
      for (let i = 0; i < count; i++) {
        const luck = scatter(born, i);
        const angle = (TURN * (i + luck)) / count;
        const reach = spread * age * (2 - age) * (0.6 + 0.4 * luck);
        const x = at.x + Math.cos(angle) * reach;
        const y = at.y + height + Math.sin(angle) * reach * 0.6 + age / 2;
        cards
          .deal(textures[shape], Layer.Marker, at.z)
          .stand(x, y, at.z, -size, -size, 2 * size, 2 * size)
          .turn(age * 3, x, y)
          .paint(color, 1);
      }
    }
  }
}
