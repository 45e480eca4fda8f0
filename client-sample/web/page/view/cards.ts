import {
  DoubleSide,
  GreaterDepth,
  Group,
  LessEqualDepth,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
  Vector3,
  Vector4,
} from "three";

import { blue, green, red, WHITE } from "./color.js";

/** Cards are drawn a layer at a time, and from back to front within one. */
export enum Layer {
  Flat = 1,
  Shadow,
  Upright,
  /** Layers of tiles that cover characters. */
  Overhead,
  /** Only where terrain hides it. */
  Behind,
  Veil,
  /** Over everything, darkness included. */
  Marker,
}

/** How much nearer than it stands an upright card counts as, in units. */
export const UPRIGHT_LEAD = 0.55;

const VERTEX = `
uniform vec3 corner, across, up;
uniform vec4 tiles;
uniform float lead;
varying vec2 at;
void main() {
  at = tiles.xy + uv * tiles.zw;
  vec4 seen = viewMatrix * vec4(corner + across * uv.x + up * uv.y, 1.);
  gl_Position = projectionMatrix * seen;
  vec4 nearer = projectionMatrix * (seen - vec4(0., 0., lead, 0.));
  gl_Position.z = nearer.z / nearer.w * gl_Position.w;
}`;

const FRAGMENT = `
uniform sampler2D map;
uniform vec4 cell, paint, wash;
uniform bool tiled;
varying vec2 at;
void main() {
  vec2 within = tiled ? fract(at) : clamp(at, 0., 1.);
  vec2 place = cell.xy + vec2(within.x, 1. - within.y) * cell.zw;
  vec4 texel = textureGrad(map, place, dFdx(at) * cell.zw * .75, dFdy(at) * cell.zw * .75);
  gl_FragColor = vec4(mix(texel.rgb * paint.rgb, wash.rgb * texel.a, wash.a), texel.a) * paint.a;
}`;

const SQUARE = new PlaneGeometry();

/** A textured parallelogram, placed in the world for one frame. */
export class Card {
  readonly corner = new Vector3();
  readonly across = new Vector3();
  readonly up = new Vector3();
  /** The part of the texture that it shows: left, top, width and height, as fractions. */
  readonly cell = new Vector4();
  private readonly uniforms = {
    map: { value: null as Texture | null },
    corner: { value: this.corner },
    across: { value: this.across },
    up: { value: this.up },
    cell: { value: this.cell },
    paint: { value: new Vector4() },
    wash: { value: new Vector4() },
    lead: { value: 0 },
    tiles: { value: new Vector4() },
    tiled: { value: false },
  };
  readonly mesh = new Mesh(
    SQUARE,
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );

  reset(texture: Texture, layer: Layer, order: number): this {
    const { mesh, uniforms } = this;
    uniforms.map.value = texture;
    uniforms.tiles.value.set(0, 0, 1, 1);
    uniforms.tiled.value = false;
    this.lead(layer >= Layer.Upright ? UPRIGHT_LEAD : 0.05);
    mesh.material.depthTest = layer !== Layer.Marker;
    mesh.material.depthFunc = layer === Layer.Behind ? GreaterDepth : LessEqualDepth;
    mesh.renderOrder = renderOrder(layer) + order;
    mesh.frustumCulled = false;
    mesh.visible = true;
    this.cell.set(0, 0, 1, 1);
    return this.paint(WHITE, 1).wash(WHITE, 0);
  }

  /** Moves it along the line of sight, so that the ground does not cut into its feet. */
  lead(units: number): this {
    this.uniforms.lead.value = units;
    return this;
  }

  /** Repeats its cell: where it starts and how far it goes, in tiles. */
  tile(left: number, bottom: number, across: number, up: number): this {
    this.uniforms.tiles.value.set(left, bottom, across, up);
    this.uniforms.tiled.value = true;
    return this;
  }

  /** Multiplies it by a colour. */
  paint(color: number, opacity: number): this {
    this.uniforms.paint.value.set(red(color), green(color), blue(color), opacity);
    return this;
  }

  /** Mixes a share of a colour into it. */
  wash(color: number, share: number): this {
    this.uniforms.wash.value.set(red(color), green(color), blue(color), share);
    return this;
  }

  /** Faces the eye, its bottom left at `left` and `bottom` from the point. It may be mirrored. */
  stand(x: number, y: number, z: number, left: number, bottom: number, w: number, h: number): this {
    this.corner.set(x + left, y + bottom, z);
    this.across.set(w, 0, 0);
    this.up.set(0, h, 0);
    return this;
  }

  /** Lies level, from its near left corner. */
  lie(x: number, y: number, z: number, wide: number, deep: number): this {
    this.corner.set(x, y, z);
    this.across.set(wide, 0, 0);
    this.up.set(0, 0, deep);
    return this;
  }

  /** Turns a standing card anticlockwise about a point. */
  turn(angle: number, x: number, y: number): this {
    this.corner.x -= x;
    this.corner.y -= y;
    rotate(this.corner, angle);
    rotate(this.across, angle);
    rotate(this.up, angle);
    this.corner.x += x;
    this.corner.y += y;
    return this;
  }
}

function rotate(vector: Vector3, angle: number): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  vector.set(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z);
}

/** Layers are further apart than any two coordinates. */
export function renderOrder(layer: Layer): number {
  return layer * 1e6;
}

/** Cards that are dealt anew each frame, so that nothing is kept for an entity or allocated. */
export class Cards {
  readonly group = new Group();
  private readonly deck: Card[] = [];
  private dealt = 0;

  gather(): void {
    for (let i = 0; i < this.dealt; i++) (this.deck[i] as Card).mesh.visible = false;
    this.dealt = 0;
  }

  /** Of two cards of a layer and depth, the one dealt later is in front. */
  deal(texture: Texture, layer: Layer, depth: number): Card {
    let card = this.deck[this.dealt++];
    if (!card) {
      card = new Card();
      this.deck.push(card);
      this.group.add(card.mesh);
    }
    return card.reset(texture, layer, this.dealt * 1e-6 - depth);
  }
}
