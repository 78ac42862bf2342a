const GAP = "[-_. ]?";

/** A quotation mark: also escaped for JSON inside JSON, for HTML or for a URL. */
export const QUOTE = "\\\\{0,31}(?:[\"'`]|u0022|&quot;|%22)";

const KINDS_OF_KEY =
  "api|app|access|account|auth|client|encryption|hmac|licen[cs]e|master|private|secret|session|shared|signing|ssh|subscription";

/** SQL's `CREATE USER ann IDENTIFIED BY …`, and not the same words in prose. */
const IDENTIFIED_BY = "identified(?<=(?:(?:create|alter) user|grant) [^;]{1,200})(?: with \\w{1,40})? by";

/** These end a credential key whatever comes before, as in `accesstoken`. */
const ENDINGS = `pass${GAP}(?:words?|wd|phrase|code)|(?:user|db)pass|pwd|secrets?|token|authori[sz]ation|cookies?|credentials?|sess(?:ion)?${GAP}id|(?:${KINDS_OF_KEY})${GAP}keys?|${IDENTIFIED_BY}`;

/** Neither a word nor a number: eight characters that mix letters and digits, or sixteen letters. */
const OPAQUE = "(?:[a-z][\\w-]{7}(?<=\\d.{0,6})|[a-z-]{16})";

/** These must start a word: `dbPass`, not `compass`. */
const WORDS = [
  "pass|pw|o?auth|jwt|bearer|otp|cv[vc]",
  // Only as parameters.
  "sig(?:nature)?(?==)|key(?==)(?<=[?&]key)",
  // Often a count, a list of words or a name: only where the value, or the start of a collection, is opaque.
  `(?:tokens|session)(?=(?:${QUOTE})? ?(?:=>|[:=]) ?(?:(?:[{[\\r\\n]|\\\\+[rn])[^}\\]]{0,64}?|(?:${QUOTE})?[^\\s"'&,;]{0,32}?)${OPAQUE})`,
].join("|");

const SUFFIX = `(?:${GAP}\\(?(?:hash|digest|confirm(?:ation)?|repeat|again|old|new|plain|encrypted|string|value|header|base|\\d\\d?))?`;

const SEPARATORS = [
  // { "name": "password", "value": "…" }, in JSON, YAML or XML
  `(?:${QUOTE})?(?:[\\s,]|\\\\{1,8}n){1,64}(?:${QUOTE})?\\w{0,9}value(${QUOTE})?\\s*[:=]`,
  // "password": "…", password=…, user[password]=…, 'password' => …
  `(?:[\\]) ]|%5d)?(${QUOTE})?(?:${QUOTE})?]?\\s*(?:=>|:|=(?!=+ )|%3[ad])`,
  // ["Cookie", "…"], also where the comma or a colon is missing
  `(?<=["'][\\w-]{1,60})${QUOTE}(?:(,|\\s)\\s*(?=${QUOTE})|(?=${QUOTE}\\w))`,
  // <password>…</password>
  `(?<=<[\\w:.-]{1,60})(?: [^<>]{0,300})?>(?=<!\\[|[^<]*</)`,
  // A field of a multipart form
  `${QUOTE}(?:\\r\\n|\\\\+r\\\\+n){2}`,
  // --password …, IDENTIFIED BY …, PASSWORD '…'
  `(?<=--[\\w-]{1,60}| by) (?![-<])|(?<=password) (?=${QUOTE})`,
].join("|");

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
  /** The key's last word, such as `Token` in `accessToken`. */
  readonly name: string;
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
  const credential = `(?:${ENDINGS}|(?<![a-z])(?:${WORDS}${added}))${SUFFIX}`;
  const naming = `(?:name|key|field|path|param)${ASSIGN} ?${QUOTE}[\\w./-]{0,80}?${credential}${QUOTE}`;
  const namedLater = `${ASSIGN}(?: ?\\\\{0,31}["'][^"']*["'])?${OTHER_FIELDS}${naming}`;
  return {
    hint: new RegExp(
      `pass|pw|secret|token|auth|cookie|cred|sess|key|jwt|bearer|basic|otp|cvv|cvc|sig|eyj|curl|mysql|identified${added}`,
      "i",
    ),
    key: new RegExp(`((?:${ENDINGS}|(${WORDS}${added}))${SUFFIX})(${SEPARATORS})`, "gi"),
    naming: new RegExp(naming, "i"),
    namedValue: new RegExp(
      `(value)()(?:(?<=${naming}${OTHER_FIELDS})|(?=${namedLater}))((${QUOTE})? ?[:=])`,
      "gi",
    ),
  };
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
    const [, name = "", word, separator = "", valueQuote, quote = valueQuote, listed] = match;
    const before = text.slice(Math.max(match.index - 24, 0), match.index);
    if (!word || startsWord(before, name)) {
      return { name, before, separator, quote, listed: listed === ",", end: key.lastIndex };
    }
  }
  return undefined;
}
