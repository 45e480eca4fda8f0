import type { ClientOptions, Ending, State } from "../types.js";
import type { ServerEvent } from "../wire/events.js";
import { encodeRequest } from "../wire/messages.js";
import type { Snapshot } from "../wire/snapshots.js";
import { keyText, parseLink, type Address } from "./address.js";
import { Blueprints } from "./blueprints.js";
import { Itinerary } from "./itinerary.js";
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
  "elsewhere",
];

/** These do not end the search for a session's server, even without reconnecting. */
const ON_THE_WAY: Ending["reason"][] = ["elsewhere", "unreachable", "lost", "shutdown"];

/** The seconds of silence that end a link, at each of its stages. */
const PATIENCE = { calling: 8, joining: 30, playing: 4, paused: Infinity };
/** Less at first when another server might do better, and a second more each time that ran out. */
const HASTE = { calling: 2, joining: 4 };
/** Long enough for a fleet to take a session from a server that has died. */
const SEARCH_SECONDS = 20;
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

/** Logs in to the server that has the session, and does so again whenever the link is lost. */
export class Connection {
  readonly address: Address;
  readonly login: Login;
  state: State = "connecting";
  serverKey: Uint8Array | undefined;

  readonly #listener: ConnectionListener;
  readonly #itinerary: Itinerary;
  readonly #blueprints: Blueprints;
  readonly #reconnects: boolean;
  readonly #watches: boolean;
  #trusted: string | undefined;
  #link: Link | undefined;
  #patience = PATIENCE.calling;
  #silence = 0;
  #failures = 0;
  #timeouts = 0;
  /** The seconds since a redirect, until the player plays. */
  #searched: number | undefined;
  #redial: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ClientOptions, listener: ConnectionListener) {
    this.address = parseLink(options.url);
    this.#itinerary = new Itinerary(this.address.socket);
    const session = options.session ?? this.address.session;
    if (session === undefined) throw new Error("the link names no session, and none was given");
    this.login = new Login(options, session);
    this.#trusted = this.address.key ?? options.serverKey;
    this.#blueprints = new Blueprints(options.cache);
    this.#reconnects = options.reconnect ?? true;
    this.#watches = options.watch ?? false;
    this.#listener = listener;
    this.#call();
  }

  #allow(stage: keyof typeof HASTE): void {
    const hurried = this.state === "reconnecting" || this.#searched !== undefined;
    this.#patience = Math.min(PATIENCE[stage], hurried ? HASTE[stage] + this.#timeouts : Infinity);
  }

  #call(): void {
    this.#allow("calling");
    this.#silence = 0;
    this.#link = new Link(this.#itinerary.current, this.#blueprints, {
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
    this.#trusted ??= shown;
    // The page offers to trust a new key, which must never be one that a redirect led to.
    if (!this.#itinerary.away) this.serverKey = key;
    if (shown !== this.#trusted && this.#itinerary.away)
      return this.end({
        reason: "unreachable",
        text: `sent on to ${this.#itinerary.current}, which has another key`,
      });
    if (shown !== this.#trusted)
      return this.end({
        reason: "untrusted",
        text: `the server's key is ${shown}, and not ${this.#trusted} as expected`,
      });
    this.#allow("joining");
    this.send(ORDERED, encodeRequest(this.#blueprints.offer(this.login.request(key), shown)));
  }

  #hear(event: ServerEvent): void {
    this.login.hear(event);
    const first = this.state === "connecting";
    if (event.type === "refused" && first && this.login.respell(event)) {
      this.#link?.close();
      return this.#call();
    }
    if (event.type === "notice" && event.code === "paused") this.#patience = PATIENCE.paused;
    if (event.type === "notice" && event.code === "resumed") this.#patience = PATIENCE.playing;
    if (event.type !== "refused" || event.reason !== "elsewhere") this.#listener.event(event);
    if (event.type === "refused" || event.type === "goodbye")
      this.end({ reason: event.reason, text: event.text }, event.url);
  }

  /** The world has arrived. */
  seat(): void {
    this.state = "playing";
    this.#failures = this.#timeouts = 0;
    this.#searched = undefined;
    this.#itinerary.settle();
    // A recording loses nothing by waiting, and a new link would start it again.
    if (this.#watches) this.#patience = PATIENCE.paused;
    if (this.#patience !== PATIENCE.paused) this.#patience = PATIENCE.playing;
  }

  send(channel: Channel, message: Uint8Array): void {
    this.#link?.send(channel, message);
  }

  advance(elapsed: number): void {
    const counted = Math.min(elapsed, LONGEST_GAP_SECONDS);
    this.#silence += counted;
    if (this.#searched !== undefined) this.#searched += counted;
    if (!this.#link || this.#silence <= this.#patience) return;
    if (this.state !== "playing") this.#timeouts++;
    const reason = this.state === "connecting" ? "unreachable" : "lost";
    this.end({ reason, text: `no answer from ${this.#itinerary.current}` });
  }

  #mayCallAgain({ reason }: Ending): boolean {
    if (!PASSING.includes(reason)) return false;
    if (this.#reconnects && this.state !== "connecting") return true;
    const searching = this.#searched !== undefined && this.#searched < SEARCH_SECONDS;
    return searching && ON_THE_WAY.includes(reason);
  }

  #callAgain(url: string): void {
    if (this.#itinerary.follow(url)) return this.#call();
    this.#itinerary.turn();
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#redial = setTimeout(() => this.#call(), wait * (0.75 + Math.random() / 2));
  }

  /** Drops the link, and calls again if the reason may pass: at once, if a redirect gave a `url`. */
  end(ending: Ending, url = ""): void {
    const before = this.state;
    if (before === "closed") return;
    this.#link?.close();
    this.#link = undefined;
    clearTimeout(this.#redial);
    const redirected = ending.reason === "elsewhere";
    if (redirected) {
      this.#searched ??= 0;
      this.#failures = Math.min(this.#failures, 1); // the fleet is alive, and will soon have a seat
    }
    if (this.#mayCallAgain(ending)) {
      if (before === "playing") this.state = "reconnecting";
      this.#callAgain(redirected ? url : "");
    } else {
      this.state = "closed";
    }
    this.#listener.dropped(ending, before);
  }
}
