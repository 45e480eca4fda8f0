import type { Client, EventOf } from "../../src/index.js";
import { text } from "../text.js";
import { element, fill, paragraph } from "../ui/dom.js";

function describe({ file, place, cause }: EventOf<"faults">["faults"][number]): HTMLElement {
  const where = [file, place].filter(Boolean).join(": ");
  return element("li", {}, element("b", {}, where), paragraph(cause));
}

/** Why the latest edit was refused, until it is mended. It folds away so that play can go on. */
export function faultList(client: Client): HTMLElement {
  const root = element("details", { id: "faults", class: "paper", role: "alert", hidden: true });
  client.on("joined", () => (root.hidden = true));
  client.on("faults", ({ faults, unlisted }) => {
    root.hidden = faults.length === 0;
    root.open = true;
    fill(
      root,
      element("summary", { class: "warning" }, text("The latest edit was not loaded")),
      element("ul", { class: "column" }, ...faults.map(describe)),
      unlisted > 0 && paragraph(text("More in the server's log: {count}", { count: unlisted })),
    );
  });
  return root;
}
