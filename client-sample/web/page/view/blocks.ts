import { DoubleSide, Group, Mesh, ShaderMaterial, type Texture, Vector3 } from "three";

import { type ArtFile, UNIT } from "../../src/index.js";
import type { Art } from "./art.js";
import { type Box, sizeOf } from "./box.js";
import { blue, green, parseColor, red } from "./color.js";
import { GLSL_GLOOM, type Light } from "./light.js";
import {
  addPanes,
  addRamp,
  addRoundSide,
  addRoundTop,
  addSides,
  addTop,
  Surface,
  topCorners,
} from "./shapes.js";
import type { Textures } from "./textures.js";

const PLAIN_COLOR = 0xa9a39a;
const USUAL_TILE = 2;
const FRINGE = 0.3;

/** The ground plan of a solid that belongs to the interior. It lies within any room. */
const ALWAYS_LIT = [1e6, 1e6, -1e6, -1e6];

const VERTEX = `
attribute float shade;
attribute vec4 plan;
uniform vec4 room;
uniform float dimness;
varying vec2 at;
varying float shading, gloom;
void main() {
  at = uv;
  shading = shade;
  gloom = any(lessThan(plan.xy, room.xy)) || any(greaterThan(plan.zw, room.zw)) ? dimness : 0.;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
}`;

const FRAGMENT = `
uniform sampler2D map;
uniform bool loaded;
uniform vec3 color, daylight;
varying vec2 at;
varying float shading, gloom;
void main() {
  vec4 texel = loaded ? texture2D(map, at) : vec4(0.);
  vec3 paint = texel.rgb + color * (1. - texel.a);
  paint = mix(paint, shading < 0. ? vec3(1.) : vec3(.16, .14, .28), abs(shading)) * daylight;
  gl_FragColor = vec4(mix(paint, ${GLSL_GLOOM}, gloom), 1.);
}`;

/** A solid, as far as it is drawn. */
export interface Solid extends Box {
  look: string;
  color: string;
  /** Whether it is part of the interior that the player is in. */
  indoors: boolean;
}

/** The flare of a solid that is round, or 0 for a square one. */
export function flareOf(solid: Solid): number {
  const size = sizeOf(solid);
  const look = solid.look.toLowerCase();
  if (look === "mushroom") return 1.14;
  if (look === "leaves") return 1;
  const post = Math.abs(size.x - size.z) < 0.01 && size.y >= size.x * 0.9;
  return post && (look === "trunk" || look === "sand") ? 1.12 : 0;
}

/** Smaller solids swell by a hair, so that a path wins over the lawn that it is level with. */
function swollen(box: Box): Box {
  const { min, max } = box;
  const size = sizeOf(box);
  const by = 0.02 / (2 + Math.log2(1 + size.x * size.z));
  return {
    min: { x: min.x - by, y: min.y, z: min.z - by },
    max: { x: max.x + by, y: max.y + by, z: max.z + by },
  };
}

class Batch {
  readonly surface: Surface;
  readonly map = { value: null as Texture | null };
  readonly loaded = { value: false };

  constructor(
    readonly file: ArtFile | undefined,
    readonly color: number,
  ) {
    const [wide, high] = [(file?.size_x ?? 0) / UNIT, (file?.size_y ?? 0) / UNIT];
    this.surface = new Surface(wide || USUAL_TILE, high || USUAL_TILE);
  }

  mesh({ daylight, dimness, room }: Light): Mesh {
    const color = { value: new Vector3(red(this.color), green(this.color), blue(this.color)) };
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: { map: this.map, loaded: this.loaded, color, daylight, dimness, room },
      side: DoubleSide,
    });
    return new Mesh(this.surface.geometry(), material);
  }
}

/** Solids merged into one mesh for each texture. They are flat colours until that has loaded. */
export class Blocks {
  readonly group = new Group();
  private readonly batches = new Map<string, Batch>();

  constructor(private readonly art: Art) {}

  add(solid: Solid): void {
    const box = swollen(solid);
    const { top, side } = this.surfacesOf(solid);
    const look = solid.look.toLowerCase();
    const flare = flareOf(solid);
    const high = box.max.y - box.min.y;
    if (flare) {
      const sawn = look === "trunk" && this.art.find("terrain", "rings");
      addRoundSide(side, box, flare);
      addRoundTop(sawn ? this.surface(sawn, solid) : top, box, Boolean(sawn));
      return;
    }
    addTop(top, box, high > 0.12);
    const corners = topCorners(box);
    if (look === "grass") {
      const turf = Math.max(box.max.y - FRINGE, box.min.y);
      addSides(top, corners, turf);
      for (const corner of corners) corner.y = turf;
    }
    (look === "window" ? addPanes : addSides)(side, corners, box.min.y);
  }

  addRamp(steps: [Solid, ...Solid[]]): void {
    const [first] = steps;
    const last = steps.at(-1) ?? first;
    const whole = { min: { ...first.min }, max: { ...first.max } };
    for (const axis of ["x", "y", "z"] as const) {
      whole.min[axis] = Math.min(first.min[axis], last.min[axis]);
      whole.max[axis] = Math.max(first.max[axis], last.max[axis]);
    }
    const { top, side } = this.surfacesOf(first);
    addRamp(top, side, first, last, whole);
  }

  /** Makes the meshes, once all has been added. */
  finish(light: Light): this {
    for (const batch of this.batches.values()) this.group.add(batch.mesh(light));
    return this;
  }

  dress(textures: Textures): void {
    for (const { file, color, map, loaded } of this.batches.values()) {
      map.value = (file && textures.get(file, color)) ?? null;
      loaded.value = map.value !== null;
    }
  }

  dispose(): void {
    for (const mesh of this.group.children as Mesh<Mesh["geometry"], ShaderMaterial>[]) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
    this.group.removeFromParent();
  }

  private topOf(solid: Solid): ArtFile | undefined {
    return this.art.find("terrain", solid.look, "plain");
  }

  private surfacesOf(solid: Solid): { top: Surface; side: Surface } {
    const top = this.topOf(solid);
    const side = this.art.find("terrain", `${top?.name}.side`) ?? top;
    return { top: this.surface(top, solid), side: this.surface(side, solid) };
  }

  private surface(file: ArtFile | undefined, solid: Solid): Surface {
    const { min, max } = solid;
    const color = parseColor(solid.color, parseColor(this.topOf(solid)?.color, PLAIN_COLOR));
    const key = `${file?.name} ${color}`;
    const batch = this.batches.get(key) ?? new Batch(file, color);
    this.batches.set(key, batch);
    batch.surface.plan = solid.indoors ? ALWAYS_LIT : [min.x, min.z, max.x, max.z];
    return batch.surface;
  }
}
