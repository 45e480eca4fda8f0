import assert from "node:assert/strict";
import { test } from "node:test";
import { Itinerary } from "../src/link/itinerary.js";

const INVITED = "wss://game.example/ws";

test("only a web address is followed, and only four in a row", () => {
  const itinerary = new Itinerary(INVITED);
  for (const url of ["", "javascript:alert(1)", "https://", "https://a/?b", "file:///etc"])
    assert(!itinerary.follow(url), url);
  for (let hop = 0; hop < 4; hop++) assert(itinerary.follow("https://game.example/s/two/"));
  assert.equal(itinerary.current, "wss://game.example/s/two/ws");
  assert(!itinerary.follow("https://game.example/s/three"));
  itinerary.turn();
  assert.equal(itinerary.current, INVITED);
  assert(itinerary.follow("https://game.example/s/three"));
});

test("the link's server and the last one played on are called in turn", () => {
  const itinerary = new Itinerary(INVITED);
  itinerary.follow("http://two.example:8080");
  itinerary.settle();
  const called = [1, 2, 3].map(() => (itinerary.turn(), itinerary.current));
  assert.deepEqual(called, [INVITED, "ws://two.example:8080/ws", INVITED]);
});
