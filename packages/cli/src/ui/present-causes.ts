import type { Failure, FailureGroup } from "@spillway/core";
import { errorChain } from "@spillway/core/adapter";
import type { CauseLabel, CauseTally } from "./api.ts";
import { shortened, toErrorLabel } from "./present-failure.ts";

const MOST_IN_TALLY = 4;
/** A message that starts like another for longer than this loses the middle of what they share. */
const LONGEST_SHARED = 56;
const KEPT_AT_START = 16;
const KEPT_BEFORE_DIFFERENCE = 24;

export function countOf(groups: readonly FailureGroup[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}

export function toCauseTally(groups: readonly FailureGroup[]): CauseTally {
  const others = groups.slice(MOST_IN_TALLY);
  return {
    causes: toCauseLabels(groups.slice(0, MOST_IN_TALLY)),
    others: { causes: others.length, count: countOf(others) },
  };
}

/** Labels that still differ when they are cut short. */
export function toCauseLabels(groups: readonly FailureGroup[]): CauseLabel[] {
  const shorten = shortenerOf(groups.map(({ example }) => example.exceptionMessage));
  return groups.map(({ example, count, messages }) => ({
    ...toErrorLabel(example),
    message: shorten(example.exceptionMessage),
    count,
    root: rootOf(example),
    otherMessages: messages.slice(1).map(shortenerOf(messages)),
  }));
}

function shortenerOf(messages: readonly string[]): (message: string) => string {
  const sorted = [...new Set(messages)].sort();
  const places = new Map(sorted.map((message, at) => [message, at]));
  return (message) => {
    const at = places.get(message)!;
    const shared = Math.max(sharedLength(message, sorted[at - 1]), sharedLength(message, sorted[at + 1]));
    if (shared <= LONGEST_SHARED) return shortened(message);
    return shortened(`${message.slice(0, KEPT_AT_START)}…${message.slice(shared - KEPT_BEFORE_DIFFERENCE)}`);
  };
}

function sharedLength(text: string, other = ""): number {
  let length = 0;
  while (length < text.length && text[length] === other[length]) length++;
  return length;
}

function rootOf(failure: Failure): string | null {
  let root = errorChain(failure).cause;
  while (root?.cause) root = root.cause;
  return root ? shortened(`${root.type}: ${root.message}`) : null;
}
