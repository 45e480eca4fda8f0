/** A browser takes long to start its graphics and its sound, so the first game's are made ahead. */

export const ANTIALIAS = devicePixelRatio < 2;

let graphics: WebGL2RenderingContext | null = null;
let audio: AudioContext | undefined;

export function prepareDevices(): void {
  try {
    graphics = document.createElement("canvas").getContext("webgl2", { antialias: ANTIALIAS });
    audio = new AudioContext();
  } catch {
    // The game tries again, and explains.
  }
}

export function takeCanvas(): HTMLCanvasElement {
  const prepared = graphics?.isContextLost() ? undefined : graphics?.canvas;
  graphics = null;
  return prepared instanceof HTMLCanvasElement ? prepared : document.createElement("canvas");
}

/** It may be suspended until it is resumed after a key or a tap. */
export function takeAudio(): AudioContext {
  const taken = audio ?? new AudioContext();
  audio = undefined;
  return taken;
}
