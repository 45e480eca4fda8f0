import { type ArtFile, UNIT, type Vec } from "../../src/index.js";
import type { Solid } from "./blocks.js";
import { sizeOf } from "./box.js";
import { Layer } from "./cards.js";
import { GLOOM } from "./light.js";
import { parseColor, WHITE } from "./color.js";
import { Sprite } from "./sprite.js";
import type { Stage } from "./stage.js";

const SEE_THROUGH = 0.35;
/** A reed's leaves reach beyond its thin box. */
const LEAST_WIDTH = 0.5;

interface CutOut {
  file: ArtFile;
  color: number;
  feet: Vec;
  wide: number;
  high: number;
  /** How far the front of its box is before the picture. */
  lead: number;
  indoors: boolean;
  opacity: number;
}

/** The look of a solid that is drawn as a cut-out, or "". */
function cutOutName(solid: Solid, size: Vec): string {
  const look = solid.look.toLowerCase();
  if (look !== "leaves") return look === "crystal" ? look : "";
  if (size.x < 0.6) return size.y > size.x ? "stem" : "flower";
  return size.y < 0.8 ? "" : "canopy";
}

/** Solids that are pictures rather than blocks: treetops, reeds, flowers and crystals. */
export class Scenery {
  private readonly cutOuts: CutOut[] = [];
  private readonly sprite: Sprite;

  constructor(private readonly stage: Stage) {
    this.sprite = new Sprite(stage);
  }

  /** False if the solid is a block after all. */
  add(solid: Solid): boolean {
    const size = sizeOf(solid);
    const name = cutOutName(solid, size);
    const file = this.stage.art.find("look", name);
    if (!file) return false;
    const bulge = name === "canopy" ? size.z * 0.24 : 0;
    const { x, y, z } = solid.min;
    this.cutOuts.push({
      file,
      color: parseColor(solid.color, parseColor(file.color, WHITE)),
      feet: { x: x + size.x / 2, y: y - bulge, z: z + size.z / 2 },
      wide: file.size_x / UNIT || Math.max(size.x, LEAST_WIDTH),
      high: file.size_y / UNIT || size.y + 2 * bulge,
      lead: size.z / 2,
      indoors: solid.indoors,
      opacity: 1,
    });
    return true;
  }

  draw(seconds: number): void {
    const { camera, light, idleTime } = this.stage;
    for (const cutOut of this.cutOuts) {
      const { file, feet, wide, high, lead } = cutOut;
      if (!camera.sees(feet, Math.max(wide, high))) continue;
      const wanted = this.hidesPlayer(cutOut) ? SEE_THROUGH : 1;
      cutOut.opacity += (wanted - cutOut.opacity) * Math.min(seconds * 8, 1);
      const card = this.sprite
        .set(file, cutOut.color, idleTime + Math.abs(feet.x))
        .card(Layer.Upright, feet.z - lead)
        ?.stand(feet.x, feet.y, feet.z, -wide / 2, high * (file.anchor_y / 1000 - 1), wide, high);
      if (!card) continue;
      card.up.x = 0.04 * Math.sin(idleTime * 1.3 + feet.x);
      card.lead(lead + 0.3).paint(light.daylightColor, cutOut.opacity);
      if (!cutOut.indoors) card.wash(GLOOM, light.gloomAt(feet));
    }
  }

  private hidesPlayer({ feet, wide, high, lead }: CutOut): boolean {
    const { camera, client } = this.stage;
    const player = client.self?.position;
    if (!player || player.z < feet.z - lead || wide < 1.5) return false;
    const scale = camera.scaleAt(feet.z);
    const across = camera.screenX(player.x, player.z) - camera.screenX(feet.x, feet.z);
    const up = camera.screenY(feet.y, feet.z) - camera.screenY(player.y + 1.2, player.z);
    return Math.abs(across) < (wide / 2) * scale && up > 0 && up < high * scale;
  }
}
