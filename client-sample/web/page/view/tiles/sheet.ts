// A layer is painted exactly as Tiled paints it. What stands in it is then drawn again into the
// depth buffer alone, where it hides the parts of characters that are behind it.
import {
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  OneFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector2,
  Vector4,
} from "three";

import { Cell, type TileLayer } from "../../../src/index.js";
import { TURN } from "../box.js";
import { Layer, renderOrder, UPRIGHT_LEAD } from "../cards.js";
import { blue, green, parseColor, red, WHITE } from "../color.js";
import type { Atlas, Patch } from "./atlas.js";
import type { Placed } from "./layout.js";

const VERTEX = `
attribute vec4 part;
uniform vec2 pixel;
uniform bool above;
varying vec2 at;
flat varying vec4 source;
void main() {
  at = uv;
  source = part;
  mat4 toScreen = projectionMatrix * viewMatrix;
  gl_Position = toScreen * vec4(position.x * pixel.x, 0., -position.y * pixel.y, 1.);
  vec4 foot = toScreen * vec4(0., 0., -position.z * pixel.y - ${UPRIGHT_LEAD}, 1.);
  gl_Position.z = above ? -.999 : clamp(foot.z, -.999, .999);
}`;

// It keeps half a pixel within the tile, so that no neighbour in the atlas bleeds in.
const FRAGMENT = `
uniform sampler2D map;
uniform vec4 paint;
uniform vec2 repeats;
varying vec2 at;
flat varying vec4 source;
void main() {
  vec2 within = clamp(mix(at, fract(at), repeats) * source.zw, vec2(.5), source.zw - .5);
  vec4 texel = texture2D(map, (source.xy + within) / vec2(textureSize(map, 0)));
  gl_FragColor = texel * vec4(paint.rgb, 1.) * paint.a;
#ifdef LEAST_OPACITY
  if (gl_FragColor.a < LEAST_OPACITY) discard;
#endif
}`;

/** Rightwards and upwards from a tile's bottom left. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;
const TRIANGLES = [0, 1, 2, 0, 2, 3];
/** Before the blocks of the terrain, which have an order of 0. */
const GROUND_ORDER = -1e6;

/** Tiles gathered into one geometry, with a group for each run that is on one page. */
class Quads {
  private readonly geometry = new BufferGeometry();
  private readonly positions: number[] = [];
  private readonly uvs: number[] = [];
  private readonly parts: number[] = [];
  private readonly indices: number[] = [];

  add({ cell, x, y, width, height, rotation, foot, across, down }: Placed, patch: Patch): void {
    const { geometry, indices } = this;
    const run = geometry.groups.at(-1);
    if (run?.materialIndex === patch.page) run.count += TRIANGLES.length;
    else geometry.addGroup(indices.length, TRIANGLES.length, patch.page);
    for (const corner of TRIANGLES) indices.push(this.positions.length / 3 + corner);
    const angle = (rotation / 360_000) * TURN;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    for (const [right, up] of CORNERS) {
      const [dx, dy] = [right * width, -up * height];
      this.positions.push(x + dx * cos - dy * sin, y + dx * sin + dy * cos, foot ?? 0);
      const u = (cell & Cell.flipX ? 1 - right : right) * across;
      const v = (cell & Cell.flipY ? up : 1 - up) * down;
      if (cell & Cell.flipDiagonal) this.uvs.push(v, u);
      else this.uvs.push(u, v);
      this.parts.push(patch.x, patch.y, patch.width, patch.height);
    }
  }

  giveTo(mesh: Mesh): void {
    mesh.geometry.dispose();
    mesh.visible = this.indices.length > 0;
    mesh.geometry = this.geometry
      .setIndex(this.indices)
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("uv", new Float32BufferAttribute(this.uvs, 2))
      .setAttribute("part", new Float32BufferAttribute(this.parts, 4));
  }
}

/** The meshes of one layer. */
export class Sheet {
  readonly group = new Group();
  private readonly paint: Mesh<BufferGeometry, ShaderMaterial[]>;
  private readonly cover: Mesh<BufferGeometry, ShaderMaterial[]>;

  /** `pixel` is a pixel's size in units. An `overlay` is painted after the characters. */
  constructor(
    private readonly atlas: Atlas,
    private readonly layer: TileLayer,
    private readonly pixel: Vector2,
    { index, overlay }: { index: number; overlay: boolean },
  ) {
    // Custom blending lets the ground blend though it is drawn among the opaque meshes.
    this.paint = this.mesh({ depthTest: false, transparent: overlay, blending: CustomBlending });
    this.paint.renderOrder = (overlay ? renderOrder(Layer.Overhead) : GROUND_ORDER) + index;
    const defines = { LEAST_OPACITY: overlay ? 0.99 : 0.5 };
    this.cover = this.mesh({ defines, colorWrite: false });
    this.group.add(this.paint, this.cover);
  }

  show(tiles: Iterable<Placed>): void {
    const [painted, covering] = [new Quads(), new Quads()];
    for (const placed of tiles) {
      const patch = this.atlas.patchOf(placed.tile);
      if (!patch) continue;
      painted.add(placed, patch);
      if (this.layer.above || placed.foot !== undefined) covering.add(placed, patch);
    }
    painted.giveTo(this.paint);
    covering.giveTo(this.cover);
  }

  dispose(): void {
    for (const mesh of [this.paint, this.cover]) {
      mesh.geometry.dispose();
      for (const material of mesh.material) material.dispose();
    }
  }

  private mesh(settings: ShaderMaterialParameters): Mesh<BufferGeometry, ShaderMaterial[]> {
    const { tint, opacity, above, repeat_x, repeat_y } = this.layer;
    const color = parseColor(tint, WHITE);
    const uniforms = {
      pixel: { value: this.pixel },
      above: { value: above },
      paint: { value: new Vector4(red(color), green(color), blue(color), opacity / 1000) },
      repeats: { value: new Vector2(Number(repeat_x), Number(repeat_y)) },
    };
    const material = (page: Texture) =>
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { ...uniforms, map: { value: page } },
        side: DoubleSide,
        forceSinglePass: true,
        blendSrc: OneFactor,
        ...settings,
      });
    const mesh = new Mesh(new BufferGeometry(), this.atlas.pages.map(material));
    mesh.frustumCulled = false;
    return mesh;
  }
}
