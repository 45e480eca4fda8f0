import type {
  ClientEvent,
  ClientOptions,
  Desk,
  Ending,
  Entity,
  Events,
  Member,
  Self,
  Sprite,
  State,
  Stats,
} from "./types.js";
import type { Vec } from "./units.js";
import type { Collider, EventOf, Item } from "./wire/events.js";
import type { Request } from "./wire/requests.js";
import type { Save } from "./world/save.js";

export class ConnectionError extends Error {
  reason: Ending["reason"];
}

export class Client {
  /** Starts connecting, and keeps itself running. `ready` or `ended` follows. */
  constructor(options: ClientOptions);
  static connect(options: ClientOptions): Promise<Client>;
  readonly state: State;
  readonly ending: Ending | undefined;
  readonly session: EventOf<"joined"> | undefined;
  /** As the server showed it, even when `untrusted`. */
  readonly serverKey: string | undefined;
  readonly invite: string;
  /** The session's frame, with a fraction. */
  readonly clock: number;
  readonly stats: Stats;
  readonly map: EventOf<"map"> | undefined;
  readonly self: Self | undefined;
  readonly save: Save;
  readonly items: ReadonlyMap<string, Item>;
  readonly art: EventOf<"art"> | undefined;
  readonly party: Member[];
  readonly quests: EventOf<"quest">[];
  readonly dialogue: EventOf<"dialogue"> | undefined;
  readonly opened: EventOf<"opened"> | undefined;
  readonly desk: Desk | undefined;
  on<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): () => void;
  onAny(listener: (event: ClientEvent) => void): () => void;
  next<Type extends keyof Events>(
    type: Type,
    test?: (event: Events[Type]) => boolean,
  ): Promise<Events[Type]>;
  /** Call before drawing each frame. */
  update(): void;
  entities(): Entity[];
  entity(id: number): Entity | undefined;
  /** The map's, in order, with moving ones where they are now. */
  colliders(): Collider[];
  sprite(id: number): Sprite | undefined;
  artUrl(file: { hash: string; type: string }): string;
  setInput(x: number, z: number, buttons?: number): void;
  press(buttons: number): void;
  walkTo(target: { x: number; z: number }): Promise<boolean>;
  send(request: Request): boolean;
  confirm(): boolean;
  choose(choice: number): boolean;
  cancel(): boolean;
  pause(on: boolean): void;
  chat(text: string): boolean;
  ping(position: Vec): boolean;
  sync(): Promise<void>;
  leave(): Promise<void>;
}
