// Looks that cover an entity's box, rather than stand at its feet.
import type { Entity, Vec } from "../../src/index.js";
import { scatter } from "./box.js";
import { type Card, Layer } from "./cards.js";
import { GLOOM } from "./light.js";
import { findPose, frameOf, type Sprite } from "./sprite.js";
import type { Stage } from "./stage.js";

const DUSK = 0x2a2448;
const EXIT_LENGTH = 2.3;
const PLANT_PITCH = 0.8;
const MAX_PLANTS_ALONG = 24;

/** Draws the looks that lie flat, are pools or boxes, or are planted in rows. */
export class Areas {
  private gloom = 0;

  constructor(
    private readonly stage: Stage,
    private readonly sprite: Sprite,
  ) {}

  /** The sprite is posed already. `feet` is the middle of the box's floor. */
  draw(entity: Entity, feet: Vec, gloom: number): void {
    const { size } = entity;
    const { file } = this.sprite;
    const top = entity.position.y + entity.offset.y + size.y;
    this.gloom = gloom;
    this.sprite.mirrored = false;
    if (file.stance === "upright") {
      this.plant(feet, size);
    } else if (file.stance === "flat") {
      const card = this.level(Layer.Flat, feet, size, feet.y + 0.03);
      if (card && entity.kind === "exit") this.pointOutwards(card, feet, size);
    } else if (file.stance === "pool") {
      this.sides(Layer.Flat, feet, size, top, 0.3);
      this.level(Layer.Flat, feet, size, top);
    } else {
      this.sides(Layer.Upright, feet, size, top, 0);
      const lid = findPose(file, "top", 0);
      if (lid) this.sprite.frame = frameOf(lid, this.stage.time);
      this.level(Layer.Upright, feet, size, top);
    }
  }

  private shade(card: Card | undefined, share: number): Card | undefined {
    card?.paint(this.stage.light.daylightColor, 1);
    return this.gloom > 0 ? card?.wash(GLOOM, this.gloom) : card?.wash(DUSK, share);
  }

  private level(layer: Layer, feet: Vec, size: Vec, y: number): Card | undefined {
    const left = feet.x - size.x / 2;
    const near = feet.z - size.z / 2;
    const depth = layer === Layer.Flat ? -y : near + size.z;
    const card = this.sprite.face(layer, depth, left, near, size.x, size.z);
    return this.shade(card, 0)?.lie(left, y, near, size.x, size.z);
  }

  private sides(layer: Layer, feet: Vec, size: Vec, top: number, shade: number): void {
    const left = feet.x - size.x / 2;
    const near = feet.z - size.z / 2;
    const high = top - feet.y;
    const eye = this.stage.camera.position.x;
    const flat = layer === Layer.Flat;
    if (eye < left || eye > left + size.x) {
      const flank = this.sprite.face(layer, flat ? -top : near + size.z, 0, 0, size.z, high);
      this.shade(flank, shade + 0.25)
        ?.stand(eye < left ? left : left + size.x, feet.y, near, 0, 0, 0, high)
        .across.set(0, 0, size.z);
    }
    const front = this.sprite.face(layer, flat ? -top : near, 0, 0, size.x, high);
    this.shade(front, shade)?.stand(left, feet.y, near, 0, 0, size.x, high);
  }

  /** An exit's picture points right. It is turned to lead across the exit, from the player. */
  private pointOutwards(card: Card, feet: Vec, size: Vec): void {
    const from = this.stage.camera.focus;
    const alongX = size.x < size.z;
    const way = (alongX ? feet.x > from.x : feet.z > from.z) ? 1 : -1;
    const along = way * Math.max(Math.min(size.x, size.z), EXIT_LENGTH);
    card.across.set(alongX ? along : 0, 0, alongX ? 0 : along);
    card.up.set(alongX ? 0 : size.x, 0, alongX ? size.z : 0);
    card.corner.x = feet.x - card.across.x * 0.8 - card.up.x / 2;
    card.corner.z = feet.z - card.across.z * 0.8 - card.up.z / 2;
  }

  private plant(feet: Vec, size: Vec): void {
    const columns = Math.min(Math.ceil(size.x / PLANT_PITCH), MAX_PLANTS_ALONG);
    const rows = Math.min(Math.ceil(size.z / PLANT_PITCH), MAX_PLANTS_ALONG);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) {
        const x = feet.x + size.x * ((column + 0.3 + 0.4 * scatter(column, row)) / columns - 0.5);
        const z = feet.z + size.z * ((row + 0.5) / rows - 0.5);
        this.sprite.stand(x, feet.y, z, PLANT_PITCH, PLANT_PITCH)?.wash(GLOOM, this.gloom);
      }
  }
}
