/** How a stack is named, pictured and described. */
import type { Client, Stack } from "../../../src/index.js";
import type { Context } from "../context.js";
import { element, gauge, isolated, paragraph, type Child } from "../dom.js";
import { sentence, text } from "../../text.js";

export function itemName(client: Client, id: string): string {
  return client.items.get(id)?.name ?? id;
}

export function plainStack(item: string, count: number): Stack {
  return { item, count, material: "", durability: 0, contents: "" };
}

export function icon({ client, art }: Context, id: string, material = ""): HTMLElement {
  const picture = element("img", { class: "icon", alt: "" });
  void art.iconUrl(id, client.items.get(material)?.color).then((url) => url && (picture.src = url));
  return picture;
}

function stat(client: Client, id: string, name: string): number {
  return client.items.get(id)?.stats.find((found) => found.name === name)?.value ?? 0;
}

/** With what its material adds. The keys are shown through `text`. */
export function figures(client: Client, { item, material, durability }: Stack) {
  const clothing = !["nowhere", "weapon"].includes(client.items.get(item)?.worn ?? "nowhere");
  return {
    Damage: clothing ? 0 : stat(client, item, "damage") + stat(client, material, "damage_bonus"),
    Armour: stat(client, item, "armor") + (clothing ? stat(client, material, "defense_bonus") : 0),
    Health: stat(client, item, "health"),
    Stamina: stat(client, item, "stamina"),
    Durability: durability,
  };
}

export function stackLine(context: Context, { item, material, count, durability }: Stack): Child[] {
  const { client } = context;
  const whole = stat(client, item, "durability") + stat(client, material, "durability_bonus");
  return [
    icon(context, item, material),
    isolated(itemName(client, item)),
    durability > 0 && gauge(text("Durability"), durability / Math.max(whole, durability)),
    count > 1 && `×${count}`,
  ];
}

export function stackDetails(context: Context, stack: Stack, ...verbs: Child[]): Child[] {
  const { client } = context;
  const numbers = Object.entries(figures(client, stack)).filter(([, value]) => value !== 0);
  return [
    icon(context, stack.item, stack.material),
    element("h3", { dir: "auto" }, itemName(client, stack.item)),
    ...verbs,
    stack.material &&
      element(
        "small",
        {},
        ...sentence("Made of {material}", { material: isolated(itemName(client, stack.material)) }),
      ),
    numbers.length > 0 &&
      paragraph(
        numbers.map(([name, value]) => `${text(name)}\u00a0${value}`).join(" · "),
        "figures",
      ),
    paragraph(
      client.items.get(stack.item)?.description ?? text("This world no longer has this item."),
    ),
  ];
}
