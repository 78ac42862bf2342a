import { type KeyPatterns, keyPatterns, nextKey } from "./credential-keys.ts";
import { findValue } from "./credential-value.ts";
import { clip, head } from "../failure/limits.ts";
import { ENCLOSING_FORMS, type Form, VENDOR_FORM, WORDED_FORMS } from "./rules/forms.ts";
import { addSecret, MASK, maskLongSecrets, maskShortSecrets, type Secrets } from "./secrets.ts";

/** What to mask besides the default. */
export interface RedactionOptions {
  /** More keys whose values are masked, in any case or separator style, also as words of a longer key. */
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

const anyHint = (forms: readonly Form[], flags?: string): RegExp =>
  new RegExp([...new Set(forms.map(({ hint }) => hint.source))].join("|"), flags);
const ENCLOSING_HINT = /* @__PURE__ */ anyHint(ENCLOSING_FORMS);
const WORDED_HINT = /* @__PURE__ */ anyHint(WORDED_FORMS, "i");

/** Postgres's `Key (shop, api_token)=(7, …) already exists`. */
const KEY_DETAIL = /(Key \(([^=\n]{1,300})\)=\()(.+?)(?=\) (?:already|is|conflicts) |\)\.?(?![^"\\\n])|$)/gm;
const JSON_QUOTATION = /(Unexpected token '.{1,9}?', )[.\\]{0,9}".{0,150}?"\.{0,3}(?= is not valid JSON)/gs;

/** More than a key and its separator take. */
const KEY_REACH = 100;

let defaultMasker: Masker | undefined;

/**
 * The default masking, with `options` added; `false` masks nothing.
 *
 * @example
 * const masker = createMasker({ keys: ["diagnosis"] });
 */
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

function maskForm(text: string, { hint, pattern, isOrdinary }: Form, secrets: Secrets): string {
  if (!hint.test(text)) return text;
  return text.replace(pattern, (whole, label: string, value: string) => {
    if (isOrdinary?.(value)) return whole;
    addSecret(secrets, value);
    return label + MASK;
  });
}

function maskKeyDetails(masker: Masker, text: string, secrets: Secrets): string {
  return text.replace(KEY_DETAIL, (whole, label: string, columns: string, values: string) => {
    if (!columns.match(/\w+/g)?.some((column) => isUnderCredentialKey(masker, column, values))) return whole;
    addSecret(secrets, values);
    return label + MASK;
  });
}

/** Masks the credentials that can be recognised in `text` itself, and adds them to `secrets`. */
export function maskCredentials(masker: Masker, text: string, secrets: Secrets): string {
  const { patterns } = masker;
  if (!patterns) return text;
  if (ENCLOSING_HINT.test(text)) for (const form of ENCLOSING_FORMS) text = maskForm(text, form, secrets);
  if (patterns.hint.test(text)) {
    if (text.includes(")=(")) text = maskKeyDetails(masker, text, secrets);
    text = maskKeyedValues(patterns.key, dropJsonQuotation(text), secrets);
    if (/value/i.test(text) && patterns.naming.test(text))
      text = maskKeyedValues(patterns.namedValue, text, secrets);
  }
  if (WORDED_HINT.test(text)) for (const form of WORDED_FORMS) text = maskForm(text, form, secrets);
  return maskForm(text, VENDOR_FORM, secrets);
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

/**
 * Masks the credentials in a text.
 *
 * @example
 * maskText(createMasker(), `Cannot connect to ${url}`);
 */
export function maskText(masker: Masker, text: string): string {
  return cleanText(masker, text, new Map(), Infinity);
}
