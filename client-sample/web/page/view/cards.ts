import { Group, type Texture, Vector3, Vector4 } from "three";

import { blue, green, red, WHITE } from "./color.js";
import { Hand, Sight } from "./hand.js";

/** Cards are drawn a layer at a time, and from back to front within one. */
export enum Layer {
  Flat = 1,
  Shadow,
  Upright,
  /** Layers of tiles that cover characters. */
  Overhead,
  /** Only where terrain hides it. */
  Behind,
  Veil,
  /** Over everything, darkness included. */
  Marker,
}

/** How much nearer than it stands an upright card counts as, in units. */
export const UPRIGHT_LEAD = 0.55;

/** A textured parallelogram, placed in the world for one frame. */
export class Card {
  readonly corner = new Vector3();
  readonly across = new Vector3();
  readonly up = new Vector3();
  /** The part of the texture that it shows: left, top, width and height, as fractions. */
  readonly cell = new Vector4();
  readonly tiles = new Vector4();
  readonly painted = new Vector4();
  readonly washed = new Vector4();
  texture: Texture | null = null;
  tiled = false;
  nearer = 0;
  sight = Sight.Clear;
  order = 0;

  reset(texture: Texture, layer: Layer, order: number): this {
    this.texture = texture;
    this.tiles.set(0, 0, 1, 1);
    this.tiled = false;
    this.lead(layer >= Layer.Upright ? UPRIGHT_LEAD : 0.05);
    this.sight =
      layer === Layer.Marker ? Sight.Always : layer === Layer.Behind ? Sight.Hidden : Sight.Clear;
    this.order = renderOrder(layer) + order;
    this.cell.set(0, 0, 1, 1);
    return this.paint(WHITE, 1).wash(WHITE, 0);
  }

  /** Moves it along the line of sight, so that the ground does not cut into its feet. */
  lead(units: number): this {
    this.nearer = units;
    return this;
  }

  /** Repeats its cell: where it starts and how far it goes, in tiles. */
  tile(left: number, bottom: number, across: number, up: number): this {
    this.tiles.set(left, bottom, across, up);
    this.tiled = true;
    return this;
  }

  /** Multiplies it by a colour. */
  paint(color: number, opacity: number): this {
    this.painted.set(red(color), green(color), blue(color), opacity);
    return this;
  }

  /** Mixes a share of a colour into it. */
  wash(color: number, share: number): this {
    this.washed.set(red(color), green(color), blue(color), share);
    return this;
  }

  /** Faces the eye, its bottom left at `left` and `bottom` from the point. It may be mirrored. */
  stand(x: number, y: number, z: number, left: number, bottom: number, w: number, h: number): this {
    this.corner.set(x + left, y + bottom, z);
    this.across.set(w, 0, 0);
    this.up.set(0, h, 0);
    return this;
  }

  /** Lies level, from its near left corner. */
  lie(x: number, y: number, z: number, wide: number, deep: number): this {
    this.corner.set(x, y, z);
    this.across.set(wide, 0, 0);
    this.up.set(0, 0, deep);
    return this;
  }

  /** Turns a standing card anticlockwise about a point. */
  turn(angle: number, x: number, y: number): this {
    this.corner.x -= x;
    this.corner.y -= y;
    rotate(this.corner, angle);
    rotate(this.across, angle);
    rotate(this.up, angle);
    this.corner.x += x;
    this.corner.y += y;
    return this;
  }
}

function rotate(vector: Vector3, angle: number): void {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  vector.set(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z);
}

/** Layers are further apart than any two coordinates. */
export function renderOrder(layer: Layer): number {
  return layer * 1e6;
}

/** Cards that are dealt anew each frame, so that nothing is kept for an entity or allocated. */
export class Cards {
  readonly group = new Group();
  private readonly deck: Card[] = [];
  private readonly hands: Hand[] = [];
  private dealt = 0;

  /** Of two cards of a layer and depth, the one dealt later is in front. */
  deal(texture: Texture, layer: Layer, depth: number): Card {
    const card = (this.deck[this.dealt++] ??= new Card());
    return card.reset(texture, layer, this.dealt * 1e-6 - depth);
  }

  /** Ends a frame's dealing, and puts its cards in the group. */
  gather(): void {
    for (const { mesh } of this.hands) mesh.visible = false;
    let used = 0;
    for (const card of this.deck.slice(0, this.dealt).sort((a, b) => a.order - b.order))
      if (used === 0 || !this.hand(used - 1).take(card)) this.hand(used++).start(card);
    this.dealt = 0;
  }

  private hand(index: number): Hand {
    let hand = this.hands[index];
    if (!hand) {
      this.hands.push((hand = new Hand()));
      this.group.add(hand.mesh);
    }
    return hand;
  }
}
