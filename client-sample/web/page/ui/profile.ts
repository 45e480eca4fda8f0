import { Identity } from "../../src/index.js";
import { Bindings, type Rebound } from "../input/bindings.js";

const IDENTITY = "springberry.identity";
const SETTINGS = "springberry.settings";

const DEFAULTS = {
  name: "",
  /** Empty for the seat's own. */
  color: "",
  /** Empty follows the browser. */
  language: "",
  volume: 0.8,
  musicVolume: 0.6,
  muted: false,
  textSize: 1,
  /** Null follows the system. */
  reducedMotion: null as boolean | null,
  rebound: {} as Rebound,
  /** By the server's address. */
  serverKeys: {} as Record<string, string>,
};

export type Settings = typeof DEFAULTS;

export function storedSettings(): Settings {
  try {
    const stored = JSON.parse(localStorage.getItem(SETTINGS) ?? "{}") as Partial<Settings>;
    return { ...DEFAULTS, ...stored };
  } catch {
    return DEFAULTS;
  }
}

/** What this browser keeps of its player. Passwords are never among it. */
export class Profile {
  settings = storedSettings();
  identity = Identity.inStorage(localStorage, IDENTITY);
  readonly bindings = new Bindings(this.settings.rebound, (rebound) => this.change({ rebound }));
  private readonly system = matchMedia("(prefers-reduced-motion: reduce)");

  constructor() {
    this.applyToPage();
  }

  get reducedMotion(): boolean {
    return this.settings.reducedMotion ?? this.system.matches;
  }

  change(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    // Another tab may have changed the others.
    localStorage.setItem(SETTINGS, JSON.stringify({ ...storedSettings(), ...changes }));
    this.applyToPage();
  }

  /** Takes another device's identity. The one before is kept, since it alone proves its names. */
  adopt(identity: Identity): void {
    if (identity.toString() === this.identity.toString()) return;
    localStorage.setItem(`${IDENTITY}.before`, this.identity.toString());
    localStorage.setItem(IDENTITY, identity.toString());
    this.identity = identity;
  }

  get identityBefore(): string | null {
    return localStorage.getItem(`${IDENTITY}.before`);
  }

  private applyToPage(): void {
    document.documentElement.style.setProperty("--text-size", String(this.settings.textSize));
    document.documentElement.classList.toggle("still", this.reducedMotion);
  }
}
