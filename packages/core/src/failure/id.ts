const ID_LENGTH = 32;
const HEX = new TextEncoder().encode("0123456789abcdef");

let digits = "";
let used = 0;

/** 128 random bits as 32 hex digits. */
export function newId(): string {
  // Drawn in bulk for speed. `randomUUID` is missing on a browser's insecure origins.
  if (used === digits.length) {
    const pairs = new Uint16Array(256 * (ID_LENGTH / 2));
    const random = crypto.getRandomValues(new Uint8Array(pairs.length));
    for (let i = 0; i < pairs.length; i++) pairs[i] = HEX[random[i]! & 15]! | (HEX[random[i]! >> 4]! << 8);
    digits = new TextDecoder().decode(pairs);
    used = 0;
  }
  return digits.slice(used, (used += ID_LENGTH));
}

const [A, B, C, D] = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f];

function mix(lane: number, code: number, factor: number): number {
  const product = Math.imul(lane ^ code, factor);
  return product ^ (product >>> 15);
}

/** 32 bits as eight hex digits. `toString(16)` takes ten times as long on a number that is not small. */
export function hexOf(bits: number): string {
  const at = (shift: number): number => HEX[(bits >>> shift) & 15]!;
  return String.fromCharCode(at(28), at(24), at(20), at(16), at(12), at(8), at(4), at(0));
}

/** An id that the same parts always give. Stored ids are compared with new ones: do not change it. */
export function derivedId(parts: readonly unknown[]): string {
  const text = JSON.stringify(parts);
  let [a, b, c, d] = [A | 0, B | 0, C | 0, D | 0];
  // Past the end come zeros, which spread the last characters over all the bits.
  for (let at = 0; at < text.length + 3; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    a = mix(a, code, A);
    b = mix(b, code, B);
    c = mix(c, code, C);
    d = mix(d, code, D);
  }
  return hexOf(a) + hexOf(b) + hexOf(c) + hexOf(d);
}
