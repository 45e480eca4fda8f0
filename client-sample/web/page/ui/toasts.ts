import type { Client, ClientEvent } from "../../src/index.js";
import { element, isolated, type Child } from "./dom.js";
import { itemName } from "./items/stack.js";

const MOST_SHOWN = 4;
const SHOWN_MS = 5000;
const NOTICE_MS = 12_000;

type Toast = [tone: "plain" | "good" | "warning", ...words: Child[]];

function toastFor(client: Client, event: ClientEvent): Toast | false {
  const own = "player" in event && event.player === client.session?.player;
  switch (event.type) {
    case "player_joined":
      return !own && ["plain", isolated(event.player), " is here"];
    case "player_left":
      return ["plain", isolated(event.player), " left"];
    case "ping":
      return (
        !own && [
          "plain",
          isolated(event.player),
          " calls from ",
          isolated(event.map_name || event.map),
        ]
      );
    case "collected":
      if (event.money) return false;
      if (own) return ["good", `+${event.count} `, isolated(event.name)];
      return ["good", isolated(event.player), " found: ", isolated(event.name)];
    case "quest":
      if (event.recap || event.state === "hidden") return false;
      return ["good", event.state === "done" ? "Done: " : "Quest: ", isolated(event.title)];
    case "notice":
    case "declined":
    case "craft_interrupted":
      return event.text !== "" && ["warning", isolated(event.text)];
    case "cue":
      if (event.name === "doors_locked")
        return ["plain", event.text === "on" ? "The doors lock!" : "The doors unlock"];
      if (event.name !== "broke" || event.entity !== client.session?.entity) return false;
      return ["plain", "Your ", isolated(itemName(client, event.text)), " broke"];
    default:
      return false;
  }
}

/** Short news, which a screen reader reads out as it comes. */
export function toasts(client: Client): HTMLElement {
  const list = element("div", { id: "toasts", role: "log", "aria-label": "News" });
  client.onAny((event) => {
    const found = toastFor(client, event);
    if (!found) return;
    const [tone, ...words] = found;
    const toast = element("p", { class: `toast ${tone}` }, ...words);
    if (tone === "warning" && list.lastChild?.textContent === toast.textContent)
      list.lastChild.remove();
    list.append(toast);
    if (list.children.length > MOST_SHOWN) list.firstChild?.remove();
    setTimeout(() => toast.remove(), event.type === "notice" ? NOTICE_MS : SHOWN_MS);
  });
  return list;
}
