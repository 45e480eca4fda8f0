import type { Client, EventOf } from "../../src/index.js";
import { text } from "../text.js";
import { button, element, fill, paragraph } from "../ui/dom.js";

function describe({ file, place, cause }: EventOf<"faults">["faults"][number]): HTMLElement {
  const where = [file, place].filter(Boolean).join(": ");
  return element("li", {}, element("b", {}, where), paragraph(cause));
}

/** The warnings of an edit that was loaded. Once closed, it stays so until they change. */
export function warningList(client: Client): HTMLElement {
  const root = element("details", { id: "warnings", class: "paper", role: "status", hidden: true });
  let dismissed = "";
  client.on("joined", () => (root.hidden = true));
  client.on("faults", ({ faults, warnings, unlisted }) => {
    const shown = JSON.stringify(warnings);
    if (faults.length === 0 && shown !== dismissed) dismissed = "";
    root.hidden = warnings.length === 0 || shown === dismissed;
    root.open = true;
    fill(
      root,
      element("summary", {}, text("The latest edit was loaded, with warnings")),
      element("ul", { class: "column" }, ...warnings.map(describe)),
      unlisted > 0 && paragraph(text("More in the server's log: {count}", { count: unlisted })),
      button(text("Close"), () => {
        dismissed = shown;
        root.hidden = true;
      }),
    );
  });
  return root;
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
