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

const FACTORS = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f] as const;

/** An id that the same parts always give. Stored ids are compared with new ones: do not change it. */
export function derivedId(parts: readonly unknown[]): string {
  const text = JSON.stringify(parts);
  let id = "";
  for (const factor of FACTORS) {
    let lane: number = factor;
    // Past the end come zeros, which spread the last characters over all the bits.
    for (let at = 0; at < text.length + 3; at++) {
      lane = Math.imul(lane ^ (text.charCodeAt(at) || 0), factor);
      lane ^= lane >>> 15;
    }
    id += (lane >>> 0).toString(16).padStart(8, "0");
  }
  return id;
}
