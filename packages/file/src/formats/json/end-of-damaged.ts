import type { Sequel } from "../format.ts";
import { beforeSpace, skipSpace, UNDECIDED } from "./scan.ts";

/** How far past a place the text must reach for a pattern to be judged there. */
const SIGHT = 256;
const FIRST_KEY = /^\{\s*("[^"\n]*")\s*:/;

/**
 * Where a broken element most likely ends. Its quotes cannot be trusted, and nor can one kind of bracket, so the next
 * element is known by what is left: the other kind of bracket, its first key and its indentation.
 */
export function endOfDamaged(raw: string, start: number, depth: number, sequel: Sequel): number {
  const sight = (at: number): string => raw.slice(at, at + SIGHT);
  const isObject = /^(\{|[^,[\]]*:)/.test(sight(start));
  const key = FIRST_KEY.exec(sight(start))?.[1];
  const indent = /\n[ \t]*$/.exec(raw.slice(Math.max(0, start - SIGHT), start))?.[0];
  const startsAlike = (at: number): boolean =>
    key === undefined ? /^\{\s*"/.test(sight(at)) : FIRST_KEY.exec(sight(at))?.[1] === key;

  let squares = 0;
  let curlies = isObject && raw[start] !== "{" ? 1 : 0;
  for (let at = start, end = raw.length - (sequel === "end" ? 0 : SIGHT); at < end; at++) {
    const character = raw[at];
    if (character === "{") curlies++;
    else if (character === "}") curlies--;
    else if (character === "[") squares++;
    else if (character === "]") {
      if (--squares < 0 && at > start && closesArray(raw, at, depth, sequel)) return beforeSpace(raw, at);
    } else if (character === "," && (squares <= 0 || (isObject && curlies <= 0))) {
      const next = skipSpace(raw, at + 1);
      const isLevel = squares <= 0 && curlies <= 0 && /^\{\s*["}]/.test(sight(next));
      const isAligned = !indent || raw.endsWith(indent, next);
      if (!isObject || isLevel || (isAligned && startsAlike(next))) return beforeSpace(raw, at);
    } else if (indent && raw.startsWith(indent, at) && key && startsAlike(at + indent.length)) {
      const last = beforeSpace(raw, at);
      return raw[last - 1] === "," ? last - 1 : last;
    }
  }
  return UNDECIDED;
}

function closesArray(raw: string, at: number, depth: number, sequel: Sequel): boolean {
  const after = raw.slice(at + 1, at + SIGHT);
  const isDocumentEnd = /^[\s}]*$/.test(after) && after.split("}").length - 1 === depth;
  if (isDocumentEnd && sequel === "end") return true;
  return depth > 0 && raw[beforeSpace(raw, at) - 1] === "}" && /^[\s}]*,\s*"/.test(after);
}
