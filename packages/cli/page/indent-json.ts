export interface Token {
  readonly kind: "key" | "string" | "literal" | "punctuation";
  readonly text: string;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*\]|\{\s*\}|[[\]{},:]|[^\s"[\]{},:]+/g;
/** Deeper lines move no further right, or their indentation would grow with the square of the depth. */
const DEEPEST = 16;

/**
 * Lays out a JSON object or array, one member a line; other text gives nothing. It moves only white space:
 * printing the parsed value would round long numbers and drop repeated keys, which may be the very fault.
 */
export function indentJson(text: string): Token[] | undefined {
  try {
    if (typeof JSON.parse(text) !== "object") return undefined;
  } catch {
    return undefined;
  }
  let depth = 0;
  const lineBreak = (change: number): string => `\n${"  ".repeat(Math.min((depth += change), DEEPEST))}`;
  const punctuation = (laidOut: string): Token => ({ kind: "punctuation", text: laidOut });

  return (text.match(TOKEN) ?? []).map((token, index, tokens) => {
    if (token === "{" || token === "[") return punctuation(token + lineBreak(1));
    if (token === "}" || token === "]") return punctuation(lineBreak(-1) + token);
    if (token === ",") return punctuation(token + lineBreak(0));
    if (token === ":") return punctuation(": ");
    if (!token.startsWith('"')) return { kind: "literal", text: token };
    return { kind: tokens[index + 1] === ":" ? "key" : "string", text: token };
  });
}

/** The text as `indentJson` lays it out, or else as it is. */
export function indented(text: string): string {
  return (
    indentJson(text)
      ?.map((token) => token.text)
      .join("") ?? text
  );
}
