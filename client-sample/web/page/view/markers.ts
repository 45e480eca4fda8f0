import { distance, type Entity, Mark, type Vec } from "../../src/index.js";
import { Layer } from "./cards.js";
import { INK } from "./color.js";
import { Sprite } from "./sprite.js";
import type { Stage } from "./stage.js";

const HINT_DISTANCE = 2.5;
const MAX_PIPS = 8;
const PIP_PITCH = 0.3;

/** What shows over a head even through walls: lost health, and a wish to talk. */
export class Markers {
  private readonly sprite: Sprite;

  constructor(private readonly stage: Stage) {
    this.sprite = new Sprite(stage);
  }

  draw(entity: Entity, feet: Vec, height: number): void {
    const { art, idleTime } = this.stage;
    let y = feet.y + height + 0.2;
    if (entity.kind !== "player" && entity.health < entity.max_health) {
      this.drawHealth(entity, feet, y);
      y += 0.6;
    }
    const bubble = this.wantsToTalk(entity) && art.find("look", "talk");
    if (bubble)
      this.sprite
        .set(bubble, undefined, idleTime)
        .stand(feet.x, y + 0.15 + 0.06 * Math.sin(idleTime * 5), feet.z, 1, 1, Layer.Marker);
  }

  private wantsToTalk(entity: Entity): boolean {
    const { self } = this.stage.client;
    if (!self?.freeToMove || !(entity.kind === "npc" || entity.marks & Mark.talks)) return false;
    const bulk = Math.max(entity.size.x - 1, entity.size.z - 1, 0) / 2;
    return distance(self.position, entity.position) < HINT_DISTANCE + bulk;
  }

  private drawHealth({ health, max_health }: Entity, feet: Vec, y: number): void {
    const pips = Math.min(max_health, MAX_PIPS);
    const left = feet.x - ((pips - 1) * PIP_PITCH) / 2;
    for (let i = 0; i < pips; i++) {
      const full = i * max_health < health * pips;
      this.dot(left + i * PIP_PITCH, y, feet.z, 0.17, INK);
      this.dot(left + i * PIP_PITCH, y, feet.z, 0.11, full ? 0xff6a84 : 0x6a5a70);
    }
  }

  private dot(x: number, y: number, z: number, radius: number, color: number): void {
    this.stage.cards
      .deal(this.stage.textures.dot, Layer.Marker, z)
      .stand(x, y, z, -radius, -radius, 2 * radius, 2 * radius)
      .paint(color, 1);
  }
}
