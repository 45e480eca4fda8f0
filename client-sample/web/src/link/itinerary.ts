const MAX_HOPS = 4;
const WEB_ADDRESS = /^http(s?:\/\/[^?#\s]+?)\/?$/i;

/** Which WebSocket to call: the link's, one that a redirect names, or where the player last played. */
export class Itinerary {
  readonly #invited: string;
  #played: string;
  #hops = 0;
  current: string;

  constructor(invited: string) {
    this.current = this.#played = this.#invited = invited;
  }

  /** Whether the server being called is not the link's own. */
  get away(): boolean {
    return this.current !== this.#invited;
  }

  /** False if `url` is no web address, or one hop too many. */
  follow(url: string): boolean {
    const rest = url.length <= 2048 && WEB_ADDRESS.exec(url)?.[1];
    if (!rest || this.#hops === MAX_HOPS) return false;
    this.#hops++;
    this.current = `ws${rest}/ws`;
    return true;
  }

  /** Back to the link's server, or on to the last one if that has just failed. */
  turn(): void {
    this.current = this.away ? this.#invited : this.#played;
    this.#hops = 0;
  }

  settle(): void {
    this.#played = this.current;
    this.#hops = 0;
  }
}
