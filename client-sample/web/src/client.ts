import { keyText } from "./link/address.js";
import { Connection } from "./link/connection.js";
import { LATEST, ORDERED } from "./link/noise.js";
import { Clock } from "./motion/clock.js";
import { Driver } from "./motion/driver.js";
import { Motion } from "./motion/motion.js";
import { Playhead } from "./motion/playhead.js";
import { Prediction } from "./motion/prediction.js";
import { DELAY_FRAMES } from "./motion/track.js";
import type {
  ClientEvent,
  ClientOptions,
  Ending,
  Entity,
  Events,
  Self,
  Sprite,
  State,
  Stats,
} from "./types.js";
import { FRAMES_PER_SECOND, type Vec } from "./units.js";
import type { Collider, EventOf, ServerEvent } from "./wire/events.js";
import { encodeRequest, MAX_REQUEST_BYTES } from "./wire/messages.js";
import type { Request } from "./wire/requests.js";
import type { Snapshot } from "./wire/snapshots.js";
import { Mirror } from "./world/mirror.js";
import { Scenery, type Moment } from "./world/scenery.js";

const LEAVE_MS = 2000;

/** The connection ended before what was waited for. */
export class ConnectionError extends Error {
  readonly reason: Ending["reason"];

  constructor({ reason, text }: Ending) {
    super(text);
    this.reason = reason;
  }
}

function seconds(): number {
  return performance.now() / 1000;
}

/** One player's seat in a session. */
export class Client extends Mirror {
  readonly stats: Stats = {
    snapshots: 0,
    bytesReceived: 0,
    roundTrip: 0,
    corrections: 0,
    lastCorrection: 0,
  };
  /** Why the client is closed or reconnecting. */
  ending: Ending | undefined;

  readonly #listeners = new Set<(event: ClientEvent) => void>();
  readonly #motion = new Motion();
  readonly #scenery = new Scenery(this.#motion);
  readonly #clock = new Clock();
  readonly #driver = new Driver((event) => this.#emit(event));
  readonly #playhead: Playhead | undefined;
  readonly #connection: Connection;
  readonly #timer: ReturnType<typeof setInterval>;
  #prediction = new Prediction(this.#motion, this.stats);
  /** Of the map that this link has sent. An earlier link's can match a snapshot's by chance. */
  #visit: number | undefined;
  #lastSelf: Self | undefined;
  #now = seconds();
  #menuOpen = false;
  #syncs = 0;

