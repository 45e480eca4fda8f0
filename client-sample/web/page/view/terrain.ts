import { Group, type Mesh } from "three";

import { type Collider, type Entity, Inside, Mark, type Vec } from "../../src/index.js";
import { Blocks, flareOf, type Solid } from "./blocks.js";
import { type Box, distanceTo } from "./box.js";
import { Floors } from "./floors.js";
import { Scenery } from "./scenery.js";
import { type Caster, shadowMesh } from "./shadows.js";
import type { Stage } from "./stage.js";

/** The look of a solid that is not drawn, or that a map's tiles show. */
const UNSEEN = "none";

/** A solid that belongs to an entity, so it may move or vanish. */
interface Owned {
  index: number;
  collider: Collider;
  /** Where it is now. It has no top while its entity is away. */
  box: Box;
  /** Made when the entity is first seen. Null if the entity's look is drawn in its place. */
  blocks?: Blocks | null;
}

/** The solids of one map, as seen from one inside. */
export class Terrain {
  readonly group = new Group();
  readonly floors = new Floors();
  /** The entities that are drawn here, as blocks. */
  readonly platforms = new Set<number>();
  private readonly boxes: Box[] = [];
  private readonly owned: Owned[] = [];
  private readonly blocks: Blocks;
  private readonly scenery: Scenery;
  private readonly shadows: Mesh;

  constructor(private readonly stage: Stage) {
    this.blocks = new Blocks(stage.art);
    this.scenery = new Scenery(stage);
    const ramps = new Map<number, [Solid, ...Solid[]]>();
    const casters: Caster[] = [];
    for (const [index, collider] of (stage.client.map?.colliders ?? []).entries()) {
      const { kind, inside, entity, ramp } = collider;
      if (kind !== "solid" && kind !== "moving") continue;
      if (inside !== Inside.everywhere && inside !== stage.inside) continue;
      const solid = this.solidOf(collider);
      if (entity) {
        this.addOwned(index, collider);
      } else if (collider.look === UNSEEN) {
        this.floors.add(solid, false); // and a click passes through it
      } else if (ramp) {
        if (!ramps.get(ramp)?.push(solid)) ramps.set(ramp, [solid]);
        this.addFloor(solid, false);
      } else if (this.scenery.add(solid)) {
        casters.push({ box: solid, round: true });
      } else {
        this.blocks.add(solid);
        this.addFloor(solid, false);
        casters.push({ box: solid, round: flareOf(solid) > 0 });
      }
    }
    for (const steps of ramps.values()) this.blocks.addRamp(steps);
    this.shadows = shadowMesh(casters, this.floors);
    this.group.add(this.blocks.finish(stage.light).group, this.shadows);
  }

  draw(seconds: number): void {
    const colliders = this.owned.length > 0 ? this.stage.client.colliders() : undefined;
    for (const owned of this.owned) this.place(owned, colliders?.[owned.index] ?? owned.collider);
    this.blocks.dress(this.stage.textures);
    this.scenery.draw(seconds);
  }

  /** How many times `run` lies between `from` and the first solid that way, or Infinity. */
  distance(from: Vec, run: Vec): number {
    return this.boxes.reduce((least, box) => Math.min(least, distanceTo(box, from, run)), Infinity);
  }

  dispose(): void {
    this.blocks.dispose();
    for (const { blocks } of this.owned) blocks?.dispose();
    this.shadows.geometry.dispose();
    this.group.removeFromParent();
  }

  private solidOf({ min, max, look, color, inside }: Collider): Solid {
    return { min, max, look, color, indoors: inside === this.stage.inside };
  }

  private addFloor(box: Box, moves: boolean): void {
    this.floors.add(box, moves);
    this.boxes.push(box);
  }

  private addOwned(index: number, collider: Collider): void {
    const box = { min: { ...collider.min }, max: { ...collider.max, y: NaN } };
    this.owned.push({ index, collider, box });
    this.addFloor(box, true);
    if (collider.route.length > 0) this.platforms.add(collider.entity);
  }

  private place(owned: Owned, now: Box): void {
    const { collider, box } = owned;
    const owner = this.stage.client.entity(collider.entity);
    Object.assign(box.min, now.min);
    Object.assign(box.max, now.max);
    if (!owner) box.max.y = NaN;
    if (owner && owned.blocks === undefined) owned.blocks = this.blocksOf(collider, owner);
    if (!owned.blocks) return;
    const { group } = owned.blocks;
    group.visible = owner !== undefined && !(owner.marks & Mark.hidden);
    group.position.copy(now.min).sub(collider.min);
    group.updateMatrixWorld();
    owned.blocks.dress(this.stage.textures);
  }

  private blocksOf(collider: Collider, owner: Entity): Blocks | null {
    const { art, light } = this.stage;
    if (!this.platforms.has(owner.id) && art.look(owner)) return null;
    const solid = this.solidOf(collider);
    solid.look ||= owner.look;
    if (solid.look === UNSEEN) return null;
    solid.color ||= owner.color;
    const blocks = new Blocks(art);
    blocks.add(solid);
    this.group.add(blocks.finish(light).group);
    return blocks;
  }
}
