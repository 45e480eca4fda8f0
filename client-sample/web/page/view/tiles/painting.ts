import { Group, Vector2 } from "three";

import { type EventOf, readCells, type TileLayer, UNIT } from "../../../src/index.js";
import type { Art } from "../art.js";
import type { Stage } from "../stage.js";
import { Atlas } from "./atlas.js";
import { Layout, type Region } from "./layout.js";
import { Sheet } from "./sheet.js";

type Tiles = EventOf<"tiles">;

/** How far beyond the screen tiles are laid out, in units, so that few frames need it done anew. */
const SLACK = 4;

interface Loaded {
  map: Tiles;
  atlas: Atlas;
  /** A pixel's size in units. */
  pixel: Vector2;
  layers: { layout: Layout; sheet: Sheet }[];
  /** What the sheets hold. */
  region?: Region;
}

/** A grid that does not arrive is empty. */
async function loadCells(art: Art, layer: TileLayer): Promise<Uint32Array> {
  const cells = layer.cells && art.load(layer.cells, (blob) => readCells(layer, blob));
  return (await cells?.catch(() => undefined)) ?? new Uint32Array();
}

async function load(art: Art, map: Tiles): Promise<Loaded> {
  const [atlas, grids] = await Promise.all([
    Atlas.load(art, map),
    Promise.all(map.layers.map((layer) => loadCells(art, layer))),
  ]);
  const side = map.tile_size / UNIT;
  const pixel = new Vector2(side / map.tile_width, side / map.tile_height);
  const lastBelow = map.layers.findLastIndex((layer) => !layer.above);
  const layers = map.layers.map((layer, index) => ({
    layout: new Layout(map, layer, grids[index] as Uint32Array),
    sheet: new Sheet(atlas, layer, pixel, { index, overlay: index > lastBelow }),
  }));
  return { map, atlas, pixel, layers };
}

function holds(outer: Region, inner: Region): boolean {
  const { left, top, right, bottom } = inner;
  return left >= outer.left && top >= outer.top && right <= outer.right && bottom <= outer.bottom;
}

/** The tiles of the player's map. After a reload the old ones stay until the new have arrived. */
export class Painting {
  readonly group = new Group();
  private wanted: Tiles | undefined;
  private loaded: Loaded | undefined;
  private failed: Tiles | undefined;
  private ms = 0;

  constructor(private readonly stage: Stage) {}

  get loading(): boolean {
    return this.wanted !== undefined && this.wanted !== this.failed && !this.loaded;
  }

  draw(): void {
    const { client, camera, idleTime } = this.stage;
    if (client.tiles !== this.wanted) this.want(client.tiles);
    if (this.loaded?.map.map !== client.map?.id) this.replace(undefined);
    const { loaded } = this;
    this.group.visible = camera.placed && client.tiles !== undefined;
    if (!loaded || !this.group.visible) return;
    const ms = idleTime * 1000;
    const stale = ms < this.ms || !loaded.region || !holds(loaded.region, this.seen(loaded, 0));
    if (stale || !loaded.region) loaded.region = this.seen(loaded, SLACK);
    this.ms = ms;
    for (const { layout, sheet } of loaded.layers)
      if (stale || ms >= layout.changesAt) sheet.show(layout.place(loaded.region, ms));
  }

  dispose(): void {
    this.wanted = undefined;
    this.replace(undefined);
  }

  private seen({ pixel }: Loaded, slack: number): Region {
    const { camera } = this.stage;
    const from = camera.planAt(0, 0, 0);
    const to = camera.planAt(camera.width, camera.height, 0);
    return {
      left: (from.x - slack) / pixel.x,
      top: -(from.z + slack) / pixel.y,
      right: (to.x + slack) / pixel.x,
      bottom: -(to.z - slack) / pixel.y,
    };
  }

  private want(map: Tiles | undefined): void {
    this.wanted = map;
    if (!map) return;
    load(this.stage.art, map).then(
      (loaded) => this.wanted === map && this.replace(loaded),
      (error) => {
        this.failed = map;
        console.warn(`Cannot draw the map "${map.map}": ${String(error)}`);
      },
    );
  }

  private replace(next: Loaded | undefined): void {
    this.loaded?.atlas.dispose();
    for (const { sheet } of this.loaded?.layers ?? []) sheet.dispose();
    this.group.clear();
    for (const { sheet } of next?.layers ?? []) this.group.add(sheet.group);
    this.loaded = next;
  }
}
