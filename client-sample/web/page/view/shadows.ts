import { BufferGeometry, DoubleSide, Float32BufferAttribute, Mesh, ShaderMaterial } from "three";

import { clamp } from "../../src/units.js";
import { type Box, sizeOf } from "./box.js";
import type { Floors } from "./floors.js";

const SPILL = 0.5;
const HIGHEST_CASTER = 6;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [-1, 1],
] as const;

// `spot` is a vertex's place from the shadow's middle, then the half size of its square core,
// both in widths of the blurred edge.
const MATERIAL = new ShaderMaterial({
  vertexShader: `
attribute vec4 spot;
varying vec4 at;
void main() {
  at = spot;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
}`,
  fragmentShader: `
varying vec4 at;
void main() {
  float away = length(max(abs(at.xy) - at.zw, 0.));
  gl_FragColor = vec4(.14, .1, .2, .22 * (1. - smoothstep(.35, 1., away)));
}`,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
});

export interface Caster {
  box: Box;
  round: boolean;
}

/** The soft shadows that solids cast on the floors under them, as one mesh. */
export function shadowMesh(casters: Caster[], floors: Floors): Mesh {
  const positions: number[] = [];
  const spots: number[] = [];
  for (const { box, round } of casters) {
    const size = sizeOf(box);
    const x = box.min.x + size.x / 2;
    const z = box.min.z + size.z / 2;
    const floor = size.y > 0.3 && floors.under(x, box.min.y - 0.2, z);
    if (!floor || box.min.y - floor.max.y > (round ? HIGHEST_CASTER : 1)) continue;
    const blur = round ? Math.min(size.x, size.z) * 0.85 : SPILL;
    const [wide, deep] = round ? [0, 0] : [size.x / 2, size.z / 2];
    for (const [right, far] of CORNERS) {
      const atX = clamp(x + right * (wide + blur), floor.min.x, floor.max.x);
      const atZ = clamp(z + far * (deep + blur), floor.min.z, floor.max.z);
      positions.push(atX, floor.max.y + 0.02, atZ);
      spots.push((atX - x) / blur, (atZ - z) / blur, wide / blur, deep / blur);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("spot", new Float32BufferAttribute(spots, 4));
  return new Mesh(geometry, MATERIAL);
}
