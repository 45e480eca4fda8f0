import type { Desk, Member } from "../types.js";
import { ORIGIN } from "../units.js";
import type { EventOf, Item, ServerEvent } from "../wire/events.js";
import { Save } from "./save.js";

const ON_THIS_MAP = { map: "", map_name: "", position: ORIGIN };

/** What the server's events have told, apart from the map. It stays as it was while reconnecting. */
export class Mirror {
  /** The `joined` event, with the player's name and entity. */
  session: EventOf<"joined"> | undefined;
  readonly save = new Save();
  /** The catalogue, by id. */
  items: ReadonlyMap<string, Item> = new Map();
  art: EventOf<"art"> | undefined;
  /** What the map looks like, if it was painted in Tiled. */
  tiles: EventOf<"tiles"> | undefined;
  /** Everyone in the session, the player too, by entity. */
  party: Member[] = [];
  /** Who created the session, and whether it is locked or has a password. */
  access: EventOf<"access"> | undefined;
  quests: EventOf<"quest">[] = [];
  dialogue: EventOf<"dialogue"> | undefined;
  /** The chest, bag or desk that is open. */
  opened: EventOf<"opened"> | undefined;
  desk: Desk | undefined;

  protected reflect(event: ServerEvent): void {
    this.#reflectParty(event);
    this.#reflectOpened(event);
    switch (event.type) {
      case "joined":
        this.session = event;
        this.dialogue = undefined;
        break;
      case "catalogue":
        this.items = new Map(event.items.map((item) => [item.id, item]));
        this.quests = [];
        break;
      case "access":
        this.access = event;
        break;
      case "art":
        this.art = event;
        break;
      case "map":
        this.tiles = undefined;
        break;
      case "tiles":
        this.tiles = event;
        break;
      case "save":
        this.save.apply(event.records, event.whole);
        break;
      case "quest": {
        const log = new Map(this.quests.map((quest) => [quest.id, quest])).set(event.id, event);
        this.quests = [...log.values()].filter((quest) => quest.state !== "hidden");
        break;
      }
      case "dialogue":
        this.dialogue = event;
        break;
      case "dialogue_end":
        this.dialogue = undefined;
    }
  }

  #reflectParty(event: ServerEvent): void {
    if (event.type === "joined") {
      this.party = [{ player: event.player, entity: event.entity, own: true, ...ON_THIS_MAP }];
    } else if (event.type === "player_joined" || event.type === "player_left") {
      const { player, entity } = event;
      const party = this.party.filter((member) => member.entity !== entity);
      if (event.type === "player_joined")
        party.push({ player, entity, own: entity === this.session?.entity, ...ON_THIS_MAP });
      this.party = party.sort((a, b) => a.entity - b.entity);
    } else if (event.type === "partners") {
      const away = new Map(event.partners.map((partner) => [partner.entity, partner]));
      this.party = this.party.map((member) => ({
        ...member,
        ...(away.get(member.entity) ?? ON_THIS_MAP),
      }));
    }
  }

  #reflectOpened(event: ServerEvent): void {
    const { desk } = this;
    switch (event.type) {
      case "joined":
      case "closed":
        this.opened = this.desk = undefined;
        break;
      case "opened":
        this.opened = event;
        this.desk = undefined;
        break;
      case "desk":
        this.desk = { ...event, burnsUntil: event.frame + event.frames };
        break;
      case "fuel":
        if (desk?.entity === event.entity)
          this.desk = {
            ...desk,
            units: event.units,
            frames: event.frames,
            burnsUntil: event.frame + event.frames,
          };
        break;
      case "crafting":
        this.desk = desk && { ...desk, crafting: event };
        break;
      case "crafted":
      case "craft_interrupted":
        this.desk = desk && { ...desk, crafting: undefined };
    }
  }
}
