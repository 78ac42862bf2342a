import { type FoundKey, namesFact, QUOTE } from "./credential-keys.ts";
import { AMBIGUOUS, HINTS } from "./rules/key-words.ts";
import { ACTION_REASON, AFTER_FAILED_ACTION, REASON } from "./rules/reasons.ts";
import { addSecret, MASK, type Secrets } from "./secrets.ts";

// The end of a line, or of a JSON string in which the key and its value are only text.
const OUTER_END = `[\\r\\n]|(?<!\\\\)(?:\\\\{1,8}[rn]|${QUOTE}(?=\\s*[}\\]]|,\\s*(?:${QUOTE}|[\\d{[])|:[{["]|$))`;
const endAt = (pattern: string): RegExp => new RegExp(`${pattern}|${OUTER_END}`, "g");

// Where a value without quotation marks ends. A password may hold any sign, so what follows the sign counts too.
const END_IN_JSON = /[\r\n}\]]|,(?=\s*(?:[\\"'{[]|\w+:|$))/g;
const END_IN_FORM = endAt("\\s|(?:[&;,]|\\\\u0026)(?=[\\w%.;[\\]-]{1,60}=)|[&;,)}](?!\\S)");
const END_IN_CONNECTION_STRING = endAt(";");
const END_IN_LINE = endAt(" ?}(?![^\\s,}\\]])|, ?[\\w-]{1,40}:");
const END_IN_XML = /<\//g;
const END_IN_YAML_BLOCK = new RegExp(OUTER_END, "g");

// What follows a key that has its line to itself in YAML, and a line's start. Both capture the indentation.
const YAML_BLOCK = /(?<=(?:^|[\n"]|\\n)( *(?:- )?)[\w.-]+: *)(?:[|>][\d+-]{0,2})?(?=[\r\n]|\\{1,8}[rn])/y;
const YAML_LINE = /(?:[\r\n]|\\{1,8}[rn]){1,64}( *(?:- )?)/y;

const OPENING = new RegExp(`(?:\\\\{0,31}"){2}(?=\\w)|${QUOTE}`, "y");
const EMPTY = new RegExp(`${QUOTE}(?:\\s*[}\\]]|,\\s*${QUOTE}|$)`, "y");
// An object or a list, or what the printer makes of an instance or of bytes.
const NESTED = /(?:[\w$]+(?:\(\d+\))? (?=["{[])|(?=[{[]))(?=.)/y;
const NOTHING = /(?:null|undefined|true|false)(?![^\s,;&)}\]])|\[REDACTED]@|\(\[REDACTED]/y;
// The key of a field, looking back from its value.
const FIELD_KEY = /(?<=(\w{1,40})\\{0,31}["']?(?::| ?=>) ?)/y;
const SECRET_FIELD = new RegExp(`${HINTS}|pin|code|value`, "i");

/** What a sticky `pattern` matches at `index`, or a global one from there on. */
function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where the string that `opening` began ends. Each level of JSON inside JSON doubles a quote's backslashes and adds one. */
function endOfString(text: string, start: number, opening: string): number {
  const escapes = opening.search(/[^\\]/);
  const mark = opening.slice(escapes);
  for (let at = start; (at = text.indexOf(mark, at)) >= 0; at++) {
    let slashes = 0;
    while (text[at - slashes - 1] === "\\") slashes++;
    // A quote in the middle of a word is a stray one, in broken JSON.
    if (slashes % (2 * escapes + 2) === escapes && !/\w/.test(text.charAt(at + mark.length)))
      return at - escapes;
  }
  return text.length;
}

/**
 * Adds a value from inside a credential's object to `secrets`, unless it only describes the credential. An error
 * that repeats the `status` of a payment's `authorization` is telling its cause.
 */
function addNested(secrets: Secrets, { name }: FoundKey, field: string | undefined, value: string): void {
  const isDescription =
    field !== undefined &&
    !/token|pass|secret|sess/i.test(field) &&
    (namesFact(field) ||
      (AMBIGUOUS.test(name) && !SECRET_FIELD.test(field) && /^(?:[a-z_ ]{1,15}|\d{1,4})$/i.test(value)));
  if (!isDescription) addSecret(secrets, value);
}

/** Where an object or a list ends. The values in it are secrets. */
function endOfNested(text: string, start: number, key: FoundKey, secrets: Secrets): number {
  const token = /[{[]|([}\]])|(\\{0,31}["'])|(\d+)/g;
  token.lastIndex = start;
  for (let depth = 0, match; (match = token.exec(text)); ) {
    const [, closing, opening, number] = match;
    const field = (opening || number) && matchAt(FIELD_KEY, text, match.index)?.[1];
    if (opening) {
      const from = token.lastIndex;
      const end = endOfString(text, from, opening);
      token.lastIndex = end + opening.length;
      if (text[token.lastIndex] !== ":") addNested(secrets, key, field, text.slice(from, end));
    } else if (number) addNested(secrets, key, field, number);
    else depth += closing ? -1 : 1;
    if (depth === 0) return token.lastIndex;
  }
  return text.length;
}

/** Where the lines end that are indented under a key in YAML, if there are any. Their values are secrets. */
function endOfYamlBlock(text: string, start: number, key: FoundKey, secrets: Secrets): number | undefined {
  const block = matchAt(YAML_BLOCK, text, start);
  if (!block) return undefined;
  let end = start + block[0].length;
  for (let line; (line = matchAt(YAML_LINE, text, end)) && line[1]!.length > block[1]!.length; ) {
    const from = end + line[0].length;
    end = matchAt(END_IN_YAML_BLOCK, text, from)?.index ?? text.length;
    const [, field, value = ""] = /^(?:([\w-]+): )?(.*)/s.exec(text.slice(from, end))!;
    addNested(secrets, key, field, value.replace(/["']/g, ""));
  }
  return end;
}

/** What ends a value without quotation marks, judging by how its key is written. */
function terminatorFor({ separator, before, quote }: FoundKey): RegExp {
  if (/(?:=|%3d|^ )$/i.test(separator))
    return /;\s?\w*$/.test(before) ? END_IN_CONNECTION_STRING : END_IN_FORM;
  if (/[^=]>$|^>/.test(separator)) return END_IN_XML;
  return quote ? END_IN_JSON : END_IN_LINE;
}

/** Tells `["Cookie", "a=1"]` and `["password", "hunter2"]` from a list of names and from `"token", "id": 1`. */
function isListedValue({ before, name }: FoundKey, value: string, after: string): boolean {
  const isHeaderOrEntry =
    /["'](?:x-|-|proxy-|set-|api-|authorization$|cookie$)|(?:\[|],)\s*\[\\*["'][\w-]*$/i;
  return (
    !/^\s*(?::|=>)/.test(after) && (isHeaderOrEntry.test(before + name) || /^(?![a-z_-]*$).{6}/is.test(value))
  );
}

/** Tells "Cannot refresh token: connection refused" from a header or a setting. A password, though, can be any words. */
function isProse({ before, name, qualifier }: FoundKey, text: string, start: number): boolean {
  if (matchAt(REASON, text, start)) return true;
  if (
    matchAt(AFTER_FAILED_ACTION, text, start) &&
    !/pass|pw|cv|otp/i.test(name) &&
    matchAt(ACTION_REASON, text, start)
  )
    return true;
  // The name of an event or a scope, such as auth:login.
  if (/^o?auth$/.test(name) && matchAt(/(?<=:)[a-z]+\b/y, text, start)) return true;
  if (/pass|pw|secret|authori/i.test(name) && !/^[-_.]?[A-Z]?[a-z]/.test(qualifier)) return false;
  if (/[a-z] $/.test(before)) return !!matchAt(/[A-Z]?[a-z]{1,12} [a-zA-Z]/y, text, start);
  // A module's name before its message, as in "auth: user not found".
  return !/[\w-]$/.test(before) && !!matchAt(/[A-Z]?[a-z]{1,12} [a-z]{1,12}(?![^\s"\\.,:])/y, text, start);
}

/** A value's place in the text, and what should stand there. */
type FoundValue = readonly [start: number, end: number, mask: string];

function plainValue(text: string, start: number, end: number, mask: string, secrets: Secrets): FoundValue {
  addSecret(secrets, text.slice(start, end));
  return [start, end, mask];
}

function quotedValue(
  text: string,
  at: number,
  opening: string,
  key: FoundKey,
  secrets: Secrets,
): FoundValue | undefined {
  // In "Your password:", the quotation mark closes the text around the key.
  if (!key.quote && matchAt(EMPTY, text, at)) return undefined;
  const start = at + opening.length;
  const end = endOfString(text, start, opening);
  const after = end + opening.length;
  if (key.listed && !isListedValue(key, text.slice(start, end), text.slice(after, after + 8)))
    return undefined;
  return plainValue(text, start, end, MASK, secrets);
}

function bareValue(text: string, start: number, key: FoundKey, secrets: Secrets): FoundValue | undefined {
  const { quote = "", separator } = key;
  if (matchAt(NOTHING, text, start)) return undefined;
  if (separator.endsWith(":")) {
    const blockEnd = endOfYamlBlock(text, start, key, secrets);
    if (blockEnd) return [start, blockEnd, MASK];
    if (isProse(key, text, start)) return undefined;
  }
  // A number or an object becomes a string, so that JSON stays JSON.
  const mask = quote + MASK + quote;
  const className = matchAt(NESTED, text, start)?.[0];
  if (quote && className !== undefined)
    return [start, endOfNested(text, start + className.length, key, secrets), mask];
  // Neither brackets nor the space after a scheme end the value.
  const from =
    className === ""
      ? endOfNested(text, start, key, secrets)
      : start + (matchAt(/(?:bearer|basic) /iy, text, start)?.[0].length ?? 0);
  return plainValue(
    text,
    start,
    matchAt(terminatorFor(key), text, from)?.index ?? text.length,
    mask,
    secrets,
  );
}

/** Finds the value of a credential key, and adds it to `secrets`. One that never ends takes the rest of the text. */
export function findValue(text: string, key: FoundKey, secrets: Secrets): FoundValue | undefined {
  // In a form, `a= b=1` has an empty value, while `a = 1` has not.
  const space = key.separator === "=" ? "" : matchAt(key.quote ? /\s*/y : /[ \t]*/y, text, key.end)![0];
  const start = key.end + space.length;
  const opening = matchAt(OPENING, text, start)?.[0];
  const value = opening
    ? quotedValue(text, start, opening, key, secrets)
    : bareValue(text, start, key, secrets);
  return value && value[1] > value[0] ? value : undefined;
}
