import { Vector3, Vector4 } from "three";

import type { Vec } from "../../src/index.js";
import type { Box } from "./box.js";
import { blue, green, red, WHITE } from "./color.js";

/** What the outdoors fades to while the player is indoors, and by how much. */
export const GLOOM = 0x141226;
const GLOOM_SHARE = 0.72;
const WALL = 1;

export const GLSL_GLOOM = `vec3(${red(GLOOM)}, ${green(GLOOM)}, ${blue(GLOOM)})`;

/** The light on the terrain and the sky. Members with a `value` are uniforms. */
export class Light {
  daylightColor = WHITE;
  readonly daylight = { value: new Vector3(1, 1, 1) };
  /** How much gloom is mixed into the outdoors. */
  readonly dimness = { value: 0 };
  /** The least x and z of the room that the player is in, then the greatest. */
  readonly room = { value: new Vector4() };

  setDaylight(color: number): void {
    this.daylightColor = color;
    this.daylight.value.set(red(color), green(color), blue(color));
  }

  /** On a thing that is not of the interior itself. */
  gloomAt({ x, z }: Vec): number {
    const room = this.room.value;
    return x < room.x || z < room.y || x > room.z || z > room.w ? this.dimness.value : 0;
  }

  update(indoors: boolean, room: Box | undefined, seconds: number): void {
    this.dimness.value = indoors ? Math.min(this.dimness.value + seconds * 2, GLOOM_SHARE) : 0;
    if (room)
      this.room.value.set(
        room.min.x - WALL,
        room.min.z - WALL,
        room.max.x + WALL,
        room.max.z + WALL,
      );
  }
}
