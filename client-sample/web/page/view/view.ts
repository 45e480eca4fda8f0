import { Scene, WebGLRenderer } from "three";

import {
  type Client,
  type ClientEvent,
  distance,
  type EventOf,
  type Vec,
} from "../../src/index.js";
import { addScaled, clamp } from "../../src/units.js";
import { ANTIALIAS } from "../early/devices.js";
import type { Art } from "./art.js";
import { Bursts } from "./bursts.js";
import { GOLD, parseColor } from "./color.js";
import { Direction } from "./direction.js";
import { paintedIcon } from "./figure.js";
import { Figures } from "./figures.js";
import { GLOOM } from "./light.js";
import { soundNames } from "./names.js";
import { Sky } from "./sky.js";
import { Stage } from "./stage.js";
import { Terrain } from "./terrain.js";
import { Painting } from "./tiles/painting.js";

/** Beyond this a finer picture costs a phone's battery more than it shows. */
const MAX_PIXELS = 3_000_000;
const SWING_REACH = 2.6;

/** The picture of the world. The canvas is sized by CSS, and all places on it are CSS pixels. */
export class View {
  readonly settings: { reducedMotion: boolean };
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly stage: Stage;
  private readonly sky: Sky;
  private readonly painting: Painting;
  private readonly stopListening: () => void;
  private readonly resizes: ResizeObserver;
  private resized = true;
  private figures: Figures;
  private bursts: Bursts;
  private direction: Direction;
  private terrain: Terrain | undefined;
  private artVersion = 0;

  /** Throws if the browser has no WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly client: Client,
    art: Art,
  ) {
    // three.js itself waits for a lost context to return, and then uploads everything again.
    this.renderer = new WebGLRenderer({ canvas, antialias: ANTIALIAS });
    const stage = (this.stage = new Stage(client, art));
    this.settings = stage.settings;
    this.sky = new Sky(stage);
    this.painting = new Painting(stage);
    this.figures = new Figures(stage);
    this.bursts = new Bursts(stage);
    this.direction = new Direction(stage);
    this.direction.notice(client.entities());
    this.scene.matrixWorldAutoUpdate = false; // the few meshes that move see to their own
    this.scene.add(this.sky.mesh, this.painting.group, stage.cards.group, stage.veil.mesh);
    this.stopListening = client.onAny((event) => this.react(event));
    this.resizes = new ResizeObserver(() => (this.resized = true));
    this.resizes.observe(canvas);
  }

  /** Whether a painted map still waits for its tiles. */
  get loading(): boolean {
    return this.painting.loading;
  }

  /** Draws the client's present state. Call its `update` first. */
  frame(nowMs: number): void {
    const { stage, client } = this;
    const { self } = client;
    const seconds = clamp(nowMs / 1000 - stage.time, 0, 1);
    stage.time = nowMs / 1000;
    if (this.resized) this.resize();
    const terrain = this.currentTerrain(self?.inside ?? stage.inside);
    const indoors = stage.inside >= 0;
    stage.light.update(
      indoors,
      indoors && self ? stage.floors.room(self.position) : undefined,
      seconds,
    );
    this.direction.update(seconds);

    this.sky.draw();
    this.painting.draw();
    terrain.group.visible = stage.camera.placed;
    terrain.draw(seconds);
    for (const entity of client.entities())
      if (!terrain.platforms.has(entity.id)) this.figures.draw(entity);
    this.bursts.draw();
    stage.cards.gather();
    this.renderer.render(this.scene, stage.camera);
  }

  /** Where a point of the world is from the canvas's top left. It may be beyond the edges. */
  screenPosition(point: Vec): { x: number; y: number } | undefined {
    const { camera } = this.stage;
    if (!camera.placed || (!camera.overhead && point.z <= camera.position.z)) return undefined;
    return { x: camera.screenX(point.x, point.z), y: camera.screenY(point.y, point.z) };
  }

