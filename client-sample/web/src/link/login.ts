import type { ClientOptions } from "../types.js";
import type { EventOf } from "../wire/events.js";
import { PROTOCOL } from "../wire/messages.js";
import type { Join } from "../wire/requests.js";
import { claimProof } from "./identity.js";

const FEATURES = ["art", "partners", "pieces", "tiles"];

function fold(name: string): string {
  return name.normalize("NFKC").toUpperCase().toLowerCase().normalize("NFKC");
}

/** The names to join under, and what proves them. */
export class Login {
  readonly #options: ClientOptions;
  #token: string;
  #respelled = false;
  readonly session: string;
  player: string;

  constructor(options: ClientOptions, session: string) {
    this.#options = options;
    this.session = session;
    this.player = options.player;
    this.#token = options.identity.token(session, options.player);
  }

  get request(): Join {
    const { password, sessionPassword, language, watch } = this.#options;
    return {
      type: "join",
      protocol: PROTOCOL,
      session: this.session,
      player: this.player,
      token: this.#token,
      password: password || undefined,
      session_password: sessionPassword || undefined,
      language: language || undefined,
      features: watch ? [...FEATURES, "playback"] : FEATURES,
    };
  }

  /**
   * Takes up, once, the spelling under which the name was claimed, since the token follows from it.
   * A token is good on every server, so none gets that of another name unless it has it already.
   */
  respell({ reason, session, player, proof }: EventOf<"refused">, serverKey: Uint8Array): boolean {
    if (this.#respelled || reason !== "name_taken" || !session || !player) return false;
    const token = this.#options.identity.token(session, player);
    const alike = fold(session) === fold(this.session) && fold(player) === fold(this.player);
    if (token === this.#token || (!alike && proof !== claimProof(token, serverKey))) return false;
    this.#respelled = true;
    this.#token = token;
    this.player = player; // The session stays: after an import, the claimed one may be another.
    return true;
  }
}
