import { Vector2, Vector3 } from "three";

import type { FollowingCamera } from "./camera.js";
import { Layer, renderOrder } from "./cards.js";
import { screenMesh } from "./screen.js";

const MAX_LAMPS = 24;

const FRAGMENT = `
uniform vec3 lamps[${MAX_LAMPS}];
uniform int count;
uniform vec2 screen;
uniform float darkness, fade;
varying vec2 at;
void main() {
  float light = 0.;
  for (int i = 0; i < count; i++) {
    vec2 away = (at * screen - lamps[i].xy) / lamps[i].z * vec2(1., 1.25);
    float left = max(1. - dot(away, away), 0.);
    light += 1.3 * left * left;
  }
  float shade = 1. - smoothstep(0., 1., light);
  vec3 color = mix(vec3(1., .72, .36), vec3(.05, .04, .13), pow(shade, .33));
  float opacity = darkness * (.1 + .76 * shade);
  gl_FragColor = mix(vec4(color, 1.) * opacity, vec4(0., 0., 0., 1.), fade);
}`;

/** What lies over the whole picture: darkness with pools of lamplight, and a script's fade. */
export class Veil {
  private readonly uniforms = {
    lamps: { value: Array.from({ length: MAX_LAMPS }, () => new Vector3()) },
    count: { value: 0 },
    screen: { value: new Vector2() },
    darkness: { value: 0 },
    fade: { value: 0 },
  };
  readonly mesh = screenMesh(FRAGMENT, this.uniforms);

  constructor(private readonly camera: FollowingCamera) {
    Object.assign(this.mesh.material, {
      transparent: true,
      premultipliedAlpha: true,
      depthTest: false,
    });
  }

  /** Starts a frame, with no lamps. Both shares are from 0 to 1. */
  draw(darkness: number, fade: number): void {
    const { uniforms, camera, mesh } = this;
    uniforms.count.value = 0;
    uniforms.darkness.value = darkness;
    uniforms.fade.value = fade;
    uniforms.screen.value.set(camera.width, camera.height);
    mesh.visible = darkness > 0 || fade > 0;
    mesh.renderOrder = renderOrder(fade > 0 ? Layer.Marker + 1 : Layer.Veil);
  }

  addLamp(x: number, y: number, z: number, radius: number): void {
    const { uniforms, camera } = this;
    const lamp = uniforms.lamps.value[uniforms.count.value];
    if (!lamp) return;
    lamp.set(camera.screenX(x, z), camera.screenY(y, z), radius * camera.scaleAt(z));
    uniforms.count.value++;
  }
}
