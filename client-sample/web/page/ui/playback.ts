import { FRAMES_PER_SECOND, type Client } from "../../src/index.js";
import type { Action } from "../input/actions.js";
import { text } from "../text.js";
import { button, element, fill, refresh, setText } from "./dom.js";
import { symbol } from "./symbols.js";

/** In percent. */
const SPEEDS = [25, 50, 100, 200, 400, 800, 1600];
const SKIP_FRAMES = 5 * FRAMES_PER_SECOND;

function clockTime(frames: number): string {
  const seconds = Math.floor(frames / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The controls of a recording: pause, the place in it, the speed and whom to follow. */
export class PlaybackBar {
  readonly root = element("section", { id: "playback", class: "paper" });
  private readonly toggle = button([], () => this.playOrPause(), { class: "round" });
  private readonly slider = element("input", { type: "range", "aria-label": text("Time") });
  private readonly time = element("span", { id: "time" });
  private readonly frameNumber = element("small", { id: "frame" });
  private readonly speeds = element("select", { id: "speed", "aria-label": text("Speed") });
  private readonly players = element("select", { id: "follow", "aria-label": text("Follow") });
  private dragging = false;
  /** Asked for, and not yet shown. Skips add up from here. */
  private sought: number | undefined;
  /** After a seek the party is told again, one by one, and is whole by the time of the map. */
  private partyIsWhole = false;

  constructor(private readonly client: Client) {
    const { toggle, slider, speeds, players } = this;
    const option = (value: number) =>
      element("option", { value, selected: value === 100 }, `${value / 100}×`);
    fill(speeds, ...SPEEDS.map(option));
    const place = element("span", { class: "place" }, this.time, this.frameNumber);
    fill(this.root, toggle, slider, place, speeds, players);

    slider.addEventListener("pointerdown", () => (this.dragging = true));
    slider.addEventListener("lostpointercapture", () => (this.dragging = false));
    slider.addEventListener("input", () => this.seek(slider.valueAsNumber));
    speeds.addEventListener("change", () => this.applySpeed());
    players.addEventListener("change", () =>
      client.send({ type: "follow", player: players.value }),
    );
    // After a click, Space must pause rather than press the same control again.
    toggle.addEventListener("mousedown", (event) => event.preventDefault());
    slider.addEventListener("pointerup", () => {
      this.dragging = false;
      slider.blur();
    });
    client.on("joined", () => {
      this.sought = undefined;
      this.partyIsWhole = false;
    });
    client.on("map", () => (this.partyIsWhole = true));
  }

  /** The keys for playing steer the recording. False for those that open a menu. */
  act(action: Action): boolean {
    const { speeds } = this;
    const from = this.sought ?? Math.round(this.client.clock);
    if (action === "inventory" || action === "quests") return false;
    if (action === "jump") this.playOrPause();
    else if (action === "left") this.seek(from - SKIP_FRAMES);
    else if (action === "right") this.seek(from + SKIP_FRAMES);
    else if (action === "up" || action === "down") {
      const index = speeds.selectedIndex + (action === "up" ? 1 : -1);
      if (index in SPEEDS) speeds.selectedIndex = index;
      this.applySpeed();
    }
    return true;
  }

  frame(): void {
    const { playback, party, clock } = this.client;
    if (!playback) return;
    const { first, last, speed } = playback;
    const frame = Math.round(this.sought ?? clock);
    refresh(this.toggle, speed > 0, () => {
      this.toggle.ariaLabel = this.toggle.title = speed ? text("Pause") : text("Play");
      return [symbol(speed ? "pause" : "play")];
    });
    if (this.slider.max !== String(last)) Object.assign(this.slider, { min: first, max: last });
    if (!this.dragging) this.slider.valueAsNumber = frame;
    setText(this.time, `${clockTime(frame - first)} / ${clockTime(last - first)}`);
    setText(this.frameNumber, text("frame {frame}", { frame }));
    if (!this.partyIsWhole) return;
    const names = party.map(({ player, own }) => ({ player, own }));
    refresh(this.players, names, () =>
      names.map(({ player, own }) => element("option", { value: player, selected: own }, player)),
    );
  }

  private seek(frame: number): void {
    const { playback } = this.client;
    if (!playback) return;
    const within = Math.min(Math.max(frame, playback.first), playback.last);
    if (this.client.send({ type: "seek", frame: within })) this.sought = within;
  }

  private applySpeed(): void {
    if (this.client.playback?.speed) this.play();
  }

  private play(): void {
    this.client.send({ type: "play", speed: Number(this.speeds.value) });
  }

  private playOrPause(): void {
    const { playback } = this.client;
    if (!playback) return;
    if (playback.speed) return void this.client.send({ type: "play", speed: 0 });
    if ((this.sought ?? playback.frame) === playback.last) this.seek(playback.first);
    this.play();
  }
}
