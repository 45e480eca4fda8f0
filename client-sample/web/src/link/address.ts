export interface Address {
  /** The WebSocket's URL. */
  socket: string;
  /** The folder of the server's pages, ending in a slash. */
  base: string;
  session?: string;
  /** In base64url. */
  key?: string;
}

/** Reads `http(s)://HOST[/PREFIX][/play/SESSION][#KEY]`, or a socket's `ws(s)://` URL. */
export function parseLink(link: string): Address {
  const url = new URL(link);
  const scheme = /^(?:http|ws)(s?):$/.exec(url.protocol);
  if (!scheme)
    throw new Error(`expected a link that starts with http, https, ws or wss, not ${url.protocol}`);
  const key = url.hash.slice(1) || undefined;
  if (key && !/^[\w-]{43}$/.test(key))
    throw new Error("the key after the link's # is not whole: it has 43 characters");
  const [, prefix = "", session] =
    /^(.*?)(?:\/play\/([^/]+)|\/ws|\/index\.html)?\/?$/.exec(url.pathname) ?? [];
  const rest = `${scheme[1]}://${url.host}${prefix}/`;
  return {
    socket: `ws${rest}ws`,
    base: `http${rest}`,
    session: session && decodeURIComponent(session),
    key,
  };
}

export function keyText(key: Uint8Array): string {
  return btoa(String.fromCharCode(...key))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}
