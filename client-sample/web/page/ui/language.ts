/** Which of the world's languages the player reads. */
import { text, useTexts, type Texts } from "../text.js";
import { element, type Child } from "./dom.js";
import { storedSettings, type Profile } from "./profile.js";

interface Offer {
  language: string;
  languages: { code: string; machine: boolean }[];
  texts: Texts;
}

/** What the server takes of a list of languages. */
const MAX_LIST = 80;
const PATIENCE_MS = 10_000;

let offer: Offer = { language: "en", languages: [], texts: {} };

export function preferredLanguages(): string {
  const codes = [storedSettings().language, ...navigator.languages];
  return codes.filter(Boolean).join(",").slice(0, MAX_LIST);
}

/** Fetches the page's words. If that fails the page is in English, and joining tells what is wrong. */
export async function loadLanguage(): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  offer = await fetch(`texts/${preferredLanguages()}`, { signal })
    .then((response) => response.json() as Promise<Offer>)
    .catch(() => offer);
  useTexts(offer.texts);
  document.documentElement.lang = offer.language;
}

/** A language's name in that language. */
function ownName(code: string): string {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
  } catch {
    return code;
  }
}

/** Nothing for a world with one language. A choice reloads the page, which returns to the game. */
export function languageChooser(profile: Profile, layout: "field" | "setting"): Child {
  if (offer.languages.length < 2) return false;
  const options = offer.languages.map(({ code, machine }) => {
    const language = ownName(code);
    const label = machine ? text("{language} (machine translation)", { language }) : language;
    return element("option", { value: code }, label);
  });
  const select = element("select", { name: "language" }, ...options);
  select.value = offer.language;
  select.addEventListener("change", () => {
    const typed = select.form?.querySelector<HTMLInputElement>("[name=name]")?.value.trim();
    profile.change({ language: select.value, ...(typed && { name: typed }) });
    location.reload();
  });
  return element("label", { class: layout }, text("Language"), select);
}
