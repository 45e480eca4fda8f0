import type { Context } from "./context.js";
import { div, element, paragraph } from "./dom.js";
import type { Page } from "./panel.js";

export function questsPage({ client }: Context): Page {
  const entries = (state: "open" | "done") =>
    client.quests
      .filter((quest) => quest.state === state)
      .map(({ title, text }) =>
        element(
          "article",
          { class: `quest ${state}`, tabindex: 0 },
          element(
            "h3",
            { dir: "auto" },
            title,
            state === "done" && element("small", {}, " ✓ done"),
          ),
          paragraph(text),
        ),
      );
  const build = () => {
    const all = [...entries("open"), ...entries("done")];
    return [
      div(
        "leaf column",
        ...all,
        all.length === 0 && paragraph("No quests yet. Talk to whoever you meet.", "empty"),
      ),
    ];
  };
  return { title: "Quests", toggle: "quests", build };
}
