export const MASK = "[REDACTED]";

/** The credentials found while one failure is recorded, by their first 8 characters. */
export type Secrets = Map<string, string[]>;

/** A shorter secret could be any word or number, so it is masked only in quotes. */
const LONG = 8;
/** Errors often quote only the start of a long value. */
const RECOGNISABLE_START = 16;
/** Comparing with more secrets that start alike would not be linear. */
const CROWD = 16;

const QUOTED_SHORT = /(?<=^|["'`])[^"'`]{1,7}?(?=\\{0,7}["'`]|$)/g;
/** A value in Postgres's `Failing row contains (7, ann, …)`, which quotes nothing. */
const LISTED_SHORT = /(?<=\(|, )[^,()]{1,7}(?=[,)])/g;

const OTHER_FORMS: readonly ((secret: string) => string)[] = [
  (secret) => secret.trim(),
  (secret) => JSON.stringify(secret).slice(1, -1),
  (secret) => decodeURIComponent(secret.replaceAll("+", " ")),
  decodeURIComponent,
  encodeURIComponent,
];

/** Gives whether the secret is new, and had room among those that start alike. */
function index(secrets: Secrets, secret: string): boolean {
  // A password that is "password" must not hide its own key.
  if (!secret || secret === MASK || /^password$/i.test(secret)) return false;
  const start = secret.slice(0, LONG);
  const alike = secrets.get(start) ?? [];
  if (alike.includes(secret)) return false;
  secrets.set(start, alike);
  if (alike.length < CROWD) return alike.push(secret) > 0;
  if (secret.length > alike[0]!.length) alike[0] = secret;
  return false;
}

/** Adds a secret, with the other forms in which an error may repeat it. */
export function addSecret(secrets: Secrets, secret: string, escapeLevels = 5): void {
  const isNew = index(secrets, secret);
  if (!/[^\w.-]/.test(secret)) return;
  // The token of `Bearer token`, and the values of `a=1; b=2`.
  for (const [, part] of secret.matchAll(/(?:^\w+ (?=\S+$)|=)([^\s;]{8,})/g)) index(secrets, part!);
  if (escapeLevels > 0 && secret.includes("\\")) {
    const unescaped = secret.replace(/\\(?:u[\da-f]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`));
    addSecret(secrets, unescaped, escapeLevels - 1);
  }
  // A conversion that throws is slow, so only so many are tried.
  if (!isNew || secrets.size > 1000) return;
  for (const convert of OTHER_FORMS) {
    try {
      index(secrets, convert(secret));
    } catch {
      // It has no such form.
    }
  }
}

/** How much of `text`, from `at`, repeats one of the secrets that start as it does. */
function repeatedLength(text: string, at: number, alike: readonly string[]): number {
  let longest = 0;
  for (const secret of alike) {
    let length = alike.length === CROWD ? secret.length : LONG;
    while (length < secret.length && secret[length] === text[at + length]) length++;
    if (length >= Math.min(secret.length, RECOGNISABLE_START)) longest = Math.max(longest, length);
  }
  return longest;
}

/** Masks the places where `text` repeats a secret of 8 characters or more. */
export function maskLongSecrets(text: string, secrets: Secrets): string {
  if (secrets.size < CROWD && !(secrets.size && [...secrets.keys()].some((start) => text.includes(start))))
    return text;
  let masked = "";
  let copied = 0;
  for (let at = 0; at + LONG <= text.length; ) {
    const alike = secrets.get(text.slice(at, at + LONG));
    const length = alike ? repeatedLength(text, at, alike) : 0;
    if (length) {
      masked += text.slice(copied, at) + MASK;
      copied = at + length;
    }
    at += length || 1;
  }
  return masked + text.slice(copied);
}

/** Masks the places where `text` quotes or lists a shorter secret, or is one. */
export function maskShortSecrets(text: string, secrets: Secrets): string {
  if (!secrets.size) return text;
  const mask = (short: string): string => (secrets.has(short) ? MASK : short);
  if (/row contains \(|\)=\(/.test(text)) text = text.replace(LISTED_SHORT, mask);
  return text.replace(QUOTED_SHORT, mask);
}
