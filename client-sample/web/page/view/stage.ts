import type { Client } from "../../src/index.js";
import type { Art } from "./art.js";
import { FollowingCamera } from "./camera.js";
import { Cards } from "./cards.js";
import { Floors } from "./floors.js";
import { Light } from "./light.js";
import { Textures } from "./textures.js";
import { Veil } from "./veil.js";

/** What every part of the picture draws with. */
export class Stage {
  readonly settings = { reducedMotion: false };
  readonly camera = new FollowingCamera();
  readonly cards = new Cards();
  readonly light = new Light();
  readonly veil = new Veil(this.camera);
  readonly textures: Textures;
  floors = new Floors();
  /** In seconds. */
  time = 0;
  /** The interior that the player is in, or -1. */
  inside = -1;

  constructor(
    readonly client: Client,
    readonly art: Art,
  ) {
    this.textures = new Textures(art);
  }

  /** The clock of swaying and drifting that means nothing. Reduced motion stops it. */
  get idleTime(): number {
    return this.settings.reducedMotion ? 0 : this.time;
  }
}
