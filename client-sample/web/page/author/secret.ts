/** The secret of the author's link, which must not be copied along with the page's address. */

const KEY = "springberry.author";
const MARK = "&author=";

/** Moves it from the address bar to the tab's own storage. Call this before reading the link. */
export function takeSecret(): void {
  const [link, secret] = location.href.split(MARK);
  if (secret === undefined) return;
  history.replaceState(history.state, "", link);
  try {
    sessionStorage.setItem(KEY, secret);
  } catch {
    // The lobby explains a browser that keeps nothing.
  }
}

export function keptSecret(): string | null {
  return sessionStorage.getItem(KEY);
}

export function forgetSecret(): void {
  sessionStorage.removeItem(KEY);
}
