import { text } from "../text.js";
import type { Context } from "./context.js";
import { div, element, paragraph } from "./dom.js";
import type { Page } from "./panel.js";

export function questsPage({ client }: Context): Page {
  const entries = (state: "open" | "done") =>
    client.quests
      .filter((quest) => quest.state === state)
      .map(({ title, text: body }) =>
        element(
          "article",
          { class: `quest ${state}`, tabindex: 0 },
          element(
            "h3",
            { dir: "auto" },
            title,
            state === "done" && element("small", {}, ` ✓ ${text("done")}`),
          ),
          paragraph(body),
        ),
      );
  const build = () => {
    const all = [...entries("open"), ...entries("done")];
    return [
      div(
        "leaf column",
        ...all,
        all.length === 0 && paragraph(text("No quests yet. Talk to whoever you meet."), "empty"),
      ),
    ];
  };
  return { title: text("Quests"), toggle: "quests", build };
}
