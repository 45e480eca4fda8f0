import type { Client, ClientEvent } from "../../src/index.js";
import { sentence, text } from "../text.js";
import { element, isolated, type Child } from "./dom.js";
import { itemName } from "./items/stack.js";

const MOST_SHOWN = 4;
const SHOWN_MS = 5000;
const NOTICE_MS = 12_000;
const RELOADED_MS = 2000;

type Toast = [tone: "plain" | "good" | "warning", ...words: Child[]];

function isReload(event: ClientEvent): boolean {
  return event.type === "notice" && event.code === "reloaded";
}

function toastFor(client: Client, event: ClientEvent): Toast | false {
  const own = "player" in event && event.player === client.session?.player;
  const player = "player" in event && isolated(event.player);
  switch (event.type) {
    case "player_joined":
      return !own && ["plain", ...sentence("{player} is here", { player })];
    case "player_left":
      return ["plain", ...sentence("{player} left", { player })];
    case "ping":
      return (
        !own && [
          "plain",
          ...sentence("{player} calls from {place}", {
            player,
            place: isolated(event.map_name || event.map),
          }),
        ]
      );
    case "collected":
      if (event.money) return false;
      if (own) return ["good", `+${event.count} `, isolated(event.name)];
      return [
        "good",
        ...sentence("{player} found: {item}", { player, item: isolated(event.name) }),
      ];
    case "quest":
      if (event.recap || event.state === "hidden") return false;
      if (event.state === "done")
        return ["good", ...sentence("Done: {quest}", { quest: isolated(event.title) })];
      return ["good", ...sentence("Quest: {quest}", { quest: isolated(event.title) })];
    case "notice":
      return event.text !== "" && [isReload(event) ? "plain" : "warning", isolated(event.text)];
    case "declined":
    case "craft_interrupted":
      return event.text !== "" && ["warning", isolated(event.text)];
    case "cue":
      if (event.name === "doors_locked")
        return ["plain", event.text === "on" ? text("The doors lock!") : text("The doors unlock")];
      if (event.name !== "broke" || event.entity !== client.session?.entity) return false;
      return [
        "plain",
        ...sentence("Your {item} broke", { item: isolated(itemName(client, event.text)) }),
      ];
    default:
      return false;
  }
}

/** Short news, which a screen reader reads out as it comes. */
export function toasts(client: Client): HTMLElement {
  const list = element("div", { id: "toasts", role: "log", "aria-label": text("News") });
  let lastEdit: HTMLElement | undefined;
  client.onAny((event) => {
    const found = toastFor(client, event);
    if (!found) return;
    const [tone, ...words] = found;
    const toast = element("p", { class: `toast ${tone}` }, ...words);
    if (tone === "warning" && list.lastChild?.textContent === toast.textContent)
      list.lastChild.remove();
    if (isReload(event) || (event.type === "notice" && event.code === "not_reloaded")) {
      lastEdit?.remove(); // News of an earlier edit is no longer true.
      lastEdit = toast;
    }
    list.append(toast);
    if (list.children.length > MOST_SHOWN) list.firstChild?.remove();
    const usual = event.type === "notice" ? NOTICE_MS : SHOWN_MS;
    setTimeout(() => toast.remove(), isReload(event) ? RELOADED_MS : usual);
  });
  return list;
}
