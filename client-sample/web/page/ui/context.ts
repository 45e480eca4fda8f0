import type { Client } from "../../src/index.js";
import type { Sound } from "../sound/sound.js";
import type { Art } from "../view/art.js";
import type { Profile } from "./profile.js";

/** What every part of the interface may use. */
export interface Context {
  client: Client;
  art: Art;
  sound: Sound;
  profile: Profile;
}
