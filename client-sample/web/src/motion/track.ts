import { addScaled, distance, FRAMES_PER_SNAPSHOT, ORIGIN, Pose, type Vec } from "../units.js";
import type { EntityInfo } from "../wire/events.js";

/** How far in the past others are shown, so that the next snapshot comes before it is needed. */
export const DELAY_FRAMES = 7;
const LENGTH = 8;
/** After a longer gap, the entity was at rest until just before it was seen again. */
const LONGEST_GAP_FRAMES = 5 * FRAMES_PER_SNAPSHOT;
const LONGEST_COAST_FRAMES = 4 * FRAMES_PER_SNAPSHOT;
/** After so long without news the game has stopped, and a coast is taken back. */
const SILENT_FRAMES = 60;
/** In units a frame. Anything faster is a teleport. */
const FASTEST = { onFoot: 0.5, thing: 1, flight: 4 };

/**
 * `facing` is in turns. One that `coasts` came while the player rested, so the server says no more
 * while the entity goes on as it came.
 */
export type Sighting = { frame: number; coasts?: boolean } & Pick<
  EntityInfo,
  "position" | "facing" | "pose" | "marks" | "inside" | "clip"
>;

function between(from: Sighting, to: Sighting, frame: number, isPlayer: boolean): Sighting {
  const gap = to.frame - from.frame;
  const span = gap > LONGEST_GAP_FRAMES ? FRAMES_PER_SNAPSHOT : gap;
  const fastest = !isPlayer
    ? FASTEST.thing
    : to.pose === Pose.rise
      ? FASTEST.flight
      : FASTEST.onFoot;
  if (distance(from.position, to.position) > span * fastest) return from;
  const share = Math.max(1 - (to.frame - frame) / span, 0);
  const turn = to.facing - from.facing;
  const facing = from.facing + share * (turn - Math.round(turn));
  const position = addScaled(from.position, addScaled(to.position, from.position, -1), share);
  return { ...from, position, facing: facing - Math.floor(facing) };
}

function driftBetween(from: Sighting, to: Sighting): Vec {
  const way = { ...addScaled(to.position, from.position, -1), y: 0 };
  const drift = addScaled(ORIGIN, way, 1 / (to.frame - from.frame));
  return distance(drift, ORIGIN) <= FASTEST.thing ? drift : ORIGIN;
}

/** Where an entity has lately been, so that it can be shown at any moment in between. */
export class Track {
  /** The newest first. */
  readonly #seen: [Sighting, ...Sighting[]];
  /** In units a frame, as it came to the newest. */
  #drift: Vec = ORIGIN;

  constructor(first: Sighting) {
    this.#seen = [first];
  }

  get newest(): Sighting {
    return this.#seen[0];
  }

  /** Ignores a sighting that is older than the newest, and says whether it was taken. */
  add(sighting: Sighting): boolean {
    if (sighting.frame < this.newest.frame) return false;
    if (sighting.frame === this.newest.frame) this.#seen[0] = sighting;
    else {
      const drift = driftBetween(this.newest, sighting);
      this.#endCoast(sighting.frame);
      this.#seen.unshift(sighting);
      this.#seen.splice(LENGTH);
      this.#drift = drift;
    }
    return true;
  }

  #coast(frame: number): Sighting {
    const age = frame - this.newest.frame;
    const frames = age < SILENT_FRAMES ? Math.min(age, LONGEST_COAST_FRAMES) : 0;
    return {
      ...this.newest,
      frame,
      position: addScaled(this.newest.position, this.#drift, frames),
    };
  }

  /**
   * What moved goes on smoothly from where it is being shown. What stood still did so until the last
   * snapshot that was withheld, so that it sets off when it really did.
   */
  #endCoast(frame: number): void {
    const until = frame - (distance(this.#drift, ORIGIN) > 0 ? DELAY_FRAMES : FRAMES_PER_SNAPSHOT);
    if (this.newest.coasts && until > this.newest.frame) this.#seen.unshift(this.#coast(until));
  }

  at(frame: number, isPlayer: boolean): Sighting {
    let later = this.newest;
    if (later.coasts && frame > later.frame) return this.#coast(frame);
    for (const seen of this.#seen) {
      if (seen.frame <= frame) return seen === later ? seen : between(seen, later, frame, isPlayer);
      later = seen;
    }
    return later;
  }

  /** A clip begins at its own frame, modulo 2^30, which may lie between two sightings. */
  clipAt(frame: number): Sighting["clip"] {
    const begun = this.#seen.find(({ clip }) => (frame - clip.since) << 2 >= 0);
    return (begun ?? this.#seen.at(-1) ?? this.newest).clip;
  }
}
