/** Colours are 0xrrggbb, and are blended as they are stored, like the window's. */
export const WHITE = 0xffffff;
export const INK = 0x3b2a2a;
export const GOLD = 0xffcd3c;

export function parseColor(text: string | undefined, fallback: number): number {
  return text && /^#[0-9a-f]{6}$/i.test(text) ? parseInt(text.slice(1), 16) : fallback;
}

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

export const red = (color: number): number => (color >> 16) / 255;
export const green = (color: number): number => ((color >> 8) & 255) / 255;
export const blue = (color: number): number => (color & 255) / 255;

const SEATS = [0xffc933, 0xf0564e, 0x3fc4a8, 0xb79af0, 0xff9548, 0x62aef5, 0xf78fc0, 0xa8d84a];

/** Of a player who has not chosen one. */
export function seatColor(entity: number): number {
  return SEATS[(entity - 1) % SEATS.length] ?? WHITE;
}
