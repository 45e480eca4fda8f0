import type { Ending } from "../../src/index.js";

type Words = [title: string, advice: string];

const FAULT: Words = [
  "Something went wrong",
  "If it happens again, tell the host what it says below.",
];
const LOST: Words = ["The connection was lost", "All that you earned is saved."];
const WAIT = "Try again in a little while.";

/** What to tell a player who is not, or no longer, in the world. */
export const ENDINGS: Record<Ending["reason"], Words> = {
  unknown: LOST,
  lost: LOST,
  too_slow: LOST,
  join_timeout: ["Joining took too long", WAIT],
  left: ["Until next time", "All that you earned is saved."],
  unreachable: [
    "Nobody answers",
    "Check your connection, or ask the host whether the game is running.",
  ],
  untrusted: [
    "This server's key has changed",
    "It may not be the server that you were invited to, so nothing of yours was sent. Ask the host for a new invite.",
  ],
  version: ["This page is out of date", "Reload it to get the server's own."],
  bad_name: ["That name will not do", "Choose a shorter or a plainer one."],
  name_taken: [
    "That name is taken",
    "If it is yours, bring your code from the device that you played on. Otherwise choose another.",
  ],
  replaced: ["You are playing elsewhere", "Another tab or device has joined under your name."],
  session_full: ["The party is full", "Try again when someone has left."],
  server_full: ["The server is full", WAIT],
  address_full: ["Too many players from your network", WAIT],
  too_many_attempts: ["Too many wrong passwords", WAIT],
  too_many_sessions: ["No room for a new party", "Check the link, or try again later."],
  no_such_session: ["There is no such party", "Check the link, or ask the host for a new invite."],
  wrong_password: ["The server's password", "Ask the host for it."],
  wrong_session_password: ["The party's password", "Ask whoever invited you for it."],
  storage: ["The server cannot reach its save", WAIT],
  shutdown: ["The server has stopped", "All that you earned is saved."],
  kicked: ["The host sent you away", "All that you earned is saved."],
  banned: ["You are banned from this server", "Only the host can let you back in."],
  malformed: FAULT,
  oversized: FAULT,
  flooding: FAULT,
  unencrypted: FAULT,
};
