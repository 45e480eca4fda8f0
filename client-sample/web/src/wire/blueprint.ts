import { MAX_COORDINATE, toUnits } from "../units.js";
import { entityId, packedBlueprint, type Collider, type EntityInfo } from "./events.js";
import { between, Malformed } from "./shape.js";

/** A few bytes of rows could otherwise repeat a large pattern until memory runs out. */
const MAX_MAP_BYTES = 16 * 1024 * 1024;
const THING_BYTES = 32;
const PART_BYTES = 8;

const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE);

export interface Blueprint {
  colliders: Collider[];
  entities: EntityInfo[];
}

/** A row is a pattern's index and `width - 1` more numbers, each less the one in the row before. */
function spellOut<T>(
  patterns: T[],
  numbers: number[],
  width: number,
  place: (pattern: T, ...row: number[]) => T,
): T[] {
  const things: T[] = [];
  let row = new Array<number>(width).fill(0);
  for (let start = 0; start < numbers.length; start += width) {
    row = row.map((above, column) => coordinate(above + (numbers[start + column] ?? NaN)));
    const pattern = patterns[row[0] ?? 0];
    if (!pattern) throw new Malformed("a blueprint's row has no pattern");
    things.push(place(pattern, ...row.slice(1)));
  }
  return things;
}

/** Things of one pattern share its parts. */
export function blueprint(value: unknown): Blueprint {
  const packed = packedBlueprint(value);
  let bytes = 0;
  const count = (parts: unknown[]) => {
    bytes += THING_BYTES + PART_BYTES * parts.length;
    if (bytes > MAX_MAP_BYTES) throw new Malformed("a blueprint's map is over 16 MiB");
  };
  const point = ([x = 0, y = 0, z = 0]: number[]) => toUnits(x, y, z);
  return {
    colliders: spellOut(packed.collider_patterns, packed.colliders, 7, (pattern, ...box) => {
      count(pattern.route);
      return { ...pattern, min: point(box), max: point(box.slice(3)) };
    }),
    entities: spellOut(packed.entity_patterns, packed.entities, 5, (pattern, id, ...position) => {
      count(pattern.worn);
      return { ...pattern, id: entityId(id), position: point(position) };
    }),
  };
}
