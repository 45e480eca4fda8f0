import { bool, int, list, oneOf, struct, text, type Read } from "./shape.js";

export const artFile = struct({
  kind: oneOf("other", "look", "terrain", "icon", "sky", "sound", "music", "font"),
  name: text,
  hash: text,
  type: text,
  bytes: int,
  width: int,
  height: int,
  frame_width: int,
  frame_height: int,
  margin_x: int,
  margin_y: int,
  spacing: int,
  mirrored: bool,
  size_x: int,
  size_y: int,
  anchor_x: int,
  anchor_y: int,
  stance: oneOf("upright", "flat", "box", "pool"),
  color: text,
  tint: bool,
  faces: oneOf("none", "right", "left"),
  poses: list(struct({ name: text, frames: list(int), ms: int })),
  words: list(text),
});

export const art = {
  files: list(artFile),
  maps: list(struct({ map: text, sky: text, music: text })),
};

export type ArtFile = Read<typeof artFile>;
