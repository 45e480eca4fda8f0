/** Which of the world's languages the player reads. */
import { ENGLISH, type Offer } from "../early/offer.js";
import { text, useTexts } from "../text.js";
import { element, type Child } from "./dom.js";
import type { Profile } from "./profile.js";

let offer = ENGLISH;

export function useLanguage(given: Offer): void {
  offer = given;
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
