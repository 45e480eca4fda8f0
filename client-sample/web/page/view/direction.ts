import { type Entity, type EventOf, FRAMES_PER_SECOND, type Vec } from "../../src/index.js";
import { clamp } from "../../src/units.js";
import type { Stage } from "./stage.js";

const WHOLE_MAP = -1;
const DARKENING_SECONDS = 0.4;

/** What cues have asked of the camera and the lights since the player came to this map. */
export class Direction {
  private aim: { entity: number; spot: Vec } | undefined;
  private shaking = 0;
  private fade = 0;
  /** Per second. */
  private fading = 0;
  private darkness = 0;
  private lightsOff = false;
  /** A blackout darkens only the maps that have actors. */
  private hasActors = false;

  constructor(private readonly stage: Stage) {
    stage.camera.placed = false;
  }

  takeCue(cue: EventOf<"cue">): void {
    const seconds = Math.max(cue.value / FRAMES_PER_SECOND, 0.001);
    if (cue.name === "camera") this.aim = { entity: cue.entity, spot: cue.position };
    else if (cue.name === "camera_back") this.aim = undefined;
    else if (cue.name === "shake") this.shaking = seconds;
    else if (cue.name === "fade_out") this.fading = 1 / seconds;
    else if (cue.name === "fade_in") this.fading = -1 / seconds;
    else if (cue.name === "lights" && cue.value === WHOLE_MAP) this.lightsOff = cue.text === "off";
  }

  notice(entities: Entity[]): void {
    this.hasActors ||= entities.some((entity) => entity.kind === "actor");
  }

  update(seconds: number): void {
    this.moveCamera(seconds);
    const { client, veil } = this.stage;
    const dark = this.lightsOff || (this.hasActors && client.save.get("blackout"));
    this.darkness = clamp(this.darkness + (dark ? seconds : -seconds) / DARKENING_SECONDS, 0, 1);
    this.fade = clamp(this.fade + this.fading * seconds, 0, 1);
    veil.draw(this.darkness, this.fade);
  }

  private moveCamera(seconds: number): void {
    const { camera, client, settings } = this.stage;
    const { aim } = this;
    if (aim) {
      aim.spot = client.entity(aim.entity)?.position ?? aim.spot;
      camera.follow(aim.spot, true, settings.reducedMotion ? Infinity : seconds);
    } else if (client.self) {
      camera.follow(client.self.position, client.self.grounded, seconds);
    }
    this.shaking = Math.max(this.shaking - seconds, 0);
    const swing = settings.reducedMotion ? 0 : Math.min(this.shaking * 40, 8);
    camera.jolt.x = Math.sin(this.shaking * 71) * swing;
    camera.jolt.y = Math.cos(this.shaking * 53) * swing;
    camera.aim(client.tiles);
  }
}
