import type { Vec } from "../units.js";

/** Names a stack as it was last seen. If that no longer fits, the request is declined as stale. */
export interface StackPlace {
  from: string;
  index: number;
  item: string;
  held?: number;
}

type ItemRequest = { serial?: number } & (
  | (StackPlace & { type: "move"; count?: number; to: string; onto?: number })
  | (StackPlace & { type: "split"; count: number })
  | (StackPlace & { type: "merge"; to: string; onto: number })
  | (StackPlace & { type: "drop" | "add_fuel"; count?: number })
  | (StackPlace & { type: "use" })
  | { type: "close" | "attack" }
  | { type: "lock"; locked: boolean }
  | { type: "craft"; recipe: string }
);

export type Request =
  | ItemRequest
  | { type: "confirm" | "cancel"; box?: number }
  | { type: "choose"; box?: number; choice: number }
  | { type: "pause"; on: boolean }
  | { type: "strike"; kind: "horn" | "dash" | "ice" }
  | { type: "scan" }
  | { type: "fetch"; hash: string }
  | { type: "chat"; text: string }
  | { type: "color"; color: string }
  | { type: "ping"; position: Vec }
  | { type: "author"; secret: string }
  | ({ type: "set_flag"; on: boolean } & ({ name: string } | { slot: number }))
  | { type: "go_to"; map: string }
  | { type: "go_to"; position: Vec }
  | { type: "play"; speed: number }
  | { type: "seek"; frame: number }
  | { type: "follow"; player: string }
  | { type: "kick"; player: string }
  | { type: "lock_session"; on: boolean }
  | { type: "set_password"; password: string }
  | { type: "sync"; sync: number };

export interface Join {
  type: "join";
  protocol: number;
  session: string;
  player: string;
  token: string;
  login_key: string;
  signature: string;
  hash_signature: string;
  password?: string;
  session_password?: string;
  language?: string;
  features?: string[];
}
