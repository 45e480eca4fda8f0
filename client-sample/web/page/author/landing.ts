import type { Collider, Vec } from "../../src/index.js";

/** In units. A painted wall is far higher, and no place to stand. */
const HIGHEST_LEDGE = 1000;

/** Where to stand at a spot of a map seen from above. Nowhere in a wall, or off the map. */
export function landing(
  colliders: Pick<Collider, "kind" | "min" | "max">[],
  { x, z }: Vec,
): Vec | undefined {
  let y = -Infinity;
  for (const { kind, min, max } of colliders)
    if (kind === "solid" && min.x <= x && x <= max.x && min.z <= z && z <= max.z)
      y = Math.max(y, max.y);
  return Math.abs(y) < HIGHEST_LEDGE ? { x, y, z } : undefined;
}
