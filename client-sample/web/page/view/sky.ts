import { type Texture, Vector3 } from "three";

import type { ArtFile } from "../../src/index.js";
import { scatter } from "./box.js";
import { Layer } from "./cards.js";
import { parseColor, WHITE } from "./color.js";
import { GLSL_GLOOM } from "./light.js";
import { screenMesh } from "./screen.js";
import type { Stage } from "./stage.js";

const MOTES = 18;
const MOTE_FIELD = 32;

const FRAGMENT = `
uniform sampler2D map;
uniform vec3 frame;
uniform float dimness;
varying vec2 at;
void main() {
  vec3 picture = texture2D(map, vec2(frame.x + at.x * frame.y, at.y)).rgb;
  gl_FragColor = vec4(mix(mix(${GLSL_GLOOM}, picture, frame.z), ${GLSL_GLOOM}, dimness), 1.);
}`;

function wrap(value: number, span: number): number {
  return value - Math.floor(value / span) * span;
}

/** The picture behind the world, and the motes that drift before it. Tiles have neither. */
export class Sky {
  readonly mesh;
  private readonly map = { value: null as Texture | null };
  /** The left edge and the width of what is shown, in pictures, and 1 once it has loaded. */
  private readonly frame = { value: new Vector3() };
  private file: ArtFile | undefined;

  constructor(private readonly stage: Stage) {
    const { map, frame } = this;
    this.mesh = screenMesh(FRAGMENT, { map, frame, dimness: stage.light.dimness });
    this.mesh.renderOrder = 1; // after the terrain, which hides most of it
  }

  choose(): void {
    this.file = this.stage.client.tiles ? undefined : this.stage.art.sky();
    this.stage.light.setDaylight(parseColor(this.file?.color, WHITE));
  }

  draw(): void {
    const { camera, textures, idleTime, settings } = this.stage;
    const { file, map } = this;
    this.mesh.visible = !camera.overhead;
    if (camera.overhead) return;
    map.value = (file && textures.get(file, WHITE)) ?? null;
    const shown = file ? (camera.width / camera.height) * (file.height / file.width) : 1;
    const left = wrap(camera.focus.x * 0.004 + idleTime * 0.001, 1);
    this.frame.value.set(left, shown, map.value ? 1 : 0);
    if (camera.placed && !settings.reducedMotion) this.drawMotes();
  }

  private drawMotes(): void {
    const { camera, cards, textures, time } = this.stage;
    const { focus } = camera;
    for (let i = 0; i < MOTES; i++) {
      const phase = time * 0.6 + i * 1.7;
      const east = scatter(1, i) * MOTE_FIELD + Math.sin(phase) + time * 0.2;
      const x = focus.x + wrap(east - focus.x, MOTE_FIELD) - MOTE_FIELD / 2;
      const z = focus.z + wrap(scatter(2, i) * MOTE_FIELD - focus.z, MOTE_FIELD) - MOTE_FIELD / 2;
      cards
        .deal(textures.blur, Layer.Upright, z)
        .stand(x, focus.y + 2.5 + Math.cos(phase * 0.7), z, 0, 0, 0.14, 0.14)
        .paint(0xfffbd8, 0.45 + 0.4 * Math.sin(phase * 2));
    }
  }
}
