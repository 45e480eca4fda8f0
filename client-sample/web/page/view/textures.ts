import { CanvasTexture, NearestFilter, RepeatWrapping, type Texture } from "three";

import type { ArtFile } from "../../src/index.js";
import { type Art, newPen } from "./art.js";
import { TURN } from "./box.js";
import { WHITE } from "./color.js";

/** A PNG with frames no larger than this is pixel art, and stays sharp when enlarged. */
export const PIXEL_ART_FRAME = 64;

interface Entry {
  texture: Texture | undefined;
  used: boolean;
}

export function textureOf(canvas: HTMLCanvasElement): Texture {
  return Object.assign(new CanvasTexture(canvas), { flipY: false, premultiplyAlpha: true });
}

/** A white shape for shadows and particles, drawn between -1 and 1. */
function shape(draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const pen = newPen(64, 64);
  pen.setTransform(31, 0, 0, 31, 32, 32);
  pen.fillStyle = "white";
  draw(pen);
  pen.fill();
  return textureOf(pen.canvas);
}

/** The art's pictures on the GPU, each in the colours that it is wanted in. */
export class Textures {
  readonly dot = shape((pen) => pen.arc(0, 0, 1, 0, TURN));
  readonly star = shape((pen) => {
    pen.moveTo(1, 0);
    for (let i = 1; i <= 4; i++)
      pen.quadraticCurveTo(0, 0, Math.cos((i * TURN) / 4), Math.sin((i * TURN) / 4));
  });
  readonly blur = shape((pen) => {
    const fading = pen.createRadialGradient(0, 0, 0.55, 0, 0, 1);
    fading.addColorStop(0, "#ffff");
    fading.addColorStop(1, "#fff0");
    pen.fillStyle = fading;
    pen.rect(-1, -1, 2, 2);
  });
  private readonly entries = new Map<ArtFile, Map<number, Entry>>();

  constructor(private readonly art: Art) {}

  /** Nothing until it has loaded. */
  get(file: ArtFile, color: number): Texture | undefined {
    const paint = file.type === "svg" || file.tint ? color : WHITE;
    const entry = this.entries.get(file)?.get(paint) ?? this.load(file, paint);
    entry.used = true;
    return entry.texture;
  }

  /** Frees those that nobody has asked for since the last sweep. */
  sweep(): void {
    for (const [file, colors] of this.entries) {
      for (const [color, entry] of colors) {
        if (!entry.used) {
          entry.texture?.dispose();
          colors.delete(color);
        }
        entry.used = false;
      }
      if (colors.size === 0) this.entries.delete(file);
    }
  }

  dispose(): void {
    for (const colors of this.entries.values())
      for (const { texture } of colors.values()) texture?.dispose();
    this.entries.clear();
  }

  private load(file: ArtFile, color: number): Entry {
    const entry: Entry = { texture: undefined, used: true };
    const colors = this.entries.get(file) ?? new Map<number, Entry>();
    this.entries.set(file, colors.set(color, entry));
    this.art.rasterise(file, color).then(
      (canvas) => {
        const texture = (entry.texture = textureOf(canvas));
        if (file.kind === "terrain" || file.kind === "sky") texture.wrapS = RepeatWrapping;
        if (file.kind === "terrain") texture.wrapT = RepeatWrapping;
        if (file.type === "png" && Math.max(file.frame_width, file.frame_height) <= PIXEL_ART_FRAME)
          texture.magFilter = NearestFilter;
      },
      () => undefined, // Art has said why, and offers another file from now on.
    );
    return entry;
  }
}