  /** Starts connecting, and keeps itself running. `ready` or `ended` follows. */
  constructor(options: ClientOptions) {
    super();
    if (options.watch) this.#playhead = new Playhead();
    this.#connection = new Connection(options, {
      heard: (bytes) => (this.stats.bytesReceived += bytes),
      event: (event) => this.#hearEvent(event),
      snapshot: (snapshot) => this.#hearSnapshot(snapshot),
      dropped: (ending, before) => this.#dropped(ending, before),
    });
    this.#timer = setInterval(() => this.update(), 1000 / FRAMES_PER_SECOND);
  }

  /** A client that is playing. Rejects with a ConnectionError if it is not let in. */
  static async connect(options: ClientOptions): Promise<Client> {
    const client = new Client(options);
    await client.next("ready");
    return client;
  }

  get state(): State {
    return this.#connection.state;
  }

  /** As the server showed it, even when it is `untrusted`. */
  get serverKey(): string | undefined {
    return this.#connection.serverKey && keyText(this.#connection.serverKey);
  }

  /** The link that brings a friend to this session. */
  get invite(): string {
    const { address, login } = this.#connection;
    const session = encodeURIComponent(this.session?.session ?? login.session);
    return `${address.base}play/${session}${this.serverKey ? `#${this.serverKey}` : ""}`;
  }

  artUrl(file: { hash: string; type: string }): string {
    return `${this.#connection.address.base}art/${encodeURIComponent(`${file.hash}.${file.type}`)}`;
  }

  /** The session's frame, with a fraction. */
  get clock(): number {
    return (this.#playhead ?? this.#clock).frame;
  }

  /** Whether it shows a recording, in which the player is whoever is followed. */
  get watching(): boolean {
    return this.#playhead !== undefined;
  }

  /** The recording's length and speed. */
  get playback(): EventOf<"playback"> | undefined {
    return this.#playhead?.playback;
  }

  get map(): EventOf<"map"> | undefined {
    return this.#scenery.map;
  }

  /** Undefined for a moment between maps. While reconnecting, it is the last sight of the player. */
  get self(): Self | undefined {
    if (this.#playhead) return this.#playhead.self(this.entity(this.session?.entity ?? 0));
    const self = this.#prediction.self(this.#now) ?? this.#lastSelf;
    // A text box can come before the first snapshot that has its lock.
    return self && this.dialogue ? { ...self, freeToMove: false } : self;
  }

  /** The scenery is shown a little behind this. A playhead is behind its snapshots already. */
  get #sceneryClock(): number {
    return this.clock + (this.#playhead ? DELAY_FRAMES : 0);
  }

  get #moment(): Moment {
    if (this.#playhead)
      return { clock: this.#sceneryClock, time: this.clock, own: undefined, self: undefined };
    const time = this.#prediction.time(this.#now) ?? this.clock;
    return { clock: this.clock, time, own: this.session?.entity, self: this.self };
  }

  entities(): Entity[] {
    return this.#scenery.entities(this.#moment);
  }

  entity(id: number): Entity | undefined {
    return this.#scenery.entity(id, this.#moment);
  }

  /** The map's, in order, with the moving ones where they are now. */
  colliders(): Collider[] {
    return this.#scenery.colliders(this.#moment);
  }

  sprite(companion: number): Sprite | undefined {
    return this.#scenery.sprite(companion, this.#sceneryClock);
  }

  /** The client already reflects an event when listeners hear it. Returns what stops listening. */
  on<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): () => void {
    return this.onAny((event) => {
      if (event.type === type) listener(event as Events[Type]);
    });
  }

  onAny(listener: (event: ClientEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The next such event. Rejects with a ConnectionError if the client closes first. */
  next<Type extends keyof Events>(
    type: Type,
    test: (event: Events[Type]) => boolean = () => true,
  ): Promise<Events[Type]> {
    return new Promise((resolve, reject) => {
      if (this.state === "closed" && this.ending) return reject(new ConnectionError(this.ending));
      const stop = this.onAny((event) => {
        if (event.type === type && test(event as Events[Type])) resolve(event as Events[Type]);
        else if (event.type === "ended") reject(new ConnectionError(event));
        else return;
        stop();
      });
    });
  }

  /** Brings the client to this instant. Call it before drawing a frame; nothing else needs it. */
  update(): void {
    const now = seconds();
    const elapsed = now - this.#now;
    this.#now = now;
    this.#connection.advance(elapsed);
    if (this.#playhead) return this.#playhead.advance(elapsed);
    this.#clock.advance(now, elapsed);
    this.#prediction.ease(elapsed);
    if (
      this.state === "playing" &&
      this.#driver.advance(now, this.#prediction, this.map?.walk_speed ?? 0)
    )
      this.#connection.send(LATEST, this.#prediction.input);
  }

  /** What the player holds from now on: a direction of up to length 1, and `Button` bits. */
  setInput(x: number, z: number, buttons = 0): void {
    this.#driver.controls.set(x, z, buttons);
    if (x || z) this.#driver.endWalk(false);
  }

  /** Holds `Button` bits for one frame. */
  press(buttons: number): void {
    this.#driver.controls.press(buttons);
  }

  /** Walks in a straight line. False if a wall, a text box, a door or `setInput` ended it early. */
  async walkTo(target: { x: number; z: number }): Promise<boolean> {
    const blocked = this.state !== "playing" || (this.dialogue && this.dialogue.wait !== "none");
    return !blocked && this.#driver.walkTo(target);
  }

  /** False if it was not sent, since the client is not playing or the request is over 1,024 bytes. */
  send(request: Request): boolean {
    const message = encodeRequest(request);
    if (this.state !== "playing" || message.length > MAX_REQUEST_BYTES) return false;
    if (request.type === "set_password") this.#connection.login.askedPassword = request.password;
    this.#connection.send(ORDERED, message);
    return true;
  }

  confirm(): boolean {
    return !!this.dialogue && this.send({ type: "confirm", box: this.dialogue.box });
  }

  choose(choice: number): boolean {
    return !!this.dialogue && this.send({ type: "choose", box: this.dialogue.box, choice });
  }

  cancel(): boolean {
    return !!this.dialogue && this.send({ type: "cancel", box: this.dialogue.box });
  }

  /** Says that the menu is open or closed, and says it again after reconnecting. */
  pause(on: boolean): void {
    this.#menuOpen = on;
    this.send({ type: "pause", on });
  }

  chat(text: string): boolean {
    return this.send({ type: "chat", text });
  }

  ping(position: Vec): boolean {
    return this.send({ type: "ping", position });
  }

  /** Waits until every event for what has happened so far has come, across reconnections. */
  async sync(): Promise<void> {
    const sync = ++this.#syncs;
    const stop = this.on("ready", () => this.send({ type: "sync", sync }));
    this.send({ type: "sync", sync });
    await this.next("synced", (event) => event.sync === sync).finally(stop);
  }

  /** Hears of all that was earned, for up to two seconds, and hangs up. */
  async leave(): Promise<void> {
    const hangUp = () => this.#connection.end({ reason: "left", text: "left the session" });
    const timeout = setTimeout(hangUp, LEAVE_MS);
    if (this.state === "playing") await this.sync().catch(() => {});
    clearTimeout(timeout);
    hangUp();
  }

  #emit(event: ClientEvent): void {
    for (const listener of [...this.#listeners]) {
      try {
        listener(event);
      } catch (error) {
        // It is reported as uncaught, without keeping the event from the other listeners.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  #hearEvent(event: ServerEvent): void {
    this.reflect(event);
    this.#scenery.applyEvent(event);
    if (this.#playhead) this.#watchEvent(this.#playhead, event);
    if (event.type === "map") {
      this.#visit = event.visit;
      this.#lastSelf = undefined;
      this.#prediction.forget();
    }
    const respawned =
      event.type === "cue" && event.name === "respawn" && event.entity === this.session?.entity;
    if (event.type === "map" || event.type === "dialogue" || respawned) this.#driver.endWalk(false);
    this.#emit(event);
  }

  #watchEvent(playhead: Playhead, event: ServerEvent): void {
    if (event.type === "joined") {
      playhead.cut(event.frame);
      this.#visit = undefined;
    } else if (event.type === "playback") {
      playhead.playback = event;
      this.#connection.send(LATEST, playhead.input);
    }
  }

  #watchSnapshot(playhead: Playhead, snapshot: Snapshot): void {
    if (snapshot.self.visit !== this.#visit) return;
    this.#scenery.applySnapshot(playhead.hear(snapshot));
    this.#connection.send(LATEST, playhead.input);
    if (this.state !== "playing") this.#seat(seconds());
  }

  #hearSnapshot(snapshot: Snapshot): void {
    const now = seconds();
    this.stats.snapshots++;
    if (this.#playhead) return this.#watchSnapshot(this.#playhead, snapshot);
    this.#clock.hear(snapshot.frame, now);
    this.#prediction.acknowledge(snapshot, now);
    if (snapshot.self.visit === this.#visit)
      this.#scenery.applySnapshot(snapshot, this.#prediction.rest.hasBegun);
    // The map's solids are not all there before its entities, the player's own among them.
    const arrived = this.session && this.#scenery.has(this.session.entity);
    this.#prediction.replay(arrived ? this.#visit : undefined);
    if (this.state !== "playing" && this.#prediction.body) this.#seat(now);
    // A hidden tab's timers are held back for up to a minute, but its messages are not.
    this.update();
  }

  #seat(now: number): void {
    this.#connection.seat();
    this.#driver.start(now);
    this.ending = undefined;
    if (this.#menuOpen) this.pause(true);
    this.#emit({ type: "ready" });
  }

  #dropped(ending: Ending, before: State): void {
    this.ending = ending;
    this.#lastSelf = this.self;
    this.#prediction = new Prediction(this.#motion, this.stats);
    this.#visit = undefined;
    this.#clock.stop();
    this.#driver.endWalk(false);
    if (this.state === "closed") {
      clearInterval(this.#timer);
      this.#emit({ type: "ended", ...ending });
    } else if (before === "playing") {
      this.#emit({ type: "reconnecting", ...ending });
    }
  }
}
