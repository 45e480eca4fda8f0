export { Client, ConnectionError } from "./client.js";
export { parseLink, type Address } from "./link/address.js";
export { Identity } from "./link/identity.js";
export type * from "./types.js";
export {
  Button,
  distance,
  FRAMES_PER_SECOND,
  Inside,
  insidesMeet,
  Mark,
  Pose,
  UNIT,
  type Vec,
} from "./units.js";
export type { ArtFile } from "./wire/art.js";
export type {
  Clip,
  Collider,
  EventOf,
  Item,
  Reason,
  Recipe,
  ServerEvent,
  Span,
} from "./wire/events.js";
export type { RecordOf, SaveRecord, Stack } from "./wire/records.js";
export type { Request, StackPlace } from "./wire/requests.js";
export { Cell, readCells, type Stamp, type Tile, type TileLayer } from "./wire/tiles.js";
export type { Save } from "./world/save.js";
