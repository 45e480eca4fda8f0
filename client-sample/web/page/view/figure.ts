import { type ArtFile, type Entity, type Item, Mark, Pose, type Vec } from "../../src/index.js";
import type { Art } from "./art.js";
import { GOLD, parseColor, seatColor, WHITE } from "./color.js";
import { findPose, frameOf, isMirrored, type Sprite } from "./sprite.js";
import type { Stage } from "./stage.js";

export const SWING_SECONDS = 0.28;
const WOBBLE_SECONDS = 0.5;
const POSE_NAMES = ["idle", "walk", "rise", "fall", "item_get"];
const MARKED_POSES = [
  { mark: Mark.trapped, name: "trapped" },
  { mark: Mark.inert, name: "inert" },
  { mark: Mark.on, name: "on" },
];
/** The radius of the light that a look gives in the dark. */
const LAMPS = new Map(
  Object.entries({
    firefly: 6,
    candle: 3.6,
    temp_fire: 3.6,
    campfire: 3.6,
    forge: 3,
    wisp: 2,
    ghost: 1.6,
    butler: 1.6,
  }),
);
const PLAYER_LAMP = 4.2;

/** A picture and the colour to draw it in. */
export interface Painted {
  file: ArtFile;
  color: number;
}

export function paintedIcon(art: Art, item: Item | undefined, color = ""): Painted | undefined {
  const file = art.icon(item);
  return (
    file && {
      file,
      color: parseColor(color, parseColor(item?.color, parseColor(file.color, WHITE))),
    }
  );
}

/** What the view remembers of an entity: the art chosen for it, and what lately befell it. */
export class Figure {
  /** Whether the art must be chosen again. */
  stale = true;
  look: Painted | undefined;
  /** Of an item that has no look. */
  icon: Painted | undefined;
  clothes: Painted[] = [];
  weapon: Painted | undefined;
  offHand: Painted | undefined;
  lamp = 0;

  /** What a player holds up that is no entity, and the colour of the star behind it. */
  gift: Painted | undefined;
  backing = GOLD;
  /** When each last happened. */
  wobbled = -Infinity;
  swung = -Infinity;
  hurt = -Infinity;

  readonly feet: Vec = { x: 0, y: 0, z: 0 };

  chooseArt({ art, client, inside }: Stage, entity: Entity): void {
    const isPlayer = entity.kind === "player";
    const mat = entity.kind === "door" && inside >= 0 ? art.find("look", "doormat") : undefined;
    const file = mat ?? art.look(entity);
    const item = client.items.get(entity.item);
    const usual = isPlayer
      ? seatColor(entity.id)
      : parseColor(item?.color, parseColor(file?.color, WHITE));
    this.stale = false;
    this.look = file && { file, color: parseColor(entity.color, usual) };
    this.icon = !file && entity.kind === "item" ? paintedIcon(art, item, entity.color) : undefined;
    this.lamp = isPlayer ? PLAYER_LAMP : (LAMPS.get(file?.name ?? "") ?? 0);

    const wornAt = (slot: string): Painted | undefined => {
      const worn = entity.worn.find((worn) => worn.slot === slot);
      return worn && paintedIcon(art, client.items.get(worn.item), worn.color);
    };
    this.weapon = wornAt("weapon");
    this.offHand = wornAt("off_hand");
    const slots = /^player(\.\d+)?$/.test(file?.name ?? "") ? ["leggings", "shoes", "torso"] : [];
    this.clothes = slots.flatMap((slot) => {
      const color = wornAt(slot)?.color;
      const file = art.find("look", `worn.${slot}`);
      return file && color !== undefined ? [{ file, color }] : [];
    });
  }

  /** Sets the sprite to the frame of a look that shows what the entity is doing. */
  pose(sprite: Sprite, { file, color }: Painted, entity: Entity, time: number): Sprite {
    const facing = entity.pose === Pose.itemGet ? 0.5 : entity.facing;
    let clock = time - this.wobbled;
    let pose = clock < WOBBLE_SECONDS ? findPose(file, "wobble", facing) : undefined;
    if (!pose) {
      clock = time - this.swung;
      pose = clock < SWING_SECONDS ? findPose(file, "swing", facing) : undefined;
    }
    if (!pose) clock = time + entity.id * 0.9;
    for (const { mark, name } of MARKED_POSES)
      if (entity.marks & mark) pose ??= findPose(file, name, facing);
    pose ??=
      findPose(file, POSE_NAMES[entity.pose] ?? "idle", facing) ?? findPose(file, "idle", facing);
    sprite.file = file;
    sprite.color = color;
    sprite.frame = frameOf(pose, clock);
    sprite.mirrored = isMirrored(file, pose, facing);
    return sprite;
  }
}
