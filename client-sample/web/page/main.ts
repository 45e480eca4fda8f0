import { takeSecret } from "./author/secret.js";
import { Game } from "./ui/game.js";
import { loadLanguage } from "./ui/language.js";
import { Lobby } from "./ui/lobby.js";

takeSecret();

// Opening a newer invite changes only what follows the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

await loadLanguage();
Lobby.open((client, profile) => new Game(client, profile));
