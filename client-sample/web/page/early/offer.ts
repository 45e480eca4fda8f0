import type { Texts } from "../text.js";
import { storedSettings } from "./settings.js";

/** The page's words in one of the world's languages, and which others it has. */
export interface Offer {
  language: string;
  languages: { code: string; machine: boolean }[];
  texts: Texts;
}

export const ENGLISH: Offer = { language: "en", languages: [], texts: {} };

/** What the server takes of a list of languages. */
const MAX_LIST = 80;
const PATIENCE_MS = 10_000;

export function preferredLanguages(): string {
  const codes = [storedSettings().language, ...navigator.languages];
  return codes.filter(Boolean).join(",").slice(0, MAX_LIST);
}

/** If it fails the page is in English, and joining tells what is wrong. */
export function fetchOffer(): Promise<Offer> {
  return fetch(`texts/${preferredLanguages()}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json() as Promise<Offer>)
    .catch(() => ENGLISH);
}
