import { LinearFilter, NearestFilter, type Texture } from "three";

import type { ArtFile, EventOf, Tile } from "../../../src/index.js";
import { type Art, newPen } from "../art.js";
import { parseColor, WHITE } from "../color.js";
import { PIXEL_ART_FRAME, textureOf } from "../textures.js";

type Tiles = EventOf<"tiles">;
type Picture = ImageBitmap | HTMLCanvasElement;

/** Every WebGL 2 has textures of this side. A larger tile gets a page to itself. */
const PAGE_SIDE = 2048;
const MAX_SIDE = 4096;
/** No screen shows a cell much larger, so finer tiles are scaled down. */
const MAX_CELL_PIXELS = 128;

/** Where a tile's picture is, in the pixels of a page. */
export interface Patch {
  page: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The tiles in use, copied to few textures, so that a layer of many images is few draws. */
export class Atlas {
  readonly pages: Texture[];
  private readonly patches = new Map<Tile, Patch>();

  private constructor(map: Tiles, pictures: (Picture | undefined)[]) {
    const tiles = map.tiles.filter((tile) => pictures[tile.image]);
    const sizes = this.pack(tiles, Math.min(MAX_CELL_PIXELS / map.tile_width, 1));
    const pens = sizes.map(({ width, height }) => newPen(width, height));
    for (const [tile, { page, x, y, width, height }] of this.patches) {
      const picture = pictures[tile.image] as Picture;
      pens[page]?.drawImage(picture, tile.x, tile.y, tile.width, tile.height, x, y, width, height);
    }
    const magFilter = map.tile_width <= PIXEL_ART_FRAME ? NearestFilter : LinearFilter;
    const filters = { magFilter, minFilter: LinearFilter, generateMipmaps: false };
    this.pages = pens.map((pen) => Object.assign(textureOf(pen.canvas), filters));
  }

  /** The tiles of an image that does not arrive are left out. */
  static async load(art: Art, map: Tiles): Promise<Atlas> {
    const pictures = map.images.map(({ file, transparent }) =>
      decode(art, file).then(
        (picture) => (transparent ? without(transparent, picture) : picture),
        () => undefined,
      ),
    );
    return new Atlas(map, await Promise.all(pictures));
  }

  patchOf(tile: Tile): Patch | undefined {
    return this.patches.get(tile);
  }

  dispose(): void {
    for (const page of this.pages) page.dispose();
  }

  /** Puts the tiles on shelves, the tallest first. Returns the size of each page. */
  private pack(tiles: Tile[], scale: number): { width: number; height: number }[] {
    let size = { width: 0, height: 0 };
    const sizes = [size];
    let [x, y] = [0, 0];
    for (const tile of tiles.sort((a, b) => b.height - a.height)) {
      const shrink = Math.min(scale, MAX_SIDE / Math.max(tile.width, tile.height));
      const width = Math.max(Math.round(tile.width * shrink), 1);
      const height = Math.max(Math.round(tile.height * shrink), 1);
      if (x + width > PAGE_SIDE) [x, y] = [0, size.height];
      if (y > 0 && y + height > PAGE_SIDE) {
        sizes.push((size = { width: 0, height: 0 }));
        [x, y] = [0, 0];
      }
      this.patches.set(tile, { page: sizes.length - 1, x, y, width, height });
      x += width;
      size.width = Math.max(size.width, x);
      size.height = Math.max(size.height, y + height);
    }
    return sizes;
  }
}

async function decode(art: Art, file: ArtFile): Promise<Picture> {
  // Tiled ignores a file's gamma, and a transparent colour must match exactly.
  if (file.type !== "svg")
    return art.load(file, (blob) => createImageBitmap(blob, { colorSpaceConversion: "none" }));
  const { width, height } = file;
  const drawn = await art.rasterise({ ...file, frame_width: width, frame_height: height }, WHITE);
  const pen = newPen(width, height);
  pen.drawImage(drawn, 0, 0, width, height);
  return pen.canvas;
}

function without(transparent: string, picture: Picture): Picture {
  const pen = newPen(picture.width, picture.height);
  pen.drawImage(picture, 0, 0);
  const pixels = pen.getImageData(0, 0, picture.width, picture.height);
  const view = new DataView(pixels.data.buffer);
  const unwanted = parseColor(transparent, -1);
  for (let at = 0; at < view.byteLength; at += 4)
    if (view.getUint32(at) >>> 8 === unwanted) view.setUint32(at, 0);
  pen.putImageData(pixels, 0, 0);
  return pen.canvas;
}
