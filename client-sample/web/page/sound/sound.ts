import type { ArtFile, Client, ClientEvent, EventOf } from "../../src/index.js";
import { takeAudio } from "../early/devices.js";
import type { Art } from "../view/art.js";
import { soundNames } from "../view/names.js";

const EARSHOT = 24;
const MAX_VOICES = 16;
/** A sound that took longer than this to arrive would no longer fit what is seen. */
const MAX_LATENESS = 0.4;
/** Copies of a sound that start this close are in phase, and their sum would distort. */
const SAME_MOMENT = 0.03;
const MUSIC_FADE = 0.6;
const GESTURES = ["pointerdown", "pointerup", "keydown"];

interface Output {
  context: AudioContext;
  effects: GainNode;
  music: GainNode;
}

/** Plays the world's sounds and music. Browsers allow that only after a key or a tap. */
export class Sound {
  private output: Output | undefined;
  private levels = { effects: 1, music: 0.6 };
  private readonly buffers = new Map<string, Promise<AudioBuffer>>();
  private readonly started = new Map<string, number>();
  private readonly listening = new AbortController();
  private readonly stopHearing: () => void;
  private voices = 0;
  private wantedMusic: string;
  private tune: { hash: string; gain: GainNode; source: AudioBufferSourceNode } | undefined;

  constructor(
    private readonly client: Client,
    private readonly art: Art,
  ) {
    const options = { capture: true, signal: this.listening.signal };
    for (const gesture of GESTURES) addEventListener(gesture, () => this.unlock(), options);
    document.addEventListener("visibilitychange", () => this.setLevels(), options);
    this.stopHearing = client.onAny((event) => this.react(event));
    this.wantedMusic = art.music();
    if (navigator.userActivation?.hasBeenActive) this.unlock();
  }

  /** Of everything but music, from 0 to 1. */
  get volume(): number {
    return this.levels.effects;
  }

  set volume(level: number) {
    if (level === this.levels.effects) return;
    this.levels.effects = level;
    this.setLevels();
  }

  get musicVolume(): number {
    return this.levels.music;
  }

  set musicVolume(level: number) {
    if (level === this.levels.music) return;
    this.levels.music = level;
    this.setLevels();
  }

  play(name: string): void {
    this.playFrom(0, soundNames(name));
  }

  dispose(): void {
    this.listening.abort();
    this.stopHearing();
    void this.output?.context.close();
    this.output = undefined;
  }

  private unlock(): void {
    if (!this.output) {
      const context = takeAudio();
      const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
      this.output = { context, effects: new GainNode(context), music: new GainNode(context) };
      this.output.effects.connect(limiter);
      this.output.music.connect(limiter).connect(context.destination);
      this.setLevels();
      this.playMusic(this.wantedMusic);
    }
    if (this.output.context.state !== "running") void this.output.context.resume();
  }

  private setLevels(): void {
    if (!this.output) return;
    this.output.effects.gain.value = this.levels.effects;
    this.output.music.gain.value = document.hidden ? 0 : this.levels.music;
  }

  private decode(context: AudioContext, file: ArtFile): Promise<AudioBuffer> {
    return this.art.load(file, async (blob) => context.decodeAudioData(await blob.arrayBuffer()));
  }

  /** Plays the first of the names that has a file, as loud as the entity is near. */
  private playFrom(entity: number, names: string[]): void {
    const file = this.art.find("sound", ...names);
    const listener = this.client.self?.position;
    const source = this.client.entity(entity)?.position ?? listener;
    const across = source && listener ? (source.x - listener.x) / EARSHOT : 0;
    const ahead = source && listener ? (source.z - listener.z) / EARSHOT : 0;
    const gain = 1 - Math.hypot(across, ahead);
    if (file && gain > 0 && this.volume > 0)
      this.start(file, gain, across).catch(() => this.buffers.delete(file.hash));
  }

  private async start(file: ArtFile, gain: number, pan: number): Promise<void> {
    if (this.output?.context.state !== "running") return;
    const { context, effects } = this.output;
    const asked = context.currentTime;
    if (asked - (this.started.get(file.hash) ?? -1) < SAME_MOMENT) return;
    this.started.set(file.hash, asked);
    const decoded = this.buffers.get(file.hash) ?? this.decode(context, file);
    this.buffers.set(file.hash, decoded);
    const buffer = await decoded;
    if (context.currentTime - asked > MAX_LATENESS || this.voices >= MAX_VOICES) return;
    const voice = new AudioBufferSourceNode(context, { buffer });
    voice
      .connect(new GainNode(context, { gain }))
      .connect(new StereoPannerNode(context, { pan }))
      .connect(effects);
    voice.onended = () => this.voices--;
    this.voices++;
    voice.start();
  }

  /** Fades to that music, or to silence. A tune that is playing already goes on. */
  private playMusic(name: string): void {
    this.wantedMusic = name;
    const file = this.art.find("music", name);
    if (!this.output || file?.hash === this.tune?.hash) return;
    const { context, music } = this.output;
    this.tune?.gain.gain.setTargetAtTime(0, context.currentTime, MUSIC_FADE / 4);
    this.tune?.source.stop(context.currentTime + MUSIC_FADE);
    this.tune = undefined;
    if (!file) return;
    const source = new AudioBufferSourceNode(context, { loop: true });
    const gain = new GainNode(context);
    source.connect(gain).connect(music);
    this.tune = { hash: file.hash, gain, source };
    source.start(); // silent until it has a buffer
    this.decode(context, file).then(
      (buffer) => (source.buffer = buffer),
      () => undefined, // Art has said why.
    );
  }

  private takeCue({ name, text, entity }: EventOf<"cue">): void {
    if (name === "music") return this.playMusic(text);
    // Such cues as `sound` and `pickup_sound` name a file in their text.
    const named = name === "play" || /sounds?$/.test(name) ? soundNames(text) : [];
    this.playFrom(entity, [...named, ...soundNames(name, text), name.replace(/s$/, "")]);
  }

  private react(event: ClientEvent): void {
    const own = "player" in event && event.player === this.client.session?.player;
    switch (event.type) {
      case "cue":
        return this.takeCue(event);
      case "map":
        return this.playMusic(this.art.music());
      case "quest":
        return event.recap || event.state === "hidden" ? undefined : this.play("quest");
      case "spring":
        return own ? undefined : this.playFrom(event.entity, ["spring"]);
      case "fuel":
        return this.playFrom(event.entity, [`fuel.${event.change}`]);
      case "own_spring":
      case "own_jump":
      case "own_landing":
        return this.play(event.type.slice("own_".length));
      case "chat":
      case "player_joined":
      case "player_left":
        return own ? undefined : this.play(event.type);
      case "ping":
      case "opened":
      case "closed":
      case "declined":
      case "crafting":
      case "crafted":
      case "craft_interrupted":
        return this.play(event.type);
    }
  }
}
