import { Camera } from "three";

import type { EventOf } from "../../src/index.js";
import { clamp, UNIT, type Vec } from "../../src/units.js";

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
/** From overhead: about the least that a screen shows, and what it keeps in sight above the feet. */
const PLAN_UNITS_HIGH = 24;
const PLAN_UNITS_WIDE = 16;
const HEADROOM = 3;
const PLAN_DEPTH = 500;

/** The nearest to `wanted` that keeps a view within the edges, or their middle if it is larger. */
function within(wanted: number, min: number, max: number, shown: number): number {
  return shown > max - min ? (min + max) / 2 : clamp(wanted, min + shown / 2, max - shown / 2);
}

/**
 * The eye stands south of its focus and above it. As in the window, its picture plane is upright,
 * so a sprite is never foreshortened and the size of a thing depends on z alone.
 *
 * A map of tiles is seen from overhead without perspective, and both y and z run up the screen.
 */
export class FollowingCamera extends Camera {
  readonly focus: Vec = { x: 0, y: 0, z: 0 };
  /** How far a shake has moved the picture, in pixels. */
  readonly jolt = { x: 0, y: 0 };
  width = 1;
  height = 1;
  /** The canvas's own pixels to each of the screen's. */
  density = 1;
  overhead = false;
  /** Clear it to cut to the subject rather than glide. */
  placed = false;
  /** The height it keeps to, so that a jump does not shake the view. */
  private floor = 0;
  /** Pixels to the unit, at one unit from the eye, or anywhere from overhead. */
  private zoom = 1;
  /** The row of pixels that is level with the eye. */
  private horizon = 0;
  /** How far up the screen a unit of z goes, as a share of a unit of y. 0 in perspective. */
  private lean = 0;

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
  aim(tiles: EventOf<"tiles"> | undefined): void {
    this.overhead = tiles !== undefined;
    if (tiles) this.aimDown(tiles);
    else this.aimAhead();
    this.updateMatrixWorld();
  }

  private aimAhead(): void {
    const { focus, width, height } = this;
    const upright = height > width;
    const wide = clamp((UNITS_HIGH * width) / height, UNITS_WIDE_UPRIGHT, UNITS_WIDE);
    const scale = Math.min(height / UNITS_HIGH, width / wide);
    this.zoom = scale * EYE_BACK;
    this.lean = 0;
    this.horizon = height * (upright ? 0.5 : 0.62) - EYE_UP * scale + this.jolt.y;
    this.position.set(focus.x - this.jolt.x / scale, focus.y + EYE_UP, focus.z - EYE_BACK);
    // prettier-ignore
    this.projectionMatrix.set(
      (2 * this.zoom) / width, 0, 0, 0,
      0, (2 * this.zoom) / height, 1 - (2 * this.horizon) / height, 0,
      0, 0, (FAR + NEAR) / (FAR - NEAR), (-2 * FAR * NEAR) / (FAR - NEAR),
      0, 0, 1, 0,
    );
  }

  /** A map's pixel covers a whole number of the canvas's, and never half of one, to stay sharp. */
  private aimDown(map: EventOf<"tiles">): void {
    const { focus, width, height, density, jolt } = this;
    const perUnit = (map.tile_width * UNIT) / map.tile_size;
    const wanted =
      (Math.min(height / PLAN_UNITS_HIGH, width / PLAN_UNITS_WIDE) * density) / perUnit;
    const times = wanted < 0.75 ? wanted : Math.round(wanted);
    const zoom = (this.zoom = (times * perUnit) / density);
    const lean = (this.lean = map.tile_height / map.tile_width);
    // The view's middle and size, in the map's pixels.
    const [wide, high] = [(width * density) / times, (height * density) / times];
    const feet = -(focus.z * lean + focus.y) * perUnit;
    const x = within(focus.x * perUnit, map.x, map.x + map.width, wide);
    const y = Math.min(
      within(feet, map.y, map.y + map.height, high),
      feet - HEADROOM * perUnit + high / 2,
    );
    const snap = (middle: number, shown: number, jolted: number) =>
      (Math.round((middle - shown / 2) * times - jolted * density) / times + shown / 2) / perUnit;
    this.horizon = height / 2;
    this.position.set(snap(x, wide, jolt.x), 0, -snap(y, high, jolt.y) / lean);
    // prettier-ignore
    this.projectionMatrix.set(
      (2 * zoom) / width, 0, 0, 0,
      0, (2 * zoom) / height, (2 * zoom * lean) / height, 0,
      0, 0, 1 / PLAN_DEPTH, 0,
      0, 0, 0, 1,
    );
  }

  /** Pixels to the unit at that depth. */
  scaleAt(z: number): number {
    return this.overhead ? this.zoom : this.zoom / Math.max(z - this.position.z, 1);
  }

  screenX(x: number, z: number): number {
    return this.width / 2 + (x - this.position.x) * this.scaleAt(z);
  }

  screenY(y: number, z: number): number {
    const { position } = this;
    return this.horizon + (position.y - y + (position.z - z) * this.lean) * this.scaleAt(z);
  }

  /** Whether anything within `reach` of the point can be on the screen. */
  sees(at: Vec, reach: number): boolean {
    const margin = 2 * reach * this.scaleAt(at.z - reach);
    const x = this.screenX(at.x, at.z);
    const y = this.screenY(at.y, at.z);
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /** From overhead, the point at a height that shows at a pixel. */
  planAt(x: number, y: number, level: number): Vec {
    const { position, zoom } = this;
    const z = position.z + ((this.horizon - y) / zoom - level) / this.lean;
    return { x: position.x + (x - this.width / 2) / zoom, y: level, z };
  }

  /** In perspective, the direction from the eye through a pixel. */
  rayThrough(x: number, y: number): Vec {
    return { x: (x - this.width / 2) / this.zoom, y: (this.horizon - y) / this.zoom, z: 1 };
  }
}
