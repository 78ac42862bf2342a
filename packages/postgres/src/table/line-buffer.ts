const TAB = 9;
const LINE_FEED = 10;
const CAPITAL_N = 78;
const BACKSLASH = 92;
/** Past this length, one call that searches and one that copies beat a loop. */
const LONGEST_BY_HAND = 48;
const NOT_PLAIN = /[^ -[\]-~]/;

/** Lines of COPY, written straight as bytes: joining strings first would cost as much again, and more to collect. */
export class LineBuffer {
  #bytes = Buffer.allocUnsafeSlow(64 * 1024);
  /** Set it back to drop a line that cannot be finished. */
  length = 0;

  /** Adds a cell, if it is ASCII that needs no escape. */
  addIfPlain(text: string): boolean {
    const bytes = this.#withRoom(text.length);
    let at = this.length;
    if (text.length > LONGEST_BY_HAND) {
      if (NOT_PLAIN.test(text)) return false;
      at += bytes.write(text, at, "latin1");
    } else {
      for (let index = 0; index < text.length; index++) {
        const code = text.charCodeAt(index);
        if (code < 32 || code > 126 || code === BACKSLASH) return false;
        bytes[at++] = code;
      }
    }
    bytes[at] = TAB;
    this.length = at + 1;
    return true;
  }

  /** Adds a cell that has been escaped. */
  add(cell: string): void {
    const bytes = this.#withRoom(3 * cell.length);
    this.length += bytes.write(cell, this.length);
    bytes[this.length++] = TAB;
  }

  addNull(): void {
    const bytes = this.#withRoom(2);
    bytes[this.length++] = BACKSLASH;
    bytes[this.length++] = CAPITAL_N;
    bytes[this.length++] = TAB;
  }

  endLine(): void {
    this.#bytes[this.length - 1] = LINE_FEED;
  }

  /** Gives a copy of the lines, and starts again. */
  take(): Uint8Array {
    const lines = Buffer.allocUnsafeSlow(this.length);
    this.#bytes.copy(lines, 0, 0, this.length);
    this.length = 0;
    return lines;
  }

  #withRoom(size: number): Buffer {
    if (this.length + size >= this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(4 * this.#bytes.length + size);
      this.#bytes.copy(larger, 0, 0, this.length);
      this.#bytes = larger;
    }
    return this.#bytes;
  }
}
