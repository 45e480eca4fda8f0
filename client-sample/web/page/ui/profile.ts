import { Identity } from "../../src/index.js";
import { SETTINGS, storedSettings, type Settings } from "../early/settings.js";
import { Bindings } from "../input/bindings.js";

const IDENTITY = "springberry.identity";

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
