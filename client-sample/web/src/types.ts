import type { Identity } from "./link/identity.js";
import type { Vec } from "./units.js";
import type { EntityInfo, EventOf, Reason, ServerEvent } from "./wire/events.js";

export interface MapCache {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface ClientOptions {
  /** The link that the host sent, `http(s)://HOST/play/SESSION#KEY`, or the socket's `ws(s)://` URL. */
  url: string;
  player: string;
  /** Makes the token that proves the name. Store it before the first join. */
  identity: Identity;
  /** In place of the link's. */
  session?: string;
  /** The key that the server must have, if the link names none. Otherwise the first is trusted. */
  serverKey?: string;
  password?: string;
  sessionPassword?: string;
  /** The languages that the player reads, best first: "es-MX,en". */
  language?: string;
  /**
   * Whether to call again when the connection is lost. It does unless this is false. A session that
   * a fleet hands over is followed either way.
   */
  reconnect?: boolean;
  /** Keeps large maps between visits, in up to a million characters. `localStorage` will do. */
  cache?: MapCache;
  /** The link is from `springberry replay --web`. Steer with `play`, `seek` and `follow` requests. */
  watch?: boolean;
}

export type State = "connecting" | "playing" | "reconnecting" | "closed";

/** Why a connection ended: the server's reason, or one of the library's. */
export interface Ending {
  reason: Reason | "left" | "unreachable" | "lost" | "untrusted";
  text: string;
}

/** What the library itself tells of, beside the server's events. */
export type LocalEvent =
  | { type: "ready" }
  | ({ type: "reconnecting" } & Ending)
  | ({ type: "ended" } & Ending)
  | { type: "own_jump" }
  | { type: "own_landing" }
  | { type: "own_spring"; entity: number };

export type ClientEvent = ServerEvent | LocalEvent;
export type Events = { [Event in ClientEvent as Event["type"]]: Event };

/** An entity as it should be drawn now. `facing`, `pitch` and `roll` are in turns: 0 is +z, 0.25 is +x. */
export type Entity = EntityInfo;

/** The player's own body, predicted. */
export interface Self {
  position: Vec;
  serverPosition: Vec;
  /** In turns. */
  facing: number;
  pose: number;
  inside: number;
  grounded: boolean;
  freeToMove: boolean;
  paused: boolean;
}

/** Someone in the session. `map`, `map_name` and `position` are for a partner on another map. */
export interface Member {
  player: string;
  entity: number;
  own: boolean;
  map: string;
  map_name: string;
  position: Vec;
}

/** The cell of its sheet that a companion shows now. Lengths are in the sheet's pixels. */
export interface Sprite {
  sheet: string;
  clip: string;
  frame: number;
  direction: number;
  hidden: boolean;
  flipX: boolean;
  flipY: boolean;
  extra: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
  originX: number;
  originY: number;
}

/** The open desk. Its fire has `units` that last until the frame `burnsUntil`. */
export type Desk = EventOf<"desk"> & { burnsUntil: number; crafting?: EventOf<"crafting"> };

export interface Stats {
  snapshots: number;
  bytesReceived: number;
  /** Seconds from making a command to hearing that it has run. */
  roundTrip: number;
  /** How often the server put the player elsewhere than predicted, and how far the last time. */
  corrections: number;
  lastCorrection: number;
}
