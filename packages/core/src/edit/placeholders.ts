import { MASK } from "../masking/secrets.ts";

/** Masking puts quotes round a number's placeholder, so a pair of quotes counts as part of any. */
const PLACEHOLDER = /(\\{0,31}["']|)\[REDACTED]\1/;

/** A masked text in parts: `shown` has one more than `quotes`, which has one for each placeholder. */
function split(text: string): { readonly shown: string[]; readonly quotes: string[] } {
  const parts = text.split(PLACEHOLDER);
  return { shown: parts.filter((_, at) => at % 2 === 0), quotes: parts.filter((_, at) => at % 2 === 1) };
}

export const countPlaceholders = (text: string): number => text.split(MASK).length - 1;

/** Where each shown part starts in `clear`, at the earliest, or nothing if `masked` is not a masking of it. */
function earliestPlaces(clear: string, shown: readonly string[]): number[] | undefined {
  const places = [0];
  if (shown.length === 1) return clear === shown[0] ? places : undefined;
  if (!clear.startsWith(shown[0]!) || !clear.endsWith(shown.at(-1)!)) return undefined;
  for (let at = 1; at < shown.length; at++) {
    const from = places[at - 1]! + shown[at - 1]!.length + 1;
    const place =
      at === shown.length - 1 ? clear.length - shown[at]!.length : clear.indexOf(shown[at]!, from);
    if (place < from) return undefined;
    places.push(place);
  }
  return places;
}

/** Whether `masked` is `clear` with nothing but placeholders for some of its parts. */
export function isMaskingOf(clear: string, masked: string): boolean {
  return earliestPlaces(clear, split(masked).shown) !== undefined;
}

/** What each placeholder of `masked` stands for in `clear`, or nothing if that is not certain. */
export function hiddenParts(clear: string, masked: string): string[] | undefined {
  const { shown } = split(masked);
  const places = earliestPlaces(clear, shown);
  if (!places) return undefined;
  for (let at = 1; at < shown.length - 1; at++) {
    if (clear.lastIndexOf(shown[at]!, places[at + 1]! - shown[at]!.length - 1) !== places[at])
      return undefined;
  }
  return places.slice(1).map((end, at) => clear.slice(places[at]! + shown[at]!.length, end));
}

/** `masked` if its placeholders can be told apart, and otherwise with one for all that differs, as after a user's function. */
export function withClearPlaceholders(clear: string, masked: string): string {
  if (hiddenParts(clear, masked)) return masked;
  const most = Math.min(clear.length - 1, masked.length);
  let start = 0;
  while (start < most && clear[start] === masked[start]) start++;
  let end = 0;
  while (start + end < most && clear.at(-1 - end) === masked.at(-1 - end)) end++;
  const single = clear.slice(0, start) + MASK + clear.slice(clear.length - end);
  return hiddenParts(clear, single) ? single : MASK;
}

/** The error of a placeholder that stands for nothing, or no longer for what it did. */
export function misplaced(where: string): Error {
  return new Error(
    `The ${MASK} ${where} is not where a hidden value was. Leave each one in its place, under its own key, or replace it with a value.`,
  );
}

/** The word before a placeholder, which is its key. */
const labelOf = (before: string): string => /(\w*)\W*$/.exec(before.slice(-64))![1]!;

/** Puts into `edited` what each placeholder that it kept from `masked` stands for in `clear`. */
export function restoreText(clear: string, masked: string, edited: string, where?: string): string {
  const before = split(masked);
  const after = split(edited);
  const byLabel = new Map<string, { readonly part: string; readonly quote: string }[]>();
  hiddenParts(clear, masked)?.forEach((part, at) => {
    const label = labelOf(before.shown[at]!);
    const hidden = { part, quote: before.quotes[at]! };
    if (!byLabel.get(label)?.push(hidden)) byLabel.set(label, [hidden]);
  });

  const used = new Map<string, number>();
  let position = 0;
  let restored = "";
  after.quotes.forEach((quote, at) => {
    const label = labelOf(after.shown[at]!);
    const hidden = byLabel.get(label)?.[used.get(label) ?? 0];
    position += after.shown[at]!.length + quote.length;
    if (!hidden || (hidden.quote && hidden.quote !== quote))
      throw misplaced(where ?? `at position ${position}`);
    used.set(label, (used.get(label) ?? 0) + 1);
    position += MASK.length + quote.length;
    restored += after.shown[at]! + (hidden.quote ? hidden.part : quote + hidden.part + quote);
  });
  // With one of several under one key gone, there is no telling which are left.
  for (const [label, count] of used) {
    if (count < byLabel.get(label)!.length) throw misplaced(where ?? `after "${label}"`);
  }
  return restored + after.shown.at(-1)!;
}
