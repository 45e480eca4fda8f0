import type { Motion } from "../motion/motion.js";
import { DELAY_FRAMES, Track, type Sighting } from "../motion/track.js";
import type { Entity, Self, Sprite } from "../types.js";
import { addScaled, clamp, FACINGS, insidesMeet, Pose, toUnits, type Vec } from "../units.js";
import type { Collider, EntityInfo, EventOf, ServerEvent } from "../wire/events.js";
import { ROW_GRAIN, type Snapshot } from "../wire/snapshots.js";

/** In units: a body's radius, and how far above it a platform takes along what is in the air. */
const EDGE = 0.5;
const AIR_REACH = 3;

/** The moment to show. */
export interface Moment {
  clock: number;
  /** The time of the player's own body, at which platforms are drawn. */
  time: number;
  own: number | undefined;
  self: Self | undefined;
}

interface Tracked {
  /** As it was announced. */
  info: Entity;
  track: Track;
}

function sizeOf(collider: Collider): Vec {
  return addScaled(collider.max, collider.min, -1);
}

/** From 0 to 1, fading at the edges so that stepping on or off shows no jump. */
function shareCarried(offset: Vec, size: Vec, pose: number): number {
  const reach = pose === Pose.rise || pose === Pose.fall ? AIR_REACH : EDGE;
  const above = offset.y - size.y;
  if (above < -EDGE || above > reach) return 0;
  const within = Math.min(size.x / 2 - Math.abs(offset.x), size.z / 2 - Math.abs(offset.z));
  return clamp(1 + within / EDGE, 0, 1);
}

/** The map and what is on it. */
export class Scenery {
  map: EventOf<"map"> | undefined;
  readonly #motion: Motion;
  readonly #entities = new Map<number, Tracked>();
  #platforms = new Map<number, Collider>();

  constructor(motion: Motion) {
    this.#motion = motion;
  }

  applyEvent(event: ServerEvent): void {
    if (event.type === "map") {
      this.map = event;
      this.#entities.clear();
      const platforms = event.colliders.filter(
        ({ kind, route }) => kind === "moving" && route.length,
      );
      this.#platforms = new Map(platforms.map((platform) => [platform.entity, platform]));
      this.#motion.loadMap(event);
    } else if (event.type === "entities" && this.map) {
      for (const info of event.entities) this.#put(info, event.frame);
    } else if (event.type === "vanished" && this.#entities.delete(event.entity)) {
      this.#motion.remove(event.entity);
    } else if (event.type === "catalogue") {
      this.#motion.forgetClips();
    } else if (event.type === "clips") {
      this.#motion.loadClips(event);
    }
  }

  #put(info: EntityInfo, frame: number): void {
    const { id, position, pose, marks, inside, clip } = info;
    const seen = { frame, position, facing: info.facing / FACINGS, pose, marks, inside, clip };
    const track = this.#entities.get(id)?.track ?? new Track(seen);
    this.#entities.set(id, {
      info: { ...info, facing: seen.facing, pitch: info.pitch / 360, roll: info.roll / 360 },
      track,
    });
    this.#motion.add(id, info.schedule);
    this.#sight(id, seen);
  }

  #sight(id: number, seen: Sighting): void {
    if (this.#entities.get(id)?.track.add(seen)) this.#motion.move(id, seen.position);
  }

  applySnapshot({ frame, rows }: Snapshot, coasts = false): void {
    for (const [id, row] of rows) {
      const { pose, marks, inside, direction } = row;
      const position = toUnits(row.x * ROW_GRAIN, row.y * ROW_GRAIN, row.z * ROW_GRAIN);
      const clip = { index: row.clip, since: row.clip_since, phase: row.clip_phase, direction };
      const facing = row.facing / FACINGS;
      this.#sight(id, { frame, position, facing, pose, marks, inside, clip, coasts });
    }
  }

  has(id: number): boolean {
    return this.#entities.has(id);
  }

  /** A rider is seen in the past and its platform in the present, so it is moved along with that. */
  #carried(seen: Sighting, frame: number, time: number): Vec {
    for (const [id, platform] of this.#platforms) {
      if (!this.has(id) || !insidesMeet(platform.inside, seen.inside)) continue;
      const then = this.#motion.platformAt(id, frame);
      const share = shareCarried(addScaled(seen.position, then, -1), sizeOf(platform), seen.pose);
      if (share > 0)
        return addScaled(
          seen.position,
          addScaled(this.#motion.platformAt(id, time), then, -1),
          share,
        );
    }
    return seen.position;
  }

  #seen({ info, track }: Tracked, { clock, time, own, self }: Moment): Sighting {
    if (info.id === own) {
      if (!self) return track.newest;
      const pose = track.newest.pose === Pose.itemGet ? Pose.itemGet : self.pose;
      return {
        ...track.newest,
        position: self.position,
        facing: self.facing,
        inside: self.inside,
        pose,
      };
    }
    const frame = clock - DELAY_FRAMES;
    const seen = track.at(frame, info.kind === "player");
    if (this.#platforms.has(info.id))
      return { ...seen, position: this.#motion.platformAt(info.id, time) };
    const rides = (info.kind === "player" || info.kind === "item") && track.newest.frame > frame;
    return rides ? { ...seen, position: this.#carried(seen, frame, time) } : seen;
  }

  #show(tracked: Tracked, moment: Moment): Entity {
    const { position, facing, pose, marks, inside, clip } = this.#seen(tracked, moment);
    return { ...tracked.info, position, facing, pose, marks, inside, clip };
  }

  entity(id: number, moment: Moment): Entity | undefined {
    const tracked = this.#entities.get(id);
    return tracked && this.#show(tracked, moment);
  }

  entities(moment: Moment): Entity[] {
    return Array.from(this.#entities.values(), (tracked) => this.#show(tracked, moment));
  }

  colliders(moment: Moment): Collider[] {
    return (this.map?.colliders ?? []).map((collider) => {
      const owner = collider.kind === "moving" && this.entity(collider.entity, moment);
      if (!owner) return collider;
      const size = sizeOf(collider);
      const min = addScaled(owner.position, { ...size, y: 0 }, -0.5);
      return { ...collider, min, max: addScaled(min, size, 1) };
    });
  }

  sprite(id: number, clock: number): Sprite | undefined {
    const tracked = this.#entities.get(id);
    if (tracked?.info.kind !== "companion") return undefined;
    const frame = Math.floor(clock) - DELAY_FRAMES;
    return this.#motion.sprite(tracked.info.companion, tracked.track.clipAt(frame), frame);
  }
}
