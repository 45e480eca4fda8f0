import type { ClientOptions } from "../types.js";
import type { EventOf, ServerEvent } from "../wire/events.js";
import { PROTOCOL } from "../wire/messages.js";
import type { Join } from "../wire/requests.js";
import { signLogin } from "./signature.js";

const FEATURES = ["access", "art", "lean", "partners", "pieces", "redirect", "tiles"];

/** The names to join under, and what proves them. */
export class Login {
  readonly #options: ClientOptions;
  #token: string;
  #respelled = false;
  #newPassword: string | undefined;
  /** The session's next password, until the server has answered. */
  askedPassword: string | undefined;
  readonly session: string;
  player: string;

  constructor(options: ClientOptions, session: string) {
    this.#options = options;
    this.session = session;
    this.player = options.player;
    this.#token = options.identity.token(session, options.player);
  }

  request(serverKey: Uint8Array): Join {
    const { password, sessionPassword, language, watch } = this.#options;
    return {
      type: "join",
      protocol: PROTOCOL,
      session: this.session,
      player: this.player,
      ...signLogin(this.#token, serverKey),
      password: password || (this.#newPassword && sessionPassword) || undefined,
      session_password: (this.#newPassword ?? sessionPassword) || undefined,
      language: language || undefined,
      features: watch ? [...FEATURES, "playback"] : FEATURES,
    };
  }

  /** A creator who has changed the session's password must still be able to reconnect. */
  hear(event: ServerEvent): void {
    if (event.type === "access") this.#newPassword = this.askedPassword ?? this.#newPassword;
    if (event.type === "access" || (event.type === "declined" && event.request === "set_password"))
      this.askedPassword = undefined;
  }

  /** Takes up, once, the names under which the claim was made, since the token follows from them. */
  respell({ reason, session, player }: EventOf<"refused">): boolean {
    if (this.#respelled || reason !== "name_taken" || !session || !player) return false;
    const token = this.#options.identity.token(session, player);
    if (token === this.#token) return false;
    this.#respelled = true;
    this.#token = token;
    this.player = player; // The session stays: after an import, the claimed one may be another.
    return true;
  }
}
