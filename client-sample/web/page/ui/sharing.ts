/** The two things that a player passes on: the invite, and their own identity. */
import { Identity } from "../../src/index.js";
import { text } from "../text.js";
import { button, div, element, field, paragraph, type Child } from "./dom.js";
import type { Profile } from "./profile.js";

/** The words is shown too, since a page that came over plain HTTP has no clipboard of its own. */
export function copier(label: string, words: string): HTMLElement {
  const shown = element("input", {
    type: "text",
    readonly: true,
    "aria-label": label,
    hidden: true,
  });
  const outcome = element("small", { role: "status" });
  const copy = async () => {
    shown.hidden = false;
    shown.value = words;
    try {
      await navigator.clipboard.writeText(words);
      outcome.textContent = text("Copied.");
    } catch {
      shown.select();
      outcome.textContent = document.execCommand("copy")
        ? text("Copied.")
        : text("Copy it from here.");
    }
  };
  return div(
    "column",
    div(
      "row",
      button(label, () => void copy()),
      outcome,
    ),
    shown,
  );
}

export function identityGiver(profile: Profile): Child[] {
  return [
    paragraph(
      text(
        "To go on playing on another device, copy your secret code and paste it into the join screen there. Whoever has it can play as you.",
      ),
      "faint",
    ),
    copier(text("Copy my code"), profile.identity.toString()),
  ];
}

export function identityTaker(profile: Profile, taken: () => void): HTMLElement {
  const code = element("input", {
    type: "text",
    name: "identity",
    autocomplete: "off",
    spellcheck: "false",
  });
  const problem = element("p", { class: "warning", role: "alert" });
  const take = (words: string) => {
    try {
      profile.adopt(Identity.parse(words));
      taken();
    } catch {
      problem.textContent = text("That is not a whole code. It has 64 letters and digits.");
    }
  };
  code.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would also submit the form that comes next
    take(code.value);
  });
  const before = profile.identityBefore;
  return div(
    "column",
    field(text("The code from your other device"), code),
    problem,
    div(
      "row",
      button(text("Use this code"), () => take(code.value)),
      before !== null && button(text("Back to my earlier code"), () => take(before)),
    ),
  );
}
