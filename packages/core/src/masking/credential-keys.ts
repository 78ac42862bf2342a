import {
  AMBIGUOUS,
  DOUBTFUL_WORDS,
  ENDINGS,
  FACTS,
  FORMS,
  GAP,
  HINTS,
  OWNERS,
  WORDS,
} from "./rules/key-words.ts";
import { BEFORE_PARSER_TOKEN } from "./rules/reasons.ts";

/** A quotation mark: also escaped for JSON inside JSON, for HTML or for a URL. */
export const QUOTE = "\\\\{0,31}(?:[\"'`]|u0022|&quot;|%22)";

/** Neither a word nor a number: eight characters that mix letters and digits, or sixteen letters. */
const OPAQUE = "(?:[a-z][\\w-]{7}(?<=\\d.{0,6})|[a-z-]{16})";
/** An opaque value, or a collection that starts with one. */
const OPAQUE_VALUE = ` ?(?:(?:[{[\\r\\n]|\\\\+[rn])[^}\\]]{0,64}?|(?:${QUOTE})?[^\\s"'&,;]{0,32}?)${OPAQUE}`;

const ANY_ENDING = ENDINGS.join("|");
const ANY_WORD = `${WORDS.join("|")}|(?:${DOUBTFUL_WORDS})(?=(?:${QUOTE})? ?(?:=>|[:=])${OPAQUE_VALUE})`;
const SUFFIX = `(?:${GAP}\\(?(?:${FORMS}))?`;

const STARTS_OPAQUE = new RegExp(OPAQUE_VALUE, "iy");
const STARTS_WITH_NUMBER = new RegExp(` ?(?:${QUOTE})?[\\d.]{1,9}(?![\\w-])`, "y");
const FACT = new RegExp(`_(?:${FACTS})s?(?![a-z])`, "i");
const OWNER = new RegExp(`_(?:${OWNERS})s?(?![a-z])`, "i");
/** The rest of `'='`, after a separator that took its start. */
const QUOTED_SIGN = new RegExp(`${QUOTE}(?![^\\s.,"\\\\])`, "y");

const SPACE = "(?:\\s|\\\\{1,8}[nrt]){0,64}";
const XML_VALUE = "<[\\w:]{0,20}(?:value|string)(?: [^<>]{0,100})?>";
/** Text, and not just the space before another tag. */
const XML_TEXT = `(?=<!\\[|(?!${SPACE}<)[^<]*</)`;

const SEPARATORS = [
  // { "name": "password", "value": "…" }, in JSON, YAML or XML
  `(?:${QUOTE})?(?:[\\s,]|\\\\{1,8}n){1,64}(?:${QUOTE})?\\w{0,9}value(${QUOTE})?\\s*[:=]`,
  // "password": "…", password=…, user[password]=…, 'password' => …
  `(?:[\\]) ]|%5d)?(${QUOTE})?(?:${QUOTE})?]?\\s*(?:=>|:(?!:text\\b)|=(?!=+ )|%3[ad])`,
  // ["Cookie", "…"], also where the comma or a colon is missing
  `(?<=["'][\\w-]{1,60})${QUOTE}(?:(,|\\s)\\s*(?=${QUOTE})|(?=${QUOTE}\\w))`,
  // <password>…</password>
  `(?<=<[\\w:.-]{1,60})(?: [^<>]{0,300})?>(?=<!\\[|[^<]*</)`,
  // <name>password</name><value>…</value>
  `(?=<)(?<=>[\\w./-]{1,80})</[\\w:]{1,30}>(?:${SPACE}<\\w{0,20}type>\\w{0,40}</\\w{1,24}>)?(?:${SPACE}${XML_VALUE}){1,2}${XML_TEXT}`,
  // <entry key="password">…</entry>
  `${QUOTE}(?<=<[^<>]{1,200}(?:name|key)=${QUOTE}[\\w./-]{1,80}${QUOTE})[^<>]{0,200}(?<!/)>(?:${SPACE}${XML_VALUE})?${XML_TEXT}`,
  // A field of a multipart form
  `${QUOTE}(?:\\r\\n|\\\\+r\\\\+n){2}`,
  // --password …, IDENTIFIED BY …, PASSWORD '…'
  `(?<=--[\\w-]{1,60}| by) (?![-<])|(?<=password) (?=${QUOTE})`,
].join("|");

/** How many groups each of the two halves of `KeyPatterns.key` has. */
const GROUPS = 7;

const ASSIGN = `(?:${QUOTE})? ?[:=]`;
const OTHER_FIELDS = "[^{}<>]{0,100}";

/** What finds credential keys in a text. */
export interface KeyPatterns {
  /** A quick test that most text without a credential fails. With letters only, it is twice as quick. */
  readonly hint: RegExp;
  readonly key: RegExp;
  /** A field such as `"name":"password"`. */
  readonly naming: RegExp;
  /** The key `value` before or after such a field, in the same object or tag. Slow, so test `naming` first. */
  readonly namedValue: RegExp;
}

/** A credential key in a text. */
export interface FoundKey {
  /** The key's telling word, such as `Token` in `accessToken`. */
  readonly name: string;
  /** The words after that one, such as `_PROD` in `DB_PASSWORD_PROD`. */
  readonly qualifier: string;
  /** The few characters before that word. */
  readonly before: string;
  /** All that lies between the key and its value. */
  readonly separator: string;
  /** The key's closing quotation mark, if a colon or the like follows it. */
  readonly quote: string | undefined;
  /** Whether key and value are just neighbours in a list. */
  readonly listed: boolean;
  /** Where the separator ends. */
  readonly end: number;
}

