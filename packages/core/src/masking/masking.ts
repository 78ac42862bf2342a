import { type KeyPatterns, keyPatterns, nextKey } from "./credential-keys.ts";
import { findValue } from "./credential-value.ts";
import { clip, head } from "../failure/limits.ts";
import { addSecret, MASK, maskLongSecrets, maskShortSecrets, type Secrets } from "./secrets.ts";

/** What to mask besides the default. */
export interface RedactionOptions {
  /** More keys whose values are masked, in any case or separator style, also as the last words of a longer key. */
  readonly keys?: readonly string[] | undefined;
  /** Runs on every text after the default masking. If it throws or gives no string, the whole text is masked. */
  readonly text?: ((text: string) => string) | undefined;
}

/** The masking rules of a run. Made by {@link createMasker}. */
export interface Masker {
  /** Absent when masking is off. */
  readonly patterns: KeyPatterns | undefined;
  readonly custom: RedactionOptions["text"];
}

/** One search for several forms. Each captures a label, which stays, and then the credential. */
const anyOf = (...forms: RegExp[]): RegExp => new RegExp(forms.map((form) => form.source).join("|"), "gi");

const IN_URL = anyOf(
  // A password, which may hold an unescaped @ or /, unless it is a port.
  /(:\\*\/\\*\/[^\s/:"[]*:)(?!\d+[/?])([^\s"/]+|[^\s"@]{1,128})(?=@)/,
  // A token in place of the user's name.
  /(:\\*\/\\*\/)([\w-]{20,})(?=:?@)/,
);
// Go's app:…@tcp(db)/shop and jdbc:oracle:thin:app/…@db. The first is slow to look for, hence the hint.
const DSN_HINT = /@(?:tcp|unix)\(|:oracle:/;
const IN_DSN = anyOf(/(\w:)([^\s"]{1,128})(?=@(?:tcp|unix)\()/, /(:oracle:\w+:\w+\/)(\S{1,128}?)(?=@)/);
const KEYLESS = anyOf(
  /\b(bearer(?: +|%20))([\w.~+/-]{3,}[\w~+/-]=*)/,
  /\b(basic +)([a-z\d+/]{4,}=*)/,
  // A JSON Web Token, which has no label.
  /(?<![\w-])eyJ[\w-]{8,}\.[\w.-]{16,}/,
  /(PRIVATE KEY-----)((?:[^"'-]|-(?!-)){16,9999})/,
  // curl -u ann:… and mysql -p…, as a line or as a list of arguments.
  /(-u(?<!\w-u)(?:ser)?[ =,"'\\]+[a-z][\w.@/+-]*:)([^\s"'\\]+)/,
  /(mysql\w{0,9}[ "'][^\n]{0,200}?(?<=[ "'])-p[\\"']*)(?!\d+\b)([^\s"'\\,\]]{2}[^\s"'\\]*)/,
);
// How Stripe, OpenAI, GitHub, GitLab, Slack, npm and Google start their keys, so that they can be recognised.
const KEY_PREFIX = /[sr]k_(?:live|test)_|whsec_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza/;
// It starts a word, also after an escape such as \n or %3D.
const PREFIXED_KEY = new RegExp(`(?<!(?<!\\\\|%\\w)[a-zA-Z\\d])(?:${KEY_PREFIX.source})[\\w-]{20,}`, "g");
const JSON_QUOTATION = /(Unexpected token '.{1,9}?', )[.\\]{0,9}".{0,150}?"\.{0,3}(?= is not valid JSON)/gs;

/** More than a key and its separator take. */
const KEY_REACH = 100;

let defaultMasker: Masker | undefined;

/** The default masking, with `options` added; `false` masks nothing. */
export function createMasker(options?: RedactionOptions | false): Masker {
  if (options === undefined) return (defaultMasker ??= createMasker({}));
  if (options === false) return { patterns: undefined, custom: undefined };
  return { patterns: keyPatterns(options.keys ?? []), custom: options.text };
}

/** Whether `value` is a credential because it stands under `key`. */
export function isUnderCredentialKey({ patterns }: Masker, key: string, value: unknown): boolean {
  if (!patterns?.hint.test(key)) return false;
  const label = `${key.replace(/[:=]/g, " ")}":`;
  const found = nextKey(patterns.key, label + (typeof value === "string" ? value.slice(0, 64) : ""), 0);
  return !!found && found.end <= label.length;
}

/** `JSON.parse` quotes a few characters of its input, often a value without the key that would give it away. */
export function dropJsonQuotation(text: string): string {
  return text.includes(" is not valid JSON") ? text.replace(JSON_QUOTATION, "$1the text") : text;
}

function maskKeyedValues(keys: RegExp, text: string, secrets: Secrets): string {
  let masked = "";
  let copied = 0;
  // In broken text a value can swallow the next key, so the search goes back over a value's end.
  for (let from = 0, key; (key = nextKey(keys, text, from)); from = Math.max(key.end, copied - KEY_REACH)) {
    const value = key.end >= copied && findValue(text, key, secrets);
    if (!value) continue;
    masked += text.slice(copied, value[0]) + value[2];
    copied = value[1];
  }
  return masked + text.slice(copied);
}

/** Tells "the bearer shall", "Bearer token" and "Basic plan" from credentials. */
function isOrdinaryWord(scheme: string, value: string): boolean {
  if (/^be/i.test(scheme)) return /^(?:[Aa]uth|[Cc]red|instr|[A-Z])?[a-z]{1,10}=?$/.test(value);
  if (!/^ba/i.test(scheme) || (value.length >= 12 && /[\d=]/.test(value))) return false;
  const digits = value.replaceAll("=", "");
  return digits.length % 4 === 1 || !/^[ -9;-~]+:[ -~]*$/.test(atob(digits));
}

/** Tells `npm_package_dependencies_left_pad` from a key, whose characters after the prefix are random. */
function isOrdinaryName(_label: string, value: string): boolean {
  return !/[a-z\d][A-Z]|[a-z\d]{24}/.test(value.replace(KEY_PREFIX, ""));
}

/** Masks the credential that a pattern captures after a label, or the whole match if it captures nothing. */
function maskLabelled(pattern: RegExp, text: string, secrets: Secrets, isOrdinary = isOrdinaryWord): string {
  return text.replace(pattern, (whole, ...rest: unknown[]) => {
    const [label = "", value = whole] = rest.slice(0, -2).filter(Boolean) as string[];
    if (isOrdinary(label, value)) return whole;
    addSecret(secrets, value);
    return label + MASK;
  });
}

/** Masks the credentials that can be recognised in `text` itself, and adds them to `secrets`. */
export function maskCredentials({ patterns }: Masker, text: string, secrets: Secrets): string {
  if (!patterns) return text;
  if (text.includes("@")) {
    text = maskLabelled(IN_URL, text, secrets);
    if (DSN_HINT.test(text)) text = maskLabelled(IN_DSN, text, secrets);
  }
  if (patterns.hint.test(text)) {
    text = maskKeyedValues(patterns.key, dropJsonQuotation(text), secrets);
    if (/value/i.test(text) && patterns.naming.test(text))
      text = maskKeyedValues(patterns.namedValue, text, secrets);
    text = maskLabelled(KEYLESS, text, secrets);
  }
  return KEY_PREFIX.test(text) ? maskLabelled(PREFIXED_KEY, text, secrets, isOrdinaryName) : text;
}

/** What a user's function makes of `value`, unless it throws or gives no string. */
export function textFrom<T>(callback: ((value: T) => unknown) | undefined, value: T): string | undefined {
  try {
    const text = callback?.(value);
    if (typeof text === "string") return text;
    // An async function gives no string, and its rejection must not end the process.
    if (text instanceof Promise) text.catch(() => {});
  } catch {
    // The caller has a default.
  }
  return undefined;
}

/** Completes a text that has been through `maskCredentials`: long secrets that it repeats, the user's function, the limit. */
export function finishText({ custom }: Masker, text: string, secrets: Secrets, limit: number): string {
  text = maskLongSecrets(head(text, limit), secrets);
  return clip(custom ? (textFrom(custom, text) ?? MASK) : text, limit);
}

/** All masking, and the limit. */
export function cleanText(masker: Masker, text: string, secrets: Secrets, limit: number): string {
  text = maskCredentials(masker, head(text, limit), secrets);
  return finishText(masker, maskShortSecrets(text, secrets), secrets, limit);
}

/** Masks the credentials in a text. */
export function maskText(masker: Masker, text: string): string {
  return cleanText(masker, text, new Map(), Infinity);
}
