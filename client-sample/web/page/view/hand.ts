import {
  DoubleSide,
  GreaterDepth,
  InstancedBufferGeometry,
  LessEqualDepth,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
} from "three";

import type { Card } from "./cards.js";

/** Where a card shows: where no terrain is before it, only where some is, or in both. */
export enum Sight {
  Clear,
  Hidden,
  Always,
}

// Every WebGL 2 has 256 vectors of uniforms for vertices. More textures saved no script.
const MAX_CARDS = 32;
const VECTORS_A_CARD = 7;
const SLOTS = 8;

const VERTEX = `
uniform vec4 cards[${MAX_CARDS * VECTORS_A_CARD}];
varying vec2 at;
flat varying vec4 cell, paint, wash;
flat varying float slot, tiled;
void main() {
  int i = gl_InstanceID * ${VECTORS_A_CARD};
  vec4 corner = cards[i], across = cards[i + 1], up = cards[i + 2], tiles = cards[i + 3];
  cell = cards[i + 4];
  paint = cards[i + 5];
  wash = cards[i + 6];
  float lead = corner.w;
  slot = across.w;
  tiled = up.w;
  at = tiles.xy + uv * tiles.zw;
  vec4 seen = viewMatrix * vec4(corner.xyz + across.xyz * uv.x + up.xyz * uv.y, 1.);
  gl_Position = projectionMatrix * seen;
  vec4 nearer = projectionMatrix * (seen - vec4(0., 0., lead, 0.));
  gl_Position.z = nearer.z / nearer.w * gl_Position.w;
}`;

/** GLSL picks a texture only by a constant, so this halves the slots until one is left. */
function choice(first: number, count: number): string {
  if (count === 1) return `textureGrad(maps[${first}], place, dx, dy)`;
  const half = count / 2;
  return `(slot < ${first + half}. ? ${choice(first, half)} : ${choice(first + half, half)})`;
}

const FRAGMENT = `
uniform sampler2D maps[${SLOTS}];
varying vec2 at;
flat varying vec4 cell, paint, wash;
flat varying float slot, tiled;
void main() {
  vec2 within = tiled > 0. ? fract(at) : clamp(at, 0., 1.);
  vec2 place = cell.xy + vec2(within.x, 1. - within.y) * cell.zw;
  vec2 dx = dFdx(at) * cell.zw * .75, dy = dFdy(at) * cell.zw * .75;
  vec4 texel = ${choice(0, SLOTS)};
  gl_FragColor = vec4(mix(texel.rgb * paint.rgb, wash.rgb * texel.a, wash.a), texel.a) * paint.a;
}`;

const SQUARE = new PlaneGeometry();

/** Cards that are drawn in order by one call, since a call costs far more script than a card. */
export class Hand {
  private readonly numbers = new Float32Array(MAX_CARDS * VECTORS_A_CARD * 4);
  private readonly textures = new Array<Texture | null>(SLOTS).fill(null);
  private sight = Sight.Clear;
  readonly mesh = new Mesh(
    new InstancedBufferGeometry()
      .setIndex(SQUARE.index)
      .setAttribute("position", SQUARE.getAttribute("position"))
      .setAttribute("uv", SQUARE.getAttribute("uv")),
    new ShaderMaterial({
      uniforms: { cards: { value: this.numbers }, maps: { value: this.textures } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );

  /** Empties it, and takes a card whose place in the picture's order is then its own. */
  start(card: Card): void {
    const { mesh } = this;
    this.textures.fill(null);
    this.sight = card.sight;
    mesh.material.depthTest = card.sight !== Sight.Always;
    mesh.material.depthFunc = card.sight === Sight.Hidden ? GreaterDepth : LessEqualDepth;
    mesh.geometry.instanceCount = 0;
    mesh.renderOrder = card.order;
    mesh.frustumCulled = false;
    mesh.visible = true;
    this.take(card);
  }

  /** False if the card needs another hand. */
  take(card: Card): boolean {
    const { numbers, textures } = this;
    const { geometry } = this.mesh;
    const slot = textures.findIndex((held) => held === card.texture || !held);
    if (slot < 0 || geometry.instanceCount === MAX_CARDS || card.sight !== this.sight) return false;
    textures[slot] = card.texture;
    const at = geometry.instanceCount++ * VECTORS_A_CARD * 4;
    card.corner.toArray(numbers, at);
    numbers[at + 3] = card.nearer;
    card.across.toArray(numbers, at + 4);
    numbers[at + 7] = slot;
    card.up.toArray(numbers, at + 8);
    numbers[at + 11] = Number(card.tiled);
    card.tiles.toArray(numbers, at + 12);
    card.cell.toArray(numbers, at + 16);
    card.painted.toArray(numbers, at + 20);
    card.washed.toArray(numbers, at + 24);
    return true;
  }
}