/** The default keys, and `extra` ones in any case or separator style. */
export function keyPatterns(extra: readonly string[]): KeyPatterns {
  const added = extra
    .map((key) => {
      const letters = typeof key === "string" && key.match(/[^-_. ]/g);
      if (!letters) throw new TypeError('Each key to mask must be a name, such as "ssn".');
      return `|${letters.map((letter) => letter.replace(/[$()*+?[\\\]^{|}]/, "\\$&")).join(GAP)}`;
    })
    .join("");
  const qualifiers = `(?:[-_](?!(?:${FACTS})s?(?![a-z]))[a-z\\d]{1,16}){0,3}`;
  const credential = `[\\w./-]{0,80}?(?:${ANY_ENDING}|(?<![a-z])(?:${ANY_WORD}${added}))${SUFFIX}${qualifiers}`;
  const naming = `(?:name|key|field|path|param)${ASSIGN} ?${QUOTE}${credential}${QUOTE}`;
  const namedLater = `${ASSIGN}(?: ?\\\\{0,31}["'][^"']*["'])?${OTHER_FIELDS}${naming}`;
  const namingTag = `<(?:name|key)>${credential}</`;
  const taggedLater = `(?<=<value)>[^<]*</value>${SPACE}${namingTag}`;
  const keyThen = (qualifier: string): string =>
    `((?:${ANY_ENDING}|(${ANY_WORD}${added}))${SUFFIX})(${qualifier})(${SEPARATORS})`;
  return {
    hint: new RegExp(HINTS + added, "i"),
    // A whole key goes first, so that an added `token_id` is not read as `token` and a fact about it.
    key: new RegExp(`${keyThen("")}|${keyThen("(?:\\w|[-.](?=\\w)){1,40}(?![\\w.-])")}`, "gi"),
    naming: new RegExp(`${naming}|${namingTag}`, "i"),
    namedValue: new RegExp(
      `(value)()()(?:(?<=${naming}${OTHER_FIELDS})|(?=${namedLater}|${taggedLater}))((${QUOTE})? ?[:=]|>)`,
      "gi",
    ),
  };
}

/** The start of the first thing in a text that is neither a word nor a number. */
export function firstOpaque(text: string): string | undefined {
  return new RegExp(OPAQUE, "i").exec(text)?.[0];
}

const snakeCase = (words: string): string => `_${words.replace(/[-.]|(?<=[a-z])(?=[A-Z])/g, "_")}`;

/** Whether one of these words, in any separator style, names a fact about a credential. */
export function namesFact(words: string): boolean {
  return FACT.test(snakeCase(words)) || OWNER.test(snakeCase(words));
}

/** Tells `DB_PASSWORD_PROD` and `tokenGithub` from `secretary`, `token_type` and `auth.example.com:443`. */
function isQualifiedCredential({ name, qualifier, separator, quote, end }: FoundKey, text: string): boolean {
  const startsNewWord = /^.[-_]|^[a-z][A-Z]|^\d/.test(name.at(-1) + qualifier);
  const isSetting = qualifier[0] === "." && (quote || separator.endsWith("=")) && !AMBIGUOUS.test(name);
  if (!(startsNewWord || isSetting) || FACT.test(snakeCase(qualifier))) return false;
  STARTS_OPAQUE.lastIndex = STARTS_WITH_NUMBER.lastIndex = end;
  if (OWNER.test(snakeCase(qualifier))) return STARTS_OPAQUE.test(text);
  if (!AMBIGUOUS.test(name)) return true;
  // In capitals it is an environment variable, where these have no other meaning.
  return /^(?:TOKEN|PASS|PW)$/.test(name) ? !STARTS_WITH_NUMBER.test(text) : STARTS_OPAQUE.test(text);
}

/** True of `db_pass`, `dbPass` and `DBPass`, and false of `compass` and `COMPASS`. */
function startsWord(before: string, name: string): boolean {
  // The letter of an escape, as in \n, belongs to no word.
  return !/(?<!\\)[a-z]$/i.test(before) || !/^(?:.[a-z]|[A-Z]{2}(?![a-z]))/.test(before.at(-1) + name);
}

/** The first match at or after `from` of `key` or `namedValue`, whose groups are alike. */
export function nextKey(key: RegExp, text: string, from: number): FoundKey | undefined {
  key.lastIndex = from;
  for (let match; (match = key.exec(text)); key.lastIndex = match.index + 1) {
    const groups = match[1] ? match.slice(1) : match.slice(1 + GROUPS);
    const [name = "", word, qualifier = "", separator = "", valueQuote, quote = valueQuote, listed] = groups;
    const before = text.slice(Math.max(match.index - 24, 0), match.index);
    if (word && !startsWord(before, name)) continue;
    if (separator[0] === " " && /^token$/i.test(name)) {
      QUOTED_SIGN.lastIndex = key.lastIndex;
      if (BEFORE_PARSER_TOKEN.test(before) || (quote && QUOTED_SIGN.test(text))) continue;
    }
    const found = { name, qualifier, before, separator, quote, listed: listed === ",", end: key.lastIndex };
    if (!qualifier || isQualifiedCredential(found, text)) return found;
  }
  return undefined;
}
