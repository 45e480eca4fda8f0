import { Camera } from "three";

import { clamp, type Vec } from "../../src/units.js";

const EYE_BACK = 44;
const EYE_UP = 27;
const NEAR = 14;
const FAR = 130;
/** The least that a screen shows. An upright phone shows less, so that figures stay legible. */
const UNITS_HIGH = 17;
const UNITS_WIDE = 22;
const UNITS_WIDE_UPRIGHT = 13;
const CUT_DISTANCE = 25;
const FLOOR_SLACK = 3;

/**
 * The eye stands south of its focus and above it. As in the window, its picture plane is upright,
 * so a sprite is never foreshortened and the size of a thing depends on z alone.
 */
export class FollowingCamera extends Camera {
  readonly focus: Vec = { x: 0, y: 0, z: 0 };
  /** How far a shake has moved the picture, in pixels. */
  readonly jolt = { x: 0, y: 0 };
  width = 1;
  height = 1;
  /** Clear it to cut to the subject rather than glide. */
  placed = false;
  /** The height it keeps to, so that a jump does not shake the view. */
  private floor = 0;
  /** Pixels to the unit, at one unit from the eye. */
  private zoom = 1;
  /** The row of pixels that is level with the eye. */
  private horizon = 0;

  follow(at: Vec, grounded: boolean, seconds: number): void {
    const { focus } = this;
    if (!this.placed || Math.hypot(at.x - focus.x, at.z - focus.z) > CUT_DISTANCE) {
      focus.x = at.x;
      focus.y = this.floor = at.y;
      focus.z = at.z;
      this.placed = true;
    }
    this.floor = grounded ? at.y : clamp(this.floor, at.y - FLOOR_SLACK, at.y);
    const pull = 1 - Math.exp(-5 * seconds);
    focus.x += (at.x - focus.x) * pull;
    focus.y += (this.floor - focus.y) * pull;
    focus.z += (at.z - focus.z) * pull;
  }

  /** Brings the matrices up to date with the focus, the jolt and the screen's size. */
  aim(): void {
    const { focus, width, height } = this;
    const upright = height > width;
    const wide = clamp((UNITS_HIGH * width) / height, UNITS_WIDE_UPRIGHT, UNITS_WIDE);
    const scale = Math.min(height / UNITS_HIGH, width / wide);
    this.zoom = scale * EYE_BACK;
    this.horizon = height * (upright ? 0.5 : 0.62) - EYE_UP * scale + this.jolt.y;
    this.position.set(focus.x - this.jolt.x / scale, focus.y + EYE_UP, focus.z - EYE_BACK);
    // prettier-ignore
    this.projectionMatrix.set(
      (2 * this.zoom) / width, 0, 0, 0,
      0, (2 * this.zoom) / height, 1 - (2 * this.horizon) / height, 0,
      0, 0, (FAR + NEAR) / (FAR - NEAR), (-2 * FAR * NEAR) / (FAR - NEAR),
      0, 0, 1, 0,
    );
    this.updateMatrixWorld();
  }

  /** Pixels to the unit at that depth. */
  scaleAt(z: number): number {
    return this.zoom / Math.max(z - this.position.z, 1);
  }

  screenX(x: number, z: number): number {
    return this.width / 2 + (x - this.position.x) * this.scaleAt(z);
  }

  screenY(y: number, z: number): number {
    return this.horizon + (this.position.y - y) * this.scaleAt(z);
  }

  /** Whether anything within `reach` of the point can be on the screen. */
  sees(at: Vec, reach: number): boolean {
    const margin = 2 * reach * this.scaleAt(at.z - reach);
    const x = this.screenX(at.x, at.z);
    const y = this.screenY(at.y, at.z);
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /** The direction from the eye through a pixel. */
  rayThrough(x: number, y: number): Vec {
    return { x: (x - this.width / 2) / this.zoom, y: (this.horizon - y) / this.zoom, z: 1 };
  }
}
