import { concatBytes } from "@noble/hashes/utils.js";
import type { Ending } from "../types.js";
import { REASONS, type ServerEvent } from "../wire/events.js";
import { Malformed } from "../wire/shape.js";
import { Snapshots, type Snapshot } from "../wire/snapshots.js";
import type { Blueprints } from "./blueprints.js";
import { Handshake, LATEST, MARK, ORDERED, type Channel, type Secure } from "./noise.js";
import { Pieces } from "./pieces.js";

/** The server closes with this plus its reason's number. */
const FIRST_CLOSE_CODE = 4000;

export interface LinkListener {
  /** Any bytes came. */
  heard(bytes: number): void;
  secured(serverKey: Uint8Array): void;
  event(event: ServerEvent): void;
  snapshot(snapshot: Snapshot): void;
  ended(ending: Ending): void;
}

async function openSocket(url: string): Promise<WebSocket> {
  if ("WebSocket" in globalThis) return new WebSocket(url);
  // Node 20 has none. One message a turn, as in browsers, lets `await next()` see each of them.
  const ws = await import("ws");
  return new ws.WebSocket(url, { allowSynchronousEvents: false }) as unknown as WebSocket;
}

/** One encrypted WebSocket, from the handshake to its close. */
export class Link {
  readonly #handshake = new Handshake();
  readonly #pieces = new Pieces();
  readonly #snapshots = new Snapshots();
  readonly #blueprints: Blueprints;
  #listener: LinkListener | undefined;
  #socket: WebSocket | undefined;
  #secure: Secure | undefined;

  constructor(url: string, blueprints: Blueprints, listener: LinkListener) {
    this.#blueprints = blueprints;
    this.#listener = listener;
    openSocket(url).then(
      (socket) => this.#adopt(socket, url),
      (error: Error) => this.#listener?.ended({ reason: "unreachable", text: error.message }),
    );
  }

  #adopt(socket: WebSocket, url: string): void {
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onerror = () => {}; // a close follows
    socket.onopen = () => this.#write(ORDERED, this.#handshake.hello);
    socket.onmessage = ({ data }) => {
      try {
        if (!(data instanceof ArrayBuffer)) throw new Malformed("expected a binary message");
        this.#listener?.heard(data.byteLength);
        if (this.#listener) this.#receive(new Uint8Array(data), this.#listener);
      } catch (error) {
        if (!(error instanceof Malformed)) throw error;
        this.#listener?.ended({
          reason: "malformed",
          text: `the server sent a malformed message: ${error.message}`,
        });
      }
    };
    socket.onclose = ({ code }) => this.#listener?.ended(this.#endingFor(code, url));
    if (!this.#listener) socket.close();
  }

  #endingFor(code: number, url: string): Ending {
    const reason = REASONS[code - FIRST_CLOSE_CODE] ?? "unknown";
    if (reason !== "unknown")
      return { reason, text: `the server closed the connection (${reason})` };
    if (this.#secure) return { reason: "lost", text: `lost the connection to ${url}` };
    return { reason: "unreachable", text: `no answer from ${url}: is a server running there?` };
  }

  #receive(bytes: Uint8Array, listener: LinkListener): void {
    const channel = bytes[0];
    const packet = bytes.subarray(1);
    if (channel !== ORDERED && channel !== LATEST) throw new Malformed("expected channel 0 or 1");
    if (!this.#secure) {
      // Anyone could forge a plain refusal, so only the close's number that follows it counts.
      if (packet[0] !== MARK) return;
      this.#secure = this.#handshake.finish(packet);
      return listener.secured(this.#secure.serverKey);
    }
    const message = this.#secure.open(channel, packet);
    if (!message) return;
    if (channel === LATEST) {
      const snapshot = this.#snapshots.decode(message);
      if (snapshot) listener.snapshot(snapshot);
    } else {
      const whole = this.#pieces.add(message);
      for (const event of whole ? this.#blueprints.read(whole) : []) this.#listener?.event(event);
    }
  }

  #write(channel: Channel, packet: Uint8Array): void {
    const socket = this.#socket;
    if (socket && socket.readyState === socket.OPEN)
      socket.send(concatBytes(Uint8Array.of(channel), packet));
  }

  send(channel: Channel, message: Uint8Array): void {
    if (this.#secure) this.#write(channel, this.#secure.seal(channel, message));
  }

  /** The listener hears no more. */
  close(): void {
    this.#listener = undefined;
    this.#socket?.close();
  }
}
