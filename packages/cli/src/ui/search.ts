import type { FailureGroup, FailureQuery } from "@spillway/core";

/** Long enough that an order number is seldom the start of an id. */
const LIKE_AN_ID = /^[\w-]{8,}$/;

/** What a search may mean, the likeliest first: an id, a fingerprint, JSON as the detail prints it, or just its text. */
export function meaningsOf(search: string, causes: readonly FailureGroup[]): FailureQuery[] {
  const text = search.trim();
  if (text === "") return [{}];
  const names: FailureQuery[] = [];
  if (LIKE_AN_ID.test(text)) {
    const cause = causes.find(({ fingerprint }) => fingerprint.startsWith(text));
    names.push(cause ? { fingerprint: cause.fingerprint } : { idPrefix: text });
  }
  return [...names, ...Array.from(new Set([withoutLayout(text), text]), (each) => ({ text: each }))];
}

/** A piece of JSON without the white space between its tokens. Other text is left as it is. */
function withoutLayout(text: string): string {
  if (!/":\s|[[{,]\s+["[{]/.test(text)) return text;
  const startsInKey = /^[^"]*":/.test(text);
  const tight = (startsInKey ? `"${text}` : text).replace(/("(?:[^"\\]|\\.)*"?)|\s+/g, "$1");
  return startsInKey ? tight.slice(1) : tight;
}
