import type { Offer } from "./early/offer.js";
import { Game } from "./ui/game.js";
import { useLanguage } from "./ui/language.js";
import { Lobby } from "./ui/lobby.js";

export function start(offer: Offer): void {
  useLanguage(offer);
  Lobby.open((client, profile) => new Game(client, profile));
}
