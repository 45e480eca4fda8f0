import type { Ending } from "../../src/index.js";
import { marked } from "../text.js";

type Words = [title: string, advice: string];

const FAULT: Words = [
  marked("Something went wrong"),
  marked("If it happens again, tell the host what it says below."),
];
const LOST: Words = [marked("The connection was lost"), marked("All that you earned is saved.")];
const WAIT = marked("Try again in a little while.");

/** What to tell a player who is not, or no longer, in the world. */
export const ENDINGS: Record<Ending["reason"], Words> = {
  unknown: LOST,
  lost: LOST,
  too_slow: LOST,
  join_timeout: [marked("Joining took too long"), WAIT],
  left: [marked("Until next time"), marked("All that you earned is saved.")],
  unreachable: [
    marked("Nobody answers"),
    marked("Check your connection, or ask the host whether the game is running."),
  ],
  untrusted: [
    marked("This server's key has changed"),
    marked(
      "It may not be the server that you were invited to, so nothing of yours was sent. Ask the host for a new invite.",
    ),
  ],
  version: [marked("This page is out of date"), marked("Reload it to get the server's own.")],
  bad_name: [marked("That name will not do"), marked("Choose a shorter or a plainer one.")],
  name_taken: [
    marked("That name is taken"),
    marked(
      "If it is yours, bring your code from the device that you played on. Otherwise choose another.",
    ),
  ],
  replaced: [
    marked("You are playing elsewhere"),
    marked("Another tab or device has joined under your name."),
  ],
  session_full: [marked("The party is full"), marked("Try again when someone has left.")],
  server_full: [marked("The server is full"), WAIT],
  address_full: [marked("Too many players from your network"), WAIT],
  too_many_attempts: [marked("Too many wrong passwords"), WAIT],
  too_many_sessions: [
    marked("No room for a new party"),
    marked("Check the link, or try again later."),
  ],
  no_such_session: [
    marked("There is no such party"),
    marked("Check the link, or ask the host for a new invite."),
  ],
  wrong_password: [marked("The server's password"), marked("Ask the host for it.")],
  wrong_session_password: [
    marked("The party's password"),
    marked("Ask whoever invited you for it."),
  ],
  storage: [marked("The server cannot reach its save"), WAIT],
  elsewhere: LOST,
  shutdown: [marked("The server has stopped"), marked("All that you earned is saved.")],
  kicked: [marked("The host sent you away"), marked("All that you earned is saved.")],
  banned: [marked("You are banned from this server"), marked("Only the host can let you back in.")],
  locked: [marked("The party is locked"), marked("Ask whoever started it to unlock it.")],
  malformed: FAULT,
  oversized: FAULT,
  flooding: FAULT,
  unencrypted: FAULT,
};
