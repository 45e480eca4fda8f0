/** Everything outside the world: the join screen, and what to do when the server says no. */
import { Client, parseLink, type Address, type Ending } from "../../src/index.js";
import { preferredLanguages } from "../early/offer.js";
import { Gamepads } from "../input/gamepad.js";
import { marked, sentence, text } from "../text.js";
import { button, div, element, field, fill, isolated, paragraph, type Child } from "./dom.js";
import { ENDINGS } from "./endings.js";
import { steerFocus } from "./focus.js";
import { languageChooser } from "./language.js";
import { Profile } from "./profile.js";
import { identityGiver, identityTaker } from "./sharing.js";
import { symbol, type SymbolName } from "./symbols.js";

const COLORS = {
  [marked("Yellow")]: "#ffc933",
  [marked("Red")]: "#f0564e",
  [marked("Teal")]: "#3fc4a8",
  [marked("Violet")]: "#b79af0",
  [marked("Orange")]: "#ff9548",
  [marked("Blue")]: "#62aef5",
  [marked("Pink")]: "#f78fc0",
  [marked("Green")]: "#a8d84a",
};

type Play = (client: Client, profile: Profile) => unknown;

/** The link is from `springberry replay --web`, so there is no name to ask for. */
const watch = new URLSearchParams(location.search).has("watch");

const screen = element("main", { class: "screen" });

