// This and early/ are small, and do their work while the rest of the page is still on its way.
import { takeSecret } from "./author/secret.js";
import { prepareDevices } from "./early/devices.js";
import { fetchOffer } from "./early/offer.js";

takeSecret();

// Opening a newer invite changes only what follows the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

const rest = Promise.all([import("./start.js"), fetchOffer()]);
prepareDevices();
const [{ start }, offer] = await rest;
start(offer);
