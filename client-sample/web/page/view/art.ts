import type { ArtFile, Client, Entity, Item } from "../../src/index.js";
import { cssColor, parseColor, WHITE } from "./color.js";
import { iconNames, lookNames, skyName, wordsOf } from "./names.js";

const WORLD_FONT = "World";
const MAX_RASTER_SIDE = 4096;
/** An SVG with a small viewBox is enlarged until a frame has this many pixels. */
const LEAST_VECTOR_FRAME = 192;

/** The server's art: which file stands for what, and the files themselves. */
export class Art {
  /** Rises whenever a search may give another answer than before. */
  version = 0;
  private readonly files = new Map<string, ArtFile>();
  private readonly downloads = new Map<string, Promise<Blob>>();
  private readonly iconUrls = new Map<string, Promise<string>>();
  private font: FontFace | undefined;

  constructor(private readonly client: Client) {
    client.on("art", () => this.list());
    this.list();
  }

  /** The first of the names that has a file. */
  find(kind: ArtFile["kind"], ...names: string[]): ArtFile | undefined {
    for (const name of names) {
      const file = this.files.get(`${kind}/${name.toLowerCase()}`);
      if (file) return file;
    }
    return undefined;
  }

  /** None for an item that shows its icon, a block of terrain, or a thing that is not seen. */
  look(entity: Entity): ArtFile | undefined {
    const own = this.find("look", entity.look);
    const blocky = entity.kind === "gate" || entity.kind === "crate";
    if (own || (blocky && this.find("terrain", entity.look))) return own;
    const sheet = this.client.sprite(entity.id)?.sheet ?? "";
    return this.find("look", ...lookNames(entity, this.client.items.get(entity.item), sheet));
  }

  icon(item: Item | undefined): ArtFile | undefined {
    if (!item) return this.find("icon", "item");
    const words = wordsOf(item);
    return (
      this.find("icon", item.id) ??
      this.client.art?.files.find(
        (file) => file.kind === "icon" && file.words.some((word) => words.includes(word)),
      ) ??
      this.find("icon", ...iconNames(item))
    );
  }

  sky(): ArtFile | undefined {
    return this.find("sky", this.ofMap()?.sky ?? "", skyName(this.client.map?.area ?? 0));
  }

  /** The name of the current map's music, or "". */
  music(): string {
    return this.ofMap()?.music ?? "";
  }

  /** A PNG of an item's icon, for an `img`. It is "" if there is none to be had. */
  iconUrl(item: Item | string, color?: string): Promise<string> {
    const known = typeof item === "string" ? this.client.items.get(item) : item;
    const file = this.icon(known);
    if (!file) return Promise.resolve("");
    const paint = parseColor(color, parseColor(known?.color, parseColor(file.color, WHITE)));
    const key = `${file.hash} ${paint}`;
    const url =
      this.iconUrls.get(key) ??
      this.rasterise(file, paint).then(
        (sheet) => firstFrame(file, sheet).toDataURL(),
        () => "",
      );
    this.iconUrls.set(key, url);
    return url;
  }

  /** A picture in a thing's colour. An SVG is only ever an image, so its scripts never run. */
  async rasterise(file: ArtFile, color: number): Promise<HTMLCanvasElement> {
    const vector = file.type === "svg";
    const picture = await this.load(file, async (blob) => {
      if (!vector) return createImageBitmap(blob);
      const text = (await blob.text()).replaceAll("currentColor", cssColor(color));
      const image = new Image();
      image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
      await image.decode();
      return image;
    });
    const wanted = vector ? LEAST_VECTOR_FRAME / Math.max(file.frame_width, file.frame_height) : 1;
    const scale = Math.min(
      Math.max(Math.ceil(wanted), 1),
      MAX_RASTER_SIDE / Math.max(file.width, file.height),
    );
    const pen = newPen(file.width * scale, file.height * scale);
    const { width, height } = pen.canvas;
    pen.drawImage(picture, 0, 0, width, height);
    if (file.tint) {
      pen.globalCompositeOperation = "multiply";
      pen.fillStyle = cssColor(color);
      pen.fillRect(0, 0, width, height);
      pen.globalCompositeOperation = "destination-in";
      pen.drawImage(picture, 0, 0, width, height);
    }
    return pen.canvas;
  }

  /** A file that cannot be fetched or decoded leaves the list, so the next best stands in. */
  async load<T>(file: ArtFile, decode: (blob: Blob) => Promise<T>): Promise<T> {
    const download = this.downloads.get(file.hash) ?? fetchBlob(this.client.artUrl(file));
    this.downloads.set(file.hash, download);
    try {
      return await decode(await download);
    } catch (error) {
      console.warn(`Cannot load the ${file.kind} "${file.name}": ${String(error)}`);
      this.downloads.delete(file.hash);
      if (this.files.get(keyOf(file)) === file && this.files.delete(keyOf(file))) this.version++;
      throw error;
    }
  }

  private ofMap(): { sky: string; music: string } | undefined {
    return this.client.art?.maps.find(({ map }) => map === this.client.map?.id);
  }

  private list(): void {
    this.files.clear();
    this.iconUrls.clear();
    for (const file of this.client.art?.files ?? []) this.files.set(keyOf(file), file);
    this.version++;
    this.loadFont().catch(() => undefined);
  }

  private async loadFont(): Promise<void> {
    const file = this.find("font", "font");
    const font =
      file &&
      (await this.load(file, async (blob) =>
        new FontFace(WORLD_FONT, await blob.arrayBuffer()).load(),
      ));
    if (this.font) document.fonts.delete(this.font);
    if (font) document.fonts.add(font);
    document.documentElement.style.setProperty("--world-font", font ? WORLD_FONT : null);
    this.font = font;
  }
}

function keyOf(file: ArtFile): string {
  return `${file.kind}/${file.name.toLowerCase()}`;
}

async function fetchBlob(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.blob();
}

/** A blank canvas to draw on. It stays in memory, since a lost GPU would take its pixels along. */
export function newPen(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.round(width), 1);
  canvas.height = Math.max(Math.round(height), 1);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no memory for a canvas");
  return pen;
}

function firstFrame(file: ArtFile, sheet: HTMLCanvasElement): HTMLCanvasElement {
  const scale = sheet.width / file.width;
  const pen = newPen(file.frame_width * scale, file.frame_height * scale);
  pen.drawImage(sheet, 0, 0);
  return pen.canvas;
}
