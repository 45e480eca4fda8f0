import type { Context } from "../context.js";
import { div, element, paragraph, type Child } from "../dom.js";
import { tabbed, type Page } from "../panel.js";
import { marked, text } from "../../text.js";
import { Chooser, type Entry } from "./chooser.js";
import { figures } from "./stack.js";
import { Verbs } from "./verbs.js";

const SLOTS = {
  weapon: marked("Weapon"),
  torso: marked("Torso"),
  leggings: marked("Leggings"),
  shoes: marked("Shoes"),
  off_hand: marked("Off hand"),
};

export function inventoryPage(context: Context): Page {
  const { client } = context;
  const chooser = new Chooser();
  const verbs = new Verbs(context, chooser);

  const spread = (entries: Entry[], whenEmpty: string, heading?: Child) => {
    const card = chooser.begin();
    const list = chooser.list(entries, whenEmpty, heading);
    chooser.finish();
    return [div("spread", list, card)];
  };

  const equipment = () => {
    const worn = Object.keys(SLOTS).flatMap((slot) => client.save.stacks(slot));
    const total = (name: "Damage" | "Armour") =>
      worn.reduce((sum, stack) => sum + figures(client, stack)[name], 0);
    const entries = Object.entries(SLOTS).map(([slot, title]): Entry => {
      const [entry] = verbs.entries(slot, (place) => [
        verbs.once(text("Take off"), { type: "move", ...place, to: "bag" }, "main"),
      ]);
      const line = [div("icon"), element("i", { class: "faint" }, text(title))];
      return (
        entry ?? {
          key: `${slot} 0`,
          line,
          details: () => [paragraph(text("Nothing is worn here."), "empty")],
        }
      );
    });
    return spread(
      entries,
      "",
      paragraph(
        `${text("Damage")} ${total("Damage")} · ${text("Armour")} ${total("Armour")}`,
        "entry figures",
      ),
    );
  };

  const bag = () =>
    verbs.entries("bag", (place, stack) => [
      verbs.use(place, "main"),
      ...verbs.tidying(place, stack),
    ]);
  const build = tabbed({
    [text("Bag")]: () => spread(bag(), text("Your bag is empty.")),
    [text("Equipment")]: equipment,
    [text("Key items")]: () =>
      spread(
        verbs.entries("key", () => []),
        text("The party has no key items yet."),
      ),
    [text("Medals")]: () =>
      spread(
        verbs.entries("medal", () => []),
        text("The party has no medals yet."),
      ),
  });
  return { title: text("Inventory"), toggle: "inventory", build };
}
