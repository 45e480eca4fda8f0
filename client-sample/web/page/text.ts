/** The page's own words, in the player's language. deploy/translations/ holds the translations. */

/** Translations by their English. */
export type Texts = Record<string, string>;

let current = new Map<string, string>();

export function useTexts(texts: Texts): void {
  current = new Map(Object.entries(texts));
}

/** The translation of `source`, in pieces, with each `{name}` replaced by its value. */
export function sentence<Value>(source: string, values: Record<string, Value>): (string | Value)[] {
  const pieces = (current.get(source) ?? source).split(/\{(\w+)\}/);
  return pieces.map((piece, i) => (i % 2 ? (values[piece] ?? "") : piece));
}

/** The same as one string. Only a `source` that is written out is found for translators. */
export function text(source: string, values: Record<string, string | number> = {}): string {
  return sentence(source, values).join("");
}

/** Has translators find a constant, which goes through `text` when it is shown. */
export function marked(source: string): string {
  return source;
}
