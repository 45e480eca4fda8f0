import type { Rebound } from "../input/bindings.js";

export const SETTINGS = "springberry.settings";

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
