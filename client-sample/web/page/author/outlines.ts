import { type Client, type Entity, insidesMeet, type Vec } from "../../src/index.js";
import { addScaled } from "../../src/units.js";
import { element } from "../ui/dom.js";
import type { View } from "../view/view.js";

const COLLIDER_COLORS = { solid: "#00e5ff", moving: "#b388ff", spring: "#76ff03" };
const TRIGGER_COLOR = "#ff2bd6";
const TRIGGER_KINDS: Entity["kind"][] = ["zone", "exit", "door", "plate", "hazard"];
/** In units from the player. Boxes are cut off here, since what is behind the eye has no place. */
const REACH = { x: 80, south: 30, north: 80 };

/** Draws the boxes of the rules over the picture. */
export class Outlines {
  readonly root = element("canvas", { id: "outlines", hidden: true });
  readonly shown = { colliders: false, triggers: false };
  private readonly pen = this.root.getContext("2d")!;

  constructor(
    private readonly client: Client,
    private readonly view: View,
  ) {}

  frame(): void {
    const { root, pen, client, shown } = this;
    root.hidden = !shown.colliders && !shown.triggers;
    const { self } = client;
    if (root.hidden || !self) return;
    if (root.width !== root.clientWidth) root.width = root.clientWidth;
    if (root.height !== root.clientHeight) root.height = root.clientHeight;
    pen.clearRect(0, 0, root.width, root.height);
    pen.font = "bold 13px sans-serif";
    pen.textAlign = "center";
    for (const { kind, min, max, inside, entity } of shown.colliders ? client.colliders() : []) {
      const present = entity === 0 || client.entity(entity);
      if (kind !== "sensor" && present && insidesMeet(inside, self.inside))
        this.drawBox(min, max, self.position, COLLIDER_COLORS[kind]);
    }
    for (const entity of shown.triggers ? client.entities() : [])
      if (TRIGGER_KINDS.includes(entity.kind) && insidesMeet(entity.inside, self.inside))
        this.drawTrigger(entity, self.position);
  }

  private drawTrigger({ kind, name, position, offset, size }: Entity, near: Vec): void {
    const foot = addScaled(position, offset, 1);
    const min = addScaled(foot, { ...size, y: 0 }, -0.5);
    this.drawBox(min, addScaled(min, size, 1), near, TRIGGER_COLOR);
    const at = this.view.screenPosition(foot);
    if (!at) return;
    const { pen } = this;
    pen.strokeStyle = "#000";
    pen.lineWidth = 3;
    pen.strokeText(name || kind, at.x, at.y);
    pen.fillStyle = "#fff";
    pen.fillText(name || kind, at.x, at.y);
  }

  private drawBox(min: Vec, max: Vec, near: Vec, color: string): void {
    const [west, east] = [Math.max(min.x, near.x - REACH.x), Math.min(max.x, near.x + REACH.x)];
    const south = Math.max(min.z, near.z - REACH.south);
    const north = Math.min(max.z, near.z + REACH.north);
    if (west > east || south > north) return;
    const ring = (y: number): Vec[] => [
      { x: west, y, z: south },
      { x: east, y, z: south },
      { x: east, y, z: north },
      { x: west, y, z: north },
    ];
    const { pen } = this;
    pen.strokeStyle = color;
    pen.lineWidth = 2;
    pen.beginPath();
    if (this.client.tiles) {
      // From overhead only a footprint can be read. All but the floor's are tinted.
      this.trace(ring(0));
      pen.fillStyle = `${color}50`;
      if (max.y > 0) pen.fill();
    } else {
      this.trace(ring(min.y));
      this.trace(ring(max.y));
      for (const corner of ring(min.y)) this.trace([corner, { ...corner, y: max.y }]);
    }
    pen.stroke();
  }

  private trace(points: Vec[]): void {
    const places = points.flatMap((point) => this.view.screenPosition(point) ?? []);
    places.forEach(({ x, y }, i) => (i === 0 ? this.pen.moveTo(x, y) : this.pen.lineTo(x, y)));
    if (places.length > 0) this.pen.closePath();
  }
}
