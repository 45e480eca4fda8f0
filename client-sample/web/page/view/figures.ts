import { type Entity, Inside, Mark, Pose, UNIT, type Vec } from "../../src/index.js";
import { Areas } from "./areas.js";
import { TURN } from "./box.js";
import { type Card, Layer } from "./cards.js";
import { INK } from "./color.js";
import { Figure, type Painted, SWING_SECONDS } from "./figure.js";
import { GLOOM } from "./light.js";
import { Markers } from "./markers.js";
import { heightOf, Sprite } from "./sprite.js";
import type { Stage } from "./stage.js";

const ICON_SIZE = 1.3;
const PRIZE_HEIGHT = 2.85;
const FLASH_SECONDS = 0.35;
const MAX_SHADOW_DROP = 12;
/** Tiles are painted as if seen aslant, so a shadow on them is flattened. */
const OVERHEAD_SHADOW = 0.5;

/** Draws every entity, from the art alone. */
export class Figures {
  private readonly figures = new Map<number, Figure>();
  private readonly sprite: Sprite;
  private readonly areas: Areas;
  private readonly markers: Markers;

  constructor(private readonly stage: Stage) {
    this.sprite = new Sprite(stage);
    this.areas = new Areas(stage, this.sprite);
    this.markers = new Markers(stage);
  }

  of(id: number): Figure {
    let figure = this.figures.get(id);
    if (!figure) this.figures.set(id, (figure = new Figure()));
    return figure;
  }

  forget(id: number): void {
    this.figures.delete(id);
  }

  chooseArtAgain(): void {
    for (const figure of this.figures.values()) figure.stale = true;
  }

  draw(entity: Entity): void {
    const { camera, inside, light, time } = this.stage;
    const { size, kind } = entity;
    const here = entity.inside === inside || entity.inside === Inside.everywhere || kind === "door";
    if (entity.marks & Mark.hidden || !(here || entity.inside === Inside.outdoors)) return;
    if (!camera.sees(entity.position, Math.max(size.x, size.y, size.z, 4))) return;
    if (entity.marks & Mark.blinking && time % 0.2 < 0.1) return;
    const figure = this.of(entity.id);
    if (figure.stale) figure.chooseArt(this.stage, entity);
    const feet = this.findFeet(entity, figure.feet);
    const gloom = entity.inside === inside ? 0 : here ? light.gloomAt(feet) : light.dimness.value;
    if (entity.marks & Mark.held) this.dropGiftNear(feet);
    if (figure.icon) {
      this.drawItem(entity, figure.icon, feet)?.wash(GLOOM, gloom);
    } else if (figure.look) {
      figure.pose(this.sprite, figure.look, entity, time);
      if (figure.look.file.stance === "upright" && kind !== "hazard")
        this.drawUpright(entity, figure, gloom);
      else this.areas.draw(entity, feet, gloom);
    }
    if (here && figure.lamp && !(entity.marks & Mark.inert)) {
      const flicker = 1 + 0.02 * Math.sin(this.stage.idleTime * 5 + entity.id);
      this.stage.veil.addLamp(feet.x, feet.y + 1, feet.z, figure.lamp * flicker);
    }
  }

  /** Whoever holds up a pickup no longer shows their last gift. */
  private dropGiftNear(at: Vec): void {
    for (const figure of this.figures.values())
      if (Math.hypot(figure.feet.x - at.x, figure.feet.z - at.z) < 0.5) figure.gift = undefined;
  }

  /** An entity is drawn where its box is, but no lower than the floor that the box is sunk in. */
  private findFeet({ position, offset, size }: Entity, feet: Vec): Vec {
    feet.x = position.x + offset.x;
    feet.y = position.y + offset.y;
    feet.z = position.z + offset.z;
    if (offset.y < 0) {
      const floor = this.stage.floors.under(feet.x, Math.min(position.y, feet.y + size.y), feet.z);
      feet.y = Math.max(feet.y, floor?.max.y ?? feet.y);
    }
    return feet;
  }

  private drawItem(entity: Entity, { file, color }: Painted, feet: Vec): Card | undefined {
    const time = this.stage.idleTime + entity.id * 0.7;
    const held = entity.marks & Mark.held;
    const bob = held || entity.marks & Mark.trapped ? 0 : 0.06 * Math.sin(time * 3);
    if (!held) this.drawShadow(feet, 0.42);
    // One that is held goes before its holder's star, and one that is trapped before its coil.
    const z = feet.z - (entity.marks & (Mark.held | Mark.trapped) ? 0.05 : 0);
    return this.sprite.set(file, color, time).centre(feet.x, feet.y + 0.6 + bob, z, ICON_SIZE);
  }

  private drawUpright(entity: Entity, figure: Figure, gloom: number): void {
    const { sprite, stage } = this;
    const { feet } = figure;
    const { file } = sprite;
    const card =
      entity.kind === "companion" ? this.standCompanion(entity, feet) : this.stand(entity, feet);
    if (!card) return;
    const sinceHurt = stage.time - figure.hurt;
    if (sinceHurt < FLASH_SECONDS) card.wash(0xff4060, 0.85 * (1 - sinceHurt / FLASH_SECONDS));
    else card.wash(GLOOM, gloom);
    if (entity.roll) card.turn(-entity.roll * TURN, feet.x, feet.y + entity.size.y / 2);
    if (entity.kind === "player") this.drawPlayer(entity, figure);

    const wake = entity.marks & Mark.swimming && stage.art.find("look", "wake");
    if (wake) sprite.set(wake, undefined, stage.time).stand(feet.x, feet.y, feet.z, 1.6, 0.6);
    else if (entity.kind !== "door")
      this.drawShadow(
        feet,
        Math.min(Math.max(entity.size.x, 1), file.size_x / UNIT || Infinity) * 0.62,
      );
    if (gloom === 0) this.markers.draw(entity, feet, heightOf(file, entity.size));
  }

