export const LF = 0x0a;

const PIECE_LENGTH = 1024 * 1024;

/** Encodes lines into pieces of whole lines, as they are asked for. A whole batch may be too large to hold. */
export function* joinLines(lines: Iterable<string>): Generator<Buffer, void> {
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < PIECE_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
  }
  if (text !== "") yield Buffer.from(text);
}
