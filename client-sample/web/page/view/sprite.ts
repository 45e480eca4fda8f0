import { type ArtFile, type Sprite as Cell, UNIT, type Vec } from "../../src/index.js";
import { TURN } from "./box.js";
import { type Card, Layer } from "./cards.js";
import { parseColor, WHITE } from "./color.js";
import type { Stage } from "./stage.js";

type Pose = ArtFile["poses"][number];
type Facing = "up" | "down" | "left" | "right";
type PoseTable = Map<string, Partial<Record<Facing | "any", Pose>>>;

const poseTables = new WeakMap<ArtFile, PoseTable>();

function facingOf(turns: number): Facing {
  const away = Math.cos(turns * TURN);
  if (Math.abs(away) > 0.5) return away > 0 ? "up" : "down";
  return Math.sin(turns * TURN) < 0 ? "left" : "right";
}

/** The pose of that name, for that facing if the look has one for it. */
export function findPose(file: ArtFile, name: string, turns: number): Pose | undefined {
  let table = poseTables.get(file);
  if (!table) {
    table = new Map();
    poseTables.set(file, table);
    for (const pose of file.poses) {
      const [base = "", facing = "any"] = pose.name.toLowerCase().split(".");
      table.set(base, { ...table.get(base), [facing]: pose });
    }
  }
  const variants = table.get(name);
  return variants?.[facingOf(turns)] ?? variants?.any;
}

export function frameOf(pose: Pose | undefined, seconds: number): number {
  if (!pose) return 0;
  const step = pose.ms > 0 ? Math.floor((seconds * 1000) / pose.ms) : 0;
  return pose.frames[step % pose.frames.length] ?? 0;
}

export function isMirrored(file: ArtFile, pose: Pose | undefined, turns: number): boolean {
  if (file.faces === "none" || pose?.name.endsWith(".left") || pose?.name.endsWith(".right"))
    return file.mirrored;
  return Math.sin(turns * TURN) < -0.1 !== (file.faces === "left");
}

/** How far an upright look reaches above its feet. */
export function heightOf(file: ArtFile, box: Vec): number {
  return ((file.size_y / UNIT || box.y) * file.anchor_y) / 1000;
}

/** One frame of a picture, in a colour. Each user keeps one and sets it anew for each card. */
export class Sprite {
  file!: ArtFile;
  color = WHITE;
  frame = 0;
  mirrored = false;

  constructor(private readonly stage: Stage) {}

  /** Takes the picture's `idle` frame for a time, in its own colour unless one is given. */
  set(file: ArtFile, color: number | undefined, seconds: number): this {
    this.file = file;
    this.color = color ?? parseColor(file.color, WHITE);
    this.frame = frameOf(findPose(file, "idle", 0.5), seconds);
    this.mirrored = false;
    return this;
  }

  /** A card that shows it and has yet to be placed. There is none until the picture has loaded. */
  card(layer: Layer, depth: number): Card | undefined {
    const { width, height, frame_width: wide, frame_height: high } = this.file;
    const texture = this.stage.textures.get(this.file, this.color);
    if (!texture) return undefined;
    const { margin_x: left, margin_y: top, spacing } = this.file;
    const columns = Math.max(Math.floor((width - left + spacing) / (wide + spacing)), 1);
    const rows = Math.max(Math.floor((height - top + spacing) / (high + spacing)), 1);
    const frame = this.frame % (columns * rows);
    const card = this.stage.cards.deal(texture, layer, depth);
    return this.crop(
      card,
      left + (frame % columns) * (wide + spacing),
      top + Math.floor(frame / columns) * (high + spacing),
      wide,
      high,
    );
  }

  /** Makes a standing card show any part of the sheet, with that part's origin at its middle. */
  cut(card: Card, { x, y, width, height, originX, originY }: Cell): void {
    const { frame_width: wide, frame_height: high } = this.file;
    card.corner.addScaledVector(card.across, 0.5 - originX / wide);
    card.corner.addScaledVector(card.up, 0.5 - (height - originY) / high);
    card.across.multiplyScalar(width / wide);
    card.up.multiplyScalar(height / high);
    this.crop(card, x, y, width, height);
  }

  /** Shows those pixels of the sheet, less a sliver that would blend with their neighbours. */
  private crop(card: Card, x: number, y: number, wide: number, high: number): Card {
    const { width, height } = this.file;
    const inset = Math.min(wide / 200, 0.5);
    const across = (wide - 2 * inset) / width;
    const down = (high - 2 * inset) / height;
    card.cell.set((x + inset) / width, (y + inset) / height, across, down);
    return card;
  }

  /** Stands it with its anchor at a point. `wide` and `high` serve a look that has no size. */
  stand(
    x: number,
    y: number,
    z: number,
    wide: number,
    high: number,
    layer = Layer.Upright,
  ): Card | undefined {
    const { size_x, size_y, anchor_x, anchor_y } = this.file;
    const w = (size_x / UNIT || wide) * (this.mirrored ? -1 : 1);
    const h = size_y / UNIT || high;
    return this.card(layer, z)?.stand(
      x,
      y,
      z,
      (-w * anchor_x) / 1000,
      h * (anchor_y / 1000 - 1),
      w,
      h,
    );
  }

  /** Stands it with its middle at a point, whatever its own size and anchor. */
  centre(x: number, y: number, z: number, size: number, layer = Layer.Upright): Card | undefined {
    const longest = Math.max(this.file.frame_width, this.file.frame_height);
    const w = ((size * this.file.frame_width) / longest) * (this.mirrored ? -1 : 1);
    const h = (size * this.file.frame_height) / longest;
    return this.card(layer, z)?.stand(x, y, z, -w / 2, -h / 2, w, h);
  }

  /** A card for a face of a box. A look with a size is tiled, and one without is stretched. */
  face(
    layer: Layer,
    depth: number,
    u: number,
    v: number,
    wide: number,
    high: number,
  ): Card | undefined {
    const card = this.card(layer, depth)?.lead(0.05);
    const across = this.file.size_x / UNIT;
    const up = this.file.size_y / UNIT;
    return across && up ? card?.tile(u / across, v / up, wide / across, high / up) : card;
  }
}
