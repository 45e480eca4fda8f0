import { Client, distance, Identity } from "springberry-client";

const client = await Client.connect({
  url: process.argv[2],
  player: "Ada",
  identity: Identity.inFile("ada.identity"),
});
client.on("collected", (event) => console.log(`${event.player} found ${event.name}`));

const away = (entity) => distance(entity.position, client.self.position);
const coins = client.entities().filter((entity) => client.items.get(entity.item)?.money);
await client.walkTo(coins.sort((a, b) => away(a) - away(b))[0].position);
await client.leave();
console.log(`The party has ${client.save.money}`);
