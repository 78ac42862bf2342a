export const LF = 0x0a;

const PIECE_LENGTH = 1024 * 1024;

/** Encodes lines into pieces of whole lines, as they are asked for. A whole batch may be too large to hold. */
export function* joinLines(lines: Iterable<string>): Generator<Buffer, void> {
  let held: string[] = [];
  let length = 0;
  for (const line of lines) {
    held.push(line);
    if ((length += line.length) < PIECE_LENGTH) continue;
    yield pieceOf(held);
    [held, length] = [[], 0];
  }
  if (held.length > 0) yield pieceOf(held);
}

function pieceOf(lines: string[]): Buffer {
  lines.push("");
  return Buffer.from(lines.join("\n"));
}
