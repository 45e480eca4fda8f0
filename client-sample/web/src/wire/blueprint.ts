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
function spellOut<Pattern, T>(
  patterns: Pattern[],
  numbers: number[],
  width: number,
  place: (pattern: Pattern, ...row: number[]) => T,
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

const utf8 = new TextEncoder();

function textBytes(...texts: string[]): number {
  return utf8.encode(texts.join("")).length;
}

function colliderBytes({ look, color, route }: Collider): number {
  return THING_BYTES + textBytes(look, color) + PART_BYTES * route.length;
}

function entityBytes({ name, item, look, color, companion, worn }: EntityInfo): number {
  return worn.reduce(
    (bytes, part) => bytes + PART_BYTES + textBytes(part.item, part.color),
    THING_BYTES + textBytes(name, item, look, color, companion),
  );
}

/** Things of one pattern share its parts. */
export function blueprint(value: unknown): Blueprint {
  const packed = packedBlueprint(value);
  const colliders = packed.collider_patterns.map((it) => [it, colliderBytes(it)] as const);
  const entities = packed.entity_patterns.map((it) => [it, entityBytes(it)] as const);
  let total = 0;
  const count = (bytes: number) => {
    total += bytes;
    if (total > MAX_MAP_BYTES) throw new Malformed("a blueprint's map is over 16 MiB");
  };
  let lastId = -Infinity;
  const point = ([x = 0, y = 0, z = 0]: number[]) => toUnits(x, y, z);
  return {
    colliders: spellOut(colliders, packed.colliders, 7, ([pattern, bytes], ...box) => {
      count(bytes);
      return { ...pattern, min: point(box), max: point(box.slice(3)) };
    }),
    entities: spellOut(entities, packed.entities, 5, ([pattern, bytes], id, ...position) => {
      count(bytes);
      if (id <= lastId) throw new Malformed(`a blueprint's entity ${id} is out of order`);
      lastId = id;
      return { ...pattern, id: entityId(id), position: point(position) };
    }),
  };
}
