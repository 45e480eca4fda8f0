import { FRAMES_PER_SECOND, type EventOf, type Recipe } from "../../../src/index.js";
import type { Context } from "../context.js";
import { div, element, gauge, isolated, setGauge, setText } from "../dom.js";
import { tabbed, type Page } from "../panel.js";
import { text } from "../../text.js";
import { Chooser, type Entry } from "./chooser.js";
import { icon, itemName, plainStack, stackDetails, stackLine } from "./stack.js";
import { Verbs } from "./verbs.js";

const FULL_FIRE_SECONDS = 60;

function meter(name: string) {
  const [words, bar] = [element("small"), gauge(name)];
  const show = (state: string, share: number) => {
    setText(words, state);
    setGauge(bar, share);
  };
  return { root: element("div", {}, words, bar), show };
}

function recipeEntry(context: Context, verbs: Verbs, desk: EventOf<"desk">, recipe: Recipe): Entry {
  const { client } = context;
  const needs = recipe.ingredients.map(({ item, count }) => {
    const have = client.save
      .stacks("bag")
      .reduce((sum, stack) => sum + (stack.item === item ? stack.count : 0), 0);
    return { item, count, have };
  });
  const product = plainStack(recipe.item, recipe.count);
  const seconds = Number((recipe.frames / FRAMES_PER_SECOND).toFixed(1));
  const cost = [
    text("{seconds} s", { seconds }),
    desk.stamina && text("{amount} stamina", { amount: desk.stamina }),
    desk.tool && text("needs: {tool}", { tool: desk.tool }),
  ];
  const details = () =>
    stackDetails(
      context,
      product,
      ...needs.map(({ item, count, have }) =>
        div(
          have < count ? "entry warning" : "entry",
          icon(context, item),
          isolated(itemName(client, item)),
          text("{have} of {count}", { have, count }),
        ),
      ),
      div(
        "row",
        verbs.repeatable(text("Craft"), { type: "craft", recipe: recipe.id }, "main"),
        element("small", {}, cost.filter(Boolean).join(" · ")),
      ),
    );
  const ready = needs.every(({ have, count }) => have >= count);
  return {
    key: recipe.id,
    line: [
      ...stackLine(context, product),
      ready && element("small", { class: "figures" }, text("ready")),
    ],
    details,
  };
}

/** An open crafting desk: its recipes, its fire and the work under way. */
export function deskPage(context: Context, desk: EventOf<"desk">): Page {
  const { client } = context;
  const chooser = new Chooser();
  const verbs = new Verbs(context, chooser);
  const [work, fire] = [meter(text("Work")), meter(text("Fire"))];

  const spread = (entries: Entry[], whenEmpty: string) => {
    const card = chooser.begin();
    const list = chooser.list(entries, whenEmpty);
    chooser.finish();
    return [div("spread", list, card), div("meters", work.root, desk.needs_fuel && fire.root)];
  };
  const recipes = () =>
    spread(
      desk.recipes.map((recipe) => recipeEntry(context, verbs, desk, recipe)),
      text("Nothing is made here."),
    );
  const fuel = () => {
    const all = verbs.entries("bag", (place) => [
      verbs.repeatable(text("Add one"), { type: "add_fuel", ...place, count: 1 }, "main"),
    ]);
    const burns = (id: string) =>
      desk.fuel ? id === desk.fuel : client.items.get(id)?.class === "fuel";
    return spread(
      all.filter(({ stack }) => burns(stack.item)),
      text("You have nothing that it burns."),
    );
  };

  const frame = () => {
    const { crafting, burnsUntil = 0 } = client.desk ?? {};
    const product = desk.recipes.find((recipe) => recipe.id === crafting?.recipe)?.item;
    if (crafting && product)
      work.show(
        text("Making: {item}", { item: itemName(client, product) }),
        (client.clock - crafting.frame) / crafting.frames,
      );
    else work.show(text("Nothing under way"), 0);
    const seconds = (burnsUntil - client.clock) / FRAMES_PER_SECOND;
    fire.show(
      seconds > 0
        ? text("Fire: {seconds} s left", { seconds: Math.ceil(seconds) })
        : text("The fire is out"),
      seconds / FULL_FIRE_SECONDS,
    );
  };
  return {
    title: itemName(client, desk.item),
    build: tabbed({ [text("Recipes")]: recipes, ...(desk.needs_fuel && { [text("Fuel")]: fuel }) }),
    frame,
  };
}