  /** The point of the terrain that shows at a place on the canvas. */
  groundAt(x: number, y: number): Vec | undefined {
    const { camera } = this.stage;
    if (camera.overhead) return camera.planAt(x, y, camera.focus.y);
    const ray = camera.rayThrough(x, y);
    const far = this.terrain?.distance(camera.position, ray) ?? Infinity;
    return far < Infinity ? addScaled(camera.position, ray, far) : undefined;
  }

  dispose(): void {
    this.stopListening();
    this.resizes.disconnect();
    this.terrain?.dispose();
    this.painting.dispose();
    this.stage.textures.dispose();
    this.renderer.dispose();
  }

  private resize(): void {
    const { camera } = this.stage;
    const width = (camera.width = Math.max(this.canvas.clientWidth, 1));
    const height = (camera.height = Math.max(this.canvas.clientHeight, 1));
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    this.renderer.setDrawingBufferSize(width, height, ratio);
    camera.density = this.canvas.width / width;
    this.resized = false;
  }

  /** Builds it again for a new map, inside or list of art. */
  private currentTerrain(inside: number): Terrain {
    const { stage } = this;
    if (this.terrain && stage.inside === inside && this.artVersion === stage.art.version)
      return this.terrain;
    stage.inside = inside;
    this.artVersion = stage.art.version;
    this.terrain?.dispose();
    this.terrain = new Terrain(stage);
    stage.floors = this.terrain.floors;
    this.scene.add(this.terrain.group);
    this.sky.choose();
    this.renderer.setClearColor(parseColor(this.client.tiles?.background, GLOOM));
    this.figures.chooseArtAgain();
    return this.terrain;
  }

  private forgetTerrain(): void {
    this.terrain?.dispose();
    this.terrain = undefined;
  }

  private enterMap(): void {
    const { stage } = this;
    this.forgetTerrain();
    stage.textures.sweep();
    this.figures = new Figures(stage);
    this.bursts = new Bursts(stage);
    this.direction = new Direction(stage);
  }

  private react(event: ClientEvent): void {
    const { client, figures, bursts } = this;
    switch (event.type) {
      case "map":
        return this.enterMap();
      case "tiles":
        return this.forgetTerrain();
      case "entities":
        for (const { id } of event.entities) figures.of(id).stale = true;
        return this.direction.notice(event.entities);
      case "vanished":
        return figures.forget(event.entity);
      case "cue":
        return this.takeCue(event);
      case "collected":
        return this.takeGain(event);
      case "spring":
        figures.of(event.spring).wobbled = this.stage.time;
        return bursts.start(["spring"], client.entity(event.spring)?.position);
      case "crafted":
        return bursts.start(["crafted"], client.entity(event.entity)?.position);
      case "own_landing":
        return bursts.start(["landing"], client.self?.position);
    }
  }

  private takeCue(cue: EventOf<"cue">): void {
    const { time } = this.stage;
    const figure = this.figures.of(cue.entity);
    const at = this.client.entity(cue.entity)?.position;
    if (cue.name === "wobble") figure.wobbled = time;
    if (cue.name === "hurt") figure.hurt = time;
    if (cue.name === "swing" || cue.name === "shoot") figure.swung = time;
    if (cue.name === "backing") figure.backing = parseColor(cue.text, GOLD);
    if (cue.name === "swing" && at)
      for (const { id, kind, position } of this.client.entities())
        if (kind === "object" && distance(position, at) < SWING_REACH)
          this.figures.of(id).wobbled = time;
    this.bursts.start(soundNames(cue.name, cue.text), at);
    this.direction.takeCue(cue);
  }

  private takeGain({ player, item, money, entity }: EventOf<"collected">): void {
    const { client, stage } = this;
    const gainer = client.entities().find(({ kind, name }) => kind === "player" && name === player);
    if (!gainer) return;
    if (money > 0) return this.bursts.start(["coin"], gainer.position);
    // A pickup is an entity and is drawn as one; a gift is not.
    this.figures.of(gainer.id).gift = entity
      ? undefined
      : paintedIcon(stage.art, client.items.get(item));
  }
}
