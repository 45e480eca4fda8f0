/** The line drawings on buttons, each one path on a 24 by 24 grid. */
const PATHS = {
  berry:
    "M12 9c-9-3-10 7 0 13 10-6 9-16 0-13zm0 0c-1-5 2-7 6-7 0 4-2 6-6 7M9 13v.1m6 0v.1M12 17v.1",
  bag: "M9 8 7 3h10l-2 5zm0 0c-7 5-7 13 0 13h6c7 0 7-8 0-13m-5 7h4",
  quests: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zm0 0v14",
  chat: "M6 4h12q3 0 3 3v6q0 3-3 3h-6l-5 4v-4H6q-3 0-3-3V7q0-3 3-3z",
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6 6 18",
  heart: "M12 21C-3 11 5-1 12 7c7-8 15 4 0 14z",
  arrow: "M12 22 4 12h5V2h6v10h5z",
  onward: "m6 9 6 7 6-7",
  jump: "m5 12 7-7 7 7M5 19l7-7 7 7",
  throw: "M4 19C5 10 10 5 19 4q3 2 0 4C13 9 9 13 8 19q-2 3-4 0z",
  attack: "M9 15 20 4v4L10 17m-1-2-2-1 9-10h4M5 12l7 7m-4-3-4 4",
  more: "M5 12h.5m6.3 0h.5m6.3 0h.5",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4m-4 4v2",
  trouble: "M12 5v9m0 5v.1",
};

export type SymbolName = keyof typeof PATHS;

export function symbol(name: SymbolName, classes = ""): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", `symbol ${classes}`);
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
