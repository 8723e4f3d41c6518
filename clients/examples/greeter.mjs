// Walks up to each newcomer, waves and says hello.
// usage: node greeter.mjs [SITE [ROOM]]
import { Client } from "@plaza/sdk";
import WebSocket from "ws";

const [site = "http://127.0.0.1:8080", room] = process.argv.slice(2);
const client = await Client.join(site, { name: "Greeter", room, WebSocket }).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
console.log(`Greeting people in ${client.room.name}.`);

client.on("enter", ({ player }) => {
  const greeting = [
    client.approach(player.id),
    client.emote("wave"),
    client.say(`Welcome, ${player.name}!`),
  ];
  // They may be gone already, or out of reach.
  Promise.all(greeting).catch((error) => console.error(`${player.name}: ${error.message}`));
});

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => client.leave());
