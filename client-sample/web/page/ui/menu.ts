/** The menu: the party and its invite, settings, and the controls. */
import { ACTION_NAMES, ACTIONS, type Action } from "../input/actions.js";
import { text } from "../text.js";
import type { Context } from "./context.js";
import { button, div, element, isolated, paragraph, type Child } from "./dom.js";
import { doorTab } from "./door.js";
import { languageChooser } from "./language.js";
import { tabbed, type Page } from "./panel.js";
import type { Profile } from "./profile.js";
import { copier, identityGiver } from "./sharing.js";

function party({ client, profile }: Context): Child[] {
  const members = client.party.map(({ player, entity, map_name }) => {
    const place = client.entity(entity) ? client.map?.name : map_name;
    return element(
      "li",
      { class: "entry" },
      element("b", {}, isolated(player)),
      element("small", { dir: "auto" }, place),
    );
  });
  return [
    element("ul", {}, ...members),
    copier(text("Copy invite"), client.invite),
    element("h3", {}, text("Your identity")),
    ...identityGiver(profile),
    div(
      "row",
      button(text("Leave the game"), () => void client.leave()),
    ),
  ];
}

function slider(
  profile: Profile,
  label: string,
  key: "volume" | "musicVolume" | "textSize",
  min: number,
  max: number,
): HTMLElement {
  const input = element("input", {
    type: "range",
    name: key,
    min,
    max,
    step: 0.1,
    value: profile.settings[key],
  });
  input.addEventListener("change", () => profile.change({ [key]: input.valueAsNumber }));
  return element("label", { class: "setting" }, label, input);
}

function tick(
  profile: Profile,
  label: string,
  key: "muted" | "reducedMotion",
  checked: boolean,
): HTMLElement {
  const input = element("input", { type: "checkbox", name: key, checked });
  input.addEventListener("change", () => profile.change({ [key]: input.checked }));
  return element("label", { class: "setting" }, label, input);
}

function toggleFullScreen(): void {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

function settings({ profile }: Context): Child[] {
  return [
    languageChooser(profile, "setting"),
    slider(profile, text("Sounds"), "volume", 0, 1),
    slider(profile, text("Music"), "musicVolume", 0, 1),
    tick(profile, text("Mute"), "muted", profile.settings.muted),
    slider(profile, text("Text size"), "textSize", 0.8, 1.6),
    tick(profile, text("Reduce motion"), "reducedMotion", profile.reducedMotion),
    document.fullscreenEnabled && div("row", button(text("Full screen"), toggleFullScreen)),
  ];
}

function controls({ profile: { bindings } }: Context, redraw: () => void): Child[] {
  const rebinder = (action: Action, device: "keyboard" | "gamepad") => {
    const names = bindings.names(action, device).join(", ") || text("none");
    const listen = () => {
      made.textContent = text("Press…");
      bindings.capture = (control) => {
        bindings.capture = undefined;
        if (control !== "Escape") bindings.bind(action, control);
        redraw();
      };
    };
    const made = button(names, listen, {
      "aria-label": `${text(ACTIONS[action].label)}, ${device === "keyboard" ? text("keyboard") : text("gamepad")}: ${names}`,
      "data-key": `${action} ${device}`,
    });
    return made;
  };
  const reset = () => {
    bindings.reset();
    redraw();
  };
  return [
    paragraph(
      text(
        "Choose a control, then press its new key or button. With a mouse, click to walk or talk, and right-click to call.",
      ),
      "faint",
    ),
    div(
      "setting binding faint",
      ...["", text("Keyboard"), text("Gamepad")].map((title) => element("b", {}, title)),
    ),
    ...ACTION_NAMES.map((action) =>
      div(
        "setting binding",
        text(ACTIONS[action].label),
        rebinder(action, "keyboard"),
        rebinder(action, "gamepad"),
      ),
    ),
    div("row", button(text("Back to the usual controls"), reset)),
  ];
}

export function menuPage(context: Context): Page {
  const { access, session } = context.client;
  const isCreator = access !== undefined && access.creator === session?.player;
  const build = tabbed({
    [text("Party")]: () => [div("leaf column", ...party(context))],
    ...(isCreator && { [text("Guests")]: doorTab(context) }),
    [text("Settings")]: () => [div("leaf column", ...settings(context))],
    [text("Controls")]: (redraw) => [div("leaf column list", ...controls(context, redraw))],
  });
  return {
    title: context.client.session?.world ?? text("Menu"),
    toggle: "menu",
    build,
    shows: ["access", "player_joined", "player_left"],
  };
}