  private stand({ size }: Entity, feet: Vec, layer = Layer.Upright): Card | undefined {
    const { frame_width, frame_height } = this.sprite.file;
    const high = size.y || 1;
    return this.sprite.stand(
      feet.x,
      feet.y,
      feet.z,
      (high * frame_width) / frame_height,
      high,
      layer,
    );
  }

  /** A companion's frame comes from its clip, which may name any part of a sheet made for it. */
  private standCompanion(entity: Entity, feet: Vec): Card | undefined {
    const { sprite } = this;
    const cell = this.stage.client.sprite(entity.id);
    if (!cell || cell.hidden) return undefined;
    sprite.file = (cell.extra && this.stage.art.find("look", cell.sheet)) || sprite.file;
    sprite.frame = cell.frame;
    // A later direction may have frames of its own that look left, and so no flip.
    sprite.mirrored = cell.flipX !== (cell.direction > 1 && sprite.mirrored);
    const card = this.stand(entity, feet);
    if (card && sprite.file.name === cell.sheet && cell.sheet.includes("/")) sprite.cut(card, cell);
    if (card && cell.flipY) {
      card.corner.add(card.up);
      card.up.negate();
    }
    return card;
  }

  /** All but the body, which the sprite still shows. */
  private drawPlayer(entity: Entity, figure: Figure): void {
    const { sprite, stage } = this;
    const { feet } = figure;
    const way = sprite.mirrored ? -1 : 1;
    this.stand(entity, feet, Layer.Behind)
      ?.wash(sprite.color, 0.45)
      .paint(0xffffff, stage.camera.overhead ? 0.3 : 0.6);
    for (const garment of figure.clothes) {
      figure.pose(sprite, garment, entity, stage.time);
      this.stand(entity, feet);
    }
    if (entity.pose === Pose.itemGet) {
      this.drawPrize(figure);
      return;
    }
    if (figure.offHand) this.hold(figure.offHand, feet, -0.46 * way, 0.62, 0.72 * ICON_SIZE, way);
    if (figure.weapon) {
      const swung = (stage.time - figure.swung) / SWING_SECONDS;
      const angle = swung < 1 ? 0.9 - 2.4 * swung * (2 - swung) : 0;
      this.hold(figure.weapon, feet, 0.68 * way, 0.9, ICON_SIZE, way)?.turn(
        angle * way,
        feet.x + 0.5 * way,
        feet.y + 0.6,
      );
    }
  }

  private hold(
    thing: Painted,
    feet: Vec,
    x: number,
    y: number,
    size: number,
    way: number,
  ): Card | undefined {
    this.sprite.set(thing.file, thing.color, 0).mirrored = way < 0;
    return this.sprite.centre(feet.x + x, feet.y + y, feet.z, size);
  }

  private drawPrize({ feet, backing, gift }: Figure): void {
    const { art, idleTime } = this.stage;
    const star = art.find("look", "prize");
    const y = feet.y + PRIZE_HEIGHT;
    if (star)
      this.sprite
        .set(star, backing, idleTime)
        .centre(feet.x, y, feet.z + 0.05, 2.3 + 0.12 * Math.sin(idleTime * 6))
        ?.turn(idleTime, feet.x, y);
    if (gift) this.hold(gift, feet, 0, PRIZE_HEIGHT, ICON_SIZE, 1);
  }

  /** A blot on the floor below, cut off at that floor's edges if there is a drop beyond them. */
  private drawShadow(feet: Vec, fullRadius: number): void {
    const { floors, cards, textures, camera } = this.stage;
    const floor = floors.under(feet.x, feet.y, feet.z);
    if (!floor || feet.y - floor.max.y > MAX_SHADOW_DROP) return;
    const { min, max } = floor;
    const radius = fullRadius * Math.max(0.55, 1 - (feet.y - max.y) * 0.08);
    const depth = camera.overhead ? radius * OVERHEAD_SHADOW : radius;
    const left = this.reach(feet.x - radius, max.y, feet.z) ? feet.x - radius : min.x;
    const right = this.reach(feet.x + radius, max.y, feet.z) ? feet.x + radius : max.x;
    const near = this.reach(feet.x, max.y, feet.z - depth) ? feet.z - depth : min.z;
    const far = this.reach(feet.x, max.y, feet.z + depth) ? feet.z + depth : max.z;
    const across = 2 * radius;
    cards
      .deal(textures.blur, Layer.Shadow, feet.z)
      .lie(left, max.y + 0.03, near, right - left, far - near)
      .paint(INK, 0.38)
      .cell.set(
        0.5 + (left - feet.x) / across,
        0.5 - (far - feet.z) / (2 * depth),
        (right - left) / across,
        (far - near) / (2 * depth),
      );
  }

  /** Whether there is floor at about that height. */
  private reach(x: number, y: number, z: number): boolean {
    return (this.stage.floors.under(x, y, z)?.max.y ?? -Infinity) > y - 0.3;
  }
}
