import type { RecordOf, SaveRecord, Stack } from "../wire/records.js";

const FRAMES_PER_STAMINA = 30;

/** A record's key within its type, and whether it says anything. */
function describe(record: SaveRecord): [key: (string | number)[], filled: unknown] {
  switch (record.type) {
    case "money":
      return [[], record.amount];
    case "blackout":
      return [[], record.on];
    case "flag":
    case "crystalbfflag":
      return [[record.slot], record.on];
    case "regionalflag":
      return [[record.area, record.slot], record.on];
    case "flagvar":
      return [[record.slot], record.value];
    case "flagstring":
      return [[record.slot], record.text];
    case "named":
      return [[record.kind, record.area, record.name], record.value];
    case "player":
      return [[], true];
    case "container":
      return [[record.player, record.container], record.stacks.length];
    case "object":
      return [[record.map, record.id], true];
    case "timer":
      return [[record.name], record.frames];
  }
}

/** The mirror of the save: the party's records and the player's own. */
export class Save {
  readonly #records = new Map<string, Map<string, SaveRecord>>();

  /** @internal */
  apply(records: SaveRecord[], whole: boolean): void {
    if (whole) this.#records.clear();
    for (const record of records) {
      const [key, filled] = describe(record);
      const ofType = this.#records.get(record.type) ?? new Map<string, SaveRecord>();
      this.#records.set(record.type, ofType);
      if (filled) ofType.set(key.join("\0"), record);
      else ofType.delete(key.join("\0"));
    }
  }

  all<Type extends SaveRecord["type"]>(type: Type): RecordOf<Type>[] {
    return [...(this.#records.get(type)?.values() ?? [])] as RecordOf<Type>[];
  }

  /** By the key that the protocol lists for the type. A record that is off or zero is absent. */
  get<Type extends SaveRecord["type"]>(
    type: Type,
    ...key: (string | number)[]
  ): RecordOf<Type> | undefined {
    return this.#records.get(type)?.get(key.join("\0")) as RecordOf<Type> | undefined;
  }

  get money(): number {
    return this.get("money")?.amount ?? 0;
  }

  /** How many crystal berries the party has found. */
  get berries(): number {
    const unnumbered = this.all("named").filter((slot) => slot.kind === "berry" && !slot.numbered);
    return this.all("crystalbfflag").length + unnumbered.length;
  }

  get player(): RecordOf<"player"> | undefined {
    return this.get("player");
  }

  flag(slot: number | string): boolean {
    return Boolean(
      typeof slot === "number" ? this.get("flag", slot) : this.get("named", "flag", 0, slot),
    );
  }

  variable(slot: number | string): number {
    const record =
      typeof slot === "number" ? this.get("flagvar", slot) : this.get("named", "variable", 0, slot);
    return record?.value ?? 0;
  }

  /** The player's own container of that name, or else the party's. */
  stacks(container: string): Stack[] {
    const own = this.get("container", this.player?.player ?? "", container);
    return (own ?? this.get("container", "", container))?.stacks ?? [];
  }

  stamina(frame: number): number {
    const { max_stamina = 0, rested_at = 0 } = this.player ?? {};
    return Math.max(
      max_stamina - Math.ceil(Math.max(rested_at - frame, 0) / FRAMES_PER_STAMINA),
      0,
    );
  }
}
