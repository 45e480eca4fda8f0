import type { ClientOptions, Ending, State } from "../types.js";
import type { ServerEvent } from "../wire/events.js";
import { encodeRequest } from "../wire/messages.js";
import type { Snapshot } from "../wire/snapshots.js";
import { keyText, parseLink, type Address } from "./address.js";
import { Link } from "./link.js";
import { Login } from "./login.js";
import { ORDERED, type Channel } from "./noise.js";

/** After these the same login may well be let in later. */
const PASSING: Ending["reason"][] = [
  "lost",
  "unreachable",
  "shutdown",
  "too_slow",
  "storage",
  "join_timeout",
  "server_full",
  "session_full",
  "address_full",
  "too_many_attempts",
];

/** The seconds of silence that end a link, at each of its stages. */
const PATIENCE = { calling: 8, joining: 30, playing: 4, paused: Infinity };
/** A longer gap between updates is this program's stall, and says nothing of the server. */
const LONGEST_GAP_SECONDS = 1;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

export interface ConnectionListener {
  heard(bytes: number): void;
  event(event: ServerEvent): void;
  snapshot(snapshot: Snapshot): void;
  /** A link is gone, and `state` says whether another will follow. */
  dropped(ending: Ending, before: State): void;
}

/** Logs in to one server, and does so again whenever the link is lost. */
export class Connection {
  readonly address: Address;
  readonly login: Login;
  state: State = "connecting";
  serverKey: Uint8Array | undefined;

  readonly #listener: ConnectionListener;
  readonly #reconnects: boolean;
  readonly #watches: boolean;
  #trusted: string | undefined;
  #link: Link | undefined;
  #patience = PATIENCE.calling;
  #silence = 0;
  #failures = 0;
  #redial: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ClientOptions, listener: ConnectionListener) {
    this.address = parseLink(options.url);
    const session = options.session ?? this.address.session;
    if (session === undefined) throw new Error("the link names no session, and none was given");
    this.login = new Login(options, session);
    this.#trusted = this.address.key ?? options.serverKey;
    this.#reconnects = options.reconnect ?? true;
    this.#watches = options.watch ?? false;
    this.#listener = listener;
    this.#call();
  }

  #call(): void {
    this.#patience = PATIENCE.calling;
    this.#silence = 0;
    this.#link = new Link(this.address.socket, {
      heard: (bytes) => {
        this.#silence = 0;
        this.#listener.heard(bytes);
      },
      secured: (key) => this.#join(key),
      event: (event) => this.#hear(event),
      snapshot: (snapshot) => this.#listener.snapshot(snapshot),
      ended: (ending) => this.end(ending),
    });
  }

  #join(key: Uint8Array): void {
    const shown = keyText(key);
    this.serverKey = key;
    this.#trusted ??= shown;
    if (shown !== this.#trusted)
      return this.end({
        reason: "untrusted",
        text: `the server's key is ${shown}, and not ${this.#trusted} as expected`,
      });
    this.#patience = PATIENCE.joining;
    this.send(ORDERED, encodeRequest(this.login.request(key)));
  }

  #hear(event: ServerEvent): void {
    const first = this.state === "connecting";
    if (event.type === "refused" && first && this.login.respell(event)) {
      this.#link?.close();
      return this.#call();
    }
    if (event.type === "notice" && event.code === "paused") this.#patience = PATIENCE.paused;
    if (event.type === "notice" && event.code === "resumed") this.#patience = PATIENCE.playing;
    this.#listener.event(event);
    if (event.type === "refused" || event.type === "goodbye")
      this.end({ reason: event.reason, text: event.text });
  }

  /** The world has arrived. */
  seat(): void {
    this.state = "playing";
    this.#failures = 0;
    // A recording loses nothing by waiting, and a new link would start it again.
    if (this.#watches) this.#patience = PATIENCE.paused;
    if (this.#patience !== PATIENCE.paused) this.#patience = PATIENCE.playing;
  }

  send(channel: Channel, message: Uint8Array): void {
    this.#link?.send(channel, message);
  }

  advance(elapsed: number): void {
    this.#silence += Math.min(elapsed, LONGEST_GAP_SECONDS);
    if (!this.#link || this.#silence <= this.#patience) return;
    const reason = this.state === "connecting" ? "unreachable" : "lost";
    this.end({ reason, text: `no answer from ${this.address.socket}` });
  }

  /** Drops the link, and calls again later if the reason may pass. */
  end(ending: Ending): void {
    const before = this.state;
    if (before === "closed") return;
    this.#link?.close();
    this.#link = undefined;
    clearTimeout(this.#redial);
    const again = this.#reconnects && before !== "connecting" && PASSING.includes(ending.reason);
    this.state = again ? "reconnecting" : "closed";
    if (again) {
      const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
      this.#redial = setTimeout(() => this.#call(), wait * (0.75 + Math.random() / 2));
    }
    this.#listener.dropped(ending, before);
  }
}
