import type { Client } from "../../src/index.js";
import { faultList, warningList } from "../author/faults.js";
import { AuthorTools } from "../author/tools.js";
import { takeCanvas } from "../early/devices.js";
import type { Action } from "../input/actions.js";
import { Controls, type Menus } from "../input/controls.js";
import { Sound } from "../sound/sound.js";
import { Art } from "../view/art.js";
import { View } from "../view/view.js";
import { text } from "../text.js";
import { Chat } from "./chat.js";
import type { Context } from "./context.js";
import { Dialogue } from "./dialogue.js";
import { element, fill } from "./dom.js";
import { Hud } from "./hud.js";
import { containerPage } from "./items/container.js";
import { deskPage } from "./items/desk.js";
import { inventoryPage } from "./items/inventory.js";
import { Labels } from "./labels.js";
import { menuPage } from "./menu.js";
import { Panel } from "./panel.js";
import { PlaybackBar } from "./playback.js";
import type { Profile } from "./profile.js";
import { questsPage } from "./quests.js";

const PAGES = { inventory: inventoryPage, quests: questsPage, menu: menuPage };

/** The page while one client lives: it draws each frame, and gives each press to whatever is on top. */
export class Game implements Menus {
  private readonly root = element("main", { id: "game", hidden: true });
  private readonly loading = element(
    "div",
    { id: "map-loading", class: "toast", role: "status", hidden: true },
    text("Loading the map…"),
  );
  private readonly context: Context;
  private readonly view: View;
  private readonly controls: Controls;
  private readonly hud: Hud;
  private readonly labels: Labels;
  private readonly dialogue: Dialogue;
  private readonly chat: Chat;
  private readonly panel: Panel;
  private readonly author: AuthorTools;
  private readonly playback: PlaybackBar | undefined;

  constructor(client: Client, profile: Profile) {
    const world = takeCanvas();
    world.id = "world";
    world.setAttribute("role", "img");
    world.setAttribute("aria-label", text("The world"));
    const art = new Art(client);
    this.view = new View(world, client, art);
    this.context = { client, art, profile, sound: new Sound(client, art) };
    this.hud = new Hud(this.context, (action) => this.act(action));
    this.labels = new Labels(client, this.view);
    this.dialogue = new Dialogue(this.context);
    this.chat = new Chat(client);
    this.panel = new Panel(this.context);
    const playing = new AbortController();
    this.controls = new Controls(world, client, this.view, profile.bindings, this, playing.signal);
    this.author = new AuthorTools(client, this.view, playing.signal);
    this.playback = client.watching ? new PlaybackBar(client) : undefined;
    this.root.classList.toggle("watching", client.watching);
    const parts = [
      this.author,
      this.labels,
      this.hud,
      this.playback ?? this.controls.touch,
      this.chat,
      this.dialogue,
      this.panel,
    ];
    fill(
      this.root,
      world,
      ...parts.map((part) => part.root),
      this.loading,
      faultList(client),
      warningList(client),
    );
    document.body.append(this.root);

    client.on("ready", () => {
      const { color } = profile.settings;
      if (color) client.send({ type: "color", color });
      this.root.hidden = false;
      document.title = `${client.session?.world} · Springberry`;
    });
    // A sheet would cover a recording's controls.
    if (!client.watching) {
      client.on("opened", (opened) => this.panel.open(containerPage(this.context, opened)));
      client.on("desk", (desk) => this.panel.open(deskPage(this.context, desk)));
    }
    client.on("ended", () => {
      playing.abort();
      this.context.sound.dispose();
      this.view.dispose();
      this.root.remove();
    });
    requestAnimationFrame(this.frame);
  }

  get busy(): boolean {
    return this.panel.isOpen || this.chat.isOpen || this.dialogue.isOpen;
  }

  act(action: Action): boolean {
    const { profile } = this.context;
    if (this.root.hidden) return true;
    if (action === "mute") profile.change({ muted: !profile.settings.muted });
    else if (this.panel.isOpen) this.panel.act(action);
    else if (this.playback?.act(action)) return true;
    else if (this.chat.isOpen) this.chat.act(action);
    else if (action === "chat") this.chat.open();
    else if (action === "inventory" || action === "quests" || action === "menu")
      this.panel.open(PAGES[action](this.context));
    else if (this.dialogue.isOpen) this.dialogue.act(action);
    else return false;
    return true;
  }

  private readonly frame = (now: number): void => {
    if (!this.root.isConnected) return;
    requestAnimationFrame(this.frame);
    if (this.root.hidden) return;
    const { client, sound, profile } = this.context;
    const { muted, volume, musicVolume } = profile.settings;
    sound.volume = muted ? 0 : volume;
    sound.musicVolume = muted ? 0 : musicVolume;
    this.view.settings.reducedMotion = profile.reducedMotion;
    if (this.root.dataset.device !== this.controls.device)
      this.root.dataset.device = this.controls.device;
    client.update();
    this.view.frame(now);
    if (this.loading.hidden === this.view.loading) this.loading.hidden = !this.view.loading;
    this.labels.frame(now);
    this.hud.frame(now, this.controls.device);
    this.dialogue.frame(now);
    this.panel.frame();
    this.author.frame();
    this.playback?.frame();
  };
}