function show(seal: SymbolName, title: string, ...children: Child[]): void {
  const heading = element("h1", { tabindex: -1 }, title);
  fill(screen, div("paper column", div("seal", symbol(seal)), heading, ...children));
  screen.classList.remove("busy");
  document.body.append(screen);
  const first = screen.querySelector<HTMLElement>("form input, .main") ?? heading;
  first.setAttribute(
    "aria-description",
    `${title}. ${screen.querySelector("p")?.textContent ?? ""}`,
  );
  first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

function form(submit: () => void, label: string, ...children: Child[]): HTMLElement {
  const go = div("row", element("button", { class: "main" }, label));
  const made = element("form", { class: "column" }, ...children, go);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

function passwordInput(): HTMLInputElement {
  return element("input", { type: "password", name: "password", autocomplete: "off" });
}

function detail(words: string): Child {
  return words !== "" && element("small", { dir: "auto" }, words);
}

export class Lobby {
  private readonly passwords: { password?: string; sessionPassword?: string } = {};

  static open(play: Play): void {
    let address: Address;
    try {
      address = parseLink(location.href);
    } catch (error) {
      const advice = paragraph(text("Copy all of the invite again."));
      return show("trouble", text("This link is cut off"), advice, detail(String(error)));
    }
    try {
      new Lobby(address, new Profile(), play).arrive();
    } catch (error) {
      const advice = paragraph(
        text("Allow this site to store data, or your name could not stay yours."),
      );
      show("trouble", text("This browser keeps nothing"), advice, detail(String(error)));
    }
  }

  private constructor(
    private readonly address: Address,
    private readonly profile: Profile,
    private readonly play: Play,
  ) {
    const pads = new Gamepads(profile.bindings, (action) => {
      steerFocus(screen, action);
      return true;
    });
    setInterval(() => screen.isConnected && pads.poll(), 50);
  }

  private get session(): string {
    return this.address.session ?? "party";
  }

  /** The history's entry says who was playing in this tab, so a reload goes back to the game. */
  private arrive(): void {
    if (watch) return this.join();
    const playing: unknown = history.state;
    if (typeof playing !== "string") return this.welcome();
    this.profile.change({ name: playing });
    this.join();
  }

  private welcome(note?: string): void {
    const name = element("input", {
      type: "text",
      name: "name",
      dir: "auto",
      required: true,
      pattern: ".*\\S.*",
      maxlength: 64,
      autocomplete: "nickname",
      enterkeyhint: "go",
      value: this.profile.settings.name,
    });
    const password = passwordInput();
    const join = () => {
      if (password.value) this.passwords.password = password.value;
      this.profile.change({ name: name.value.trim() });
      this.join();
    };
    show(
      "berry",
      "Springberry",
      element(
        "p",
        {},
        ...(note
          ? [note]
          : sentence("You are invited to {party}", {
              party: element("b", {}, isolated(this.session)),
            })),
      ),
      form(
        join,
        text("Play"),
        field(text("Your name"), name),
        this.swatches(),
        languageChooser(this.profile, "field"),
        field(text("Password, if there is one"), password),
      ),
      element(
        "details",
        {},
        element("summary", {}, text("Playing on another device too?")),
        div("column", ...identityGiver(this.profile), this.identityTaker()),
      ),
    );
  }

  private swatches(): HTMLElement {
    const swatches = Object.entries(COLORS).map(([label, color]) => {
      const checked = color === this.profile.settings.color;
      const swatch = element("input", {
        type: "radio",
        name: "color",
        value: color,
        "aria-label": text(label),
        checked,
      });
      swatch.style.background = color;
      swatch.addEventListener("change", () => this.profile.change({ color }));
      return swatch;
    });
    return element(
      "fieldset",
      { class: "field" },
      element("legend", {}, text("Your colour")),
      div("swatches", ...swatches),
    );
  }

  private identityTaker(): HTMLElement {
    return identityTaker(this.profile, () =>
      this.welcome(text("Code accepted. Join under the name that you had.")),
    );
  }

  private join(): void {
    const { identity, settings } = this.profile;
    const client = new Client({
      url: location.href,
      session: this.session,
      player: watch ? "watcher" : settings.name,
      watch,
      reconnect: !watch,
      identity,
      cache: localStorage,
      serverKey: this.address.key ?? settings.serverKeys[this.address.base],
      language: preferredLanguages(),
      ...this.passwords,
    });
    try {
      this.play(client, this.profile);
    } catch (error) {
      void client.leave();
      const advice = paragraph(
        text("It needs WebGL 2. Turn on graphics acceleration, or try another browser."),
      );
      return show(
        "trouble",
        text("This browser cannot draw the game"),
        advice,
        detail(String(error)),
      );
    }
    show(
      "berry",
      text("On your way…"),
      div(
        "row",
        button(text("Cancel"), () => void client.leave()),
      ),
    );
    screen.classList.add("busy");
    client.on("ready", () => {
      screen.remove();
      if (watch) return;
      history.replaceState(settings.name, "");
      this.trust(client);
    });
    client.on("ended", (ending) => {
      history.replaceState(null, "");
      if (watch) this.explainRecording(ending);
      else this.explain(ending, client);
    });
  }

  private trust({ serverKey }: Client): void {
    const known = this.profile.settings.serverKeys;
    if (serverKey)
      this.profile.change({ serverKeys: { ...known, [this.address.base]: serverKey } });
  }

  private explainRecording({ text: cause }: Ending): void {
    show(
      "trouble",
      text("This recording is not being shown"),
      paragraph(text("Run springberry replay again, and open the link that it prints.")),
      detail(cause),
      div(
        "row",
        button(text("Try again"), () => this.join(), { class: "main" }),
      ),
    );
  }

  private explain({ reason, text: cause }: Ending, client: Client): void {
    const [title, advice] = ENDINGS[reason];
    const back = button(text("Change name"), () => this.welcome());
    const again = (label: string) =>
      div(
        "row",
        button(label, () => this.join(), { class: "main" }),
        back,
      );
    const tell = (seal: SymbolName, ...children: Child[]) =>
      show(seal, text(title), paragraph(text(advice)), ...children);
    switch (reason) {
      case "left":
        return client.session ? tell("berry", again(text("Play again"))) : this.welcome();
      case "wrong_password":
        return tell("lock", this.passwordForm("password"), div("row", back));
      case "wrong_session_password":
        return tell("lock", this.passwordForm("sessionPassword"), div("row", back));
      case "bad_name":
        return tell("trouble", detail(cause), div("row", back));
      case "name_taken":
        return tell(
          "lock",
          div(
            "row",
            button(text("Choose another name"), () => this.welcome(), { class: "main" }),
          ),
          this.identityTaker(),
        );
      case "replaced":
        return tell("trouble", again(text("Play here")));
      case "untrusted":
        return tell(
          "lock",
          detail(text("Its key is now {key}", { key: client.serverKey ?? "?" })),
          this.trustOffer(client),
        );
      default:
        return tell("trouble", detail(cause), again(text("Try again")));
    }
  }

  /** An invite's key is the host's word, so only a remembered one can be overruled. */
  private trustOffer(client: Client): Child {
    const overrule = () => {
      this.trust(client);
      this.join();
    };
    return (
      !this.address.key &&
      div("row", button(text("The host says that this key is right"), overrule))
    );
  }

  private passwordForm(which: "password" | "sessionPassword"): HTMLElement {
    const input = passwordInput();
    const submit = () => {
      this.passwords[which] = input.value;
      this.join();
    };
    const wrong =
      this.passwords[which] !== undefined && paragraph(text("That was not it."), "warning");
    return form(submit, text("Join"), field(text("Password"), input), wrong);
  }
}
