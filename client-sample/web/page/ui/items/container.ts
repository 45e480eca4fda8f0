import type { EventOf } from "../../../src/index.js";
import type { Context } from "../context.js";
import { div, element } from "../dom.js";
import type { Page } from "../panel.js";
import { text } from "../../text.js";
import { Chooser } from "./chooser.js";
import { itemName } from "./stack.js";
import { Verbs } from "./verbs.js";

/** The player's bag beside an open chest, pouch or the party's storage. */
export function containerPage(
  context: Context,
  { item, container, capacity }: EventOf<"opened">,
): Page {
  const { client } = context;
  const chooser = new Chooser();
  const verbs = new Verbs(context, chooser);

  const side = (from: string, to: string, label: string) =>
    verbs.entries(from, (place, stack) => [
      verbs.once(label, { type: "move", ...place, to }, "main"),
      stack.count > 1 &&
        verbs.repeatable(text("Just one"), { type: "move", ...place, to, count: 1 }),
      verbs.use(place),
      ...verbs.tidying(place, stack),
    ]);

  const build = () => {
    const card = chooser.begin();
    const held = side(container, "bag", text("Take"));
    const room = `${container === "storage" ? text("Party storage") : text("Inside")} ${held.length}/${capacity}`;
    const inside = chooser.list(held, text("Nothing in here."), element("h3", {}, room));
    const bag = chooser.list(
      side("bag", container, text("Store")),
      text("Your bag is empty."),
      element("h3", {}, text("Your bag")),
    );
    chooser.finish();
    if (client.items.get(item)?.class === "chest")
      inside.append(div("row", verbs.once(text("Lock"), { type: "lock", locked: true })));
    return [div("spread", inside, card, bag)];
  };
  return { title: itemName(client, item), build };
}
