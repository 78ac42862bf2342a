import type { Part } from "../entry-parts.ts";

/** The streams that a group reads, numbered as its scripts know them. */
export const SOURCE = 1;
export const REPLAY = 2;
export type StreamNumber = typeof SOURCE | typeof REPLAY;
export const STREAMS: readonly StreamNumber[] = [SOURCE, REPLAY];

/** An entry in this consumer's hands. */
export interface Delivery {
  readonly stream: StreamNumber;
  readonly id: string;
  /** Its names and values, unless it was trimmed away. */
  fields: readonly Part[] | undefined;
  /** Its size, while it is a large suspect that has not been loaded. `fields` then holds only a little of it. */
  unloadedBytes?: number | undefined;
  /** Why it is to become a failure without running again. */
  unstorable?: Error;
  /** Whose pending entry it is. That is another consumer only for one that was trimmed. */
  readonly owner: string;
  /** How often it has been delivered to steps, as far as Redis knows. */
  readonly deliveries: number;
  /** It was in a process that died, and may be why. */
  isSuspect: boolean;
  /** `lost` once a renewal finds that we no longer own it. */
  state: "held" | "committing" | "lost" | "released";
}

/** About how many bytes a delivery holds. */
export function sizeOf({ fields = [] }: Delivery): number {
  let size = 0;
  for (const part of fields) size += part.length;
  return size;
}
