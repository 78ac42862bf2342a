// The words that make a key a credential's, or not. Each entry is a regular expression, in any case.

/** What may stand between the words of a key. */
export const GAP = "[-_. ]?";

/** These count whatever comes before, as in `accesstoken`. */
export const ENDINGS: readonly string[] = [
  `pass${GAP}(?:words?|wd|phrase|code)`,
  "(?:user|db|store|key)pass|pwd",
  "secret[-_]id|secrets?|token|credentials?",
  "authori[sz]ation|cookies?",
  `sess(?:ion)?${GAP}id`,
  `(?:api|app|access|account|auth|client|encryption|hmac|licen[cs]e|master|private|secret|session|shared|signing|ssh|subscription)${GAP}keys?`,
  // SQL's `CREATE USER ann IDENTIFIED BY …`, and not the same words in prose.
  "identified(?<=(?:(?:create|alter) user|grant) [^;]{1,200})(?: with \\w{1,40})? by",
];

/** These must start a word: `dbPass`, not `compass`. */
export const WORDS: readonly string[] = [
  "pass|pw|o?auth|jwt|bearer|otp|cv[vc]",
  // Only as parameters.
  "sig(?:nature)?(?==)|key(?==)(?<=[?&]key)",
];

/** Often a count, a list of words or a name. These count only with an opaque value. */
export const DOUBTFUL_WORDS = "tokens|session";

/** A part of each word above, for a quick first look. */
export const HINTS = "pass|pw|secret|token|auth|cookie|cred|sess|key|jwt|bearer|otp|cvv|cvc|sig|identified";

/** After a credential's word, these name the credential itself: `passwordHash`. */
export const FORMS =
  "hash|digest|confirm(?:ation)?|repeat|again|old|new|plain|encrypted|string|value|header|base|\\d\\d?";

/** Words with other meanings in data. With more words after them, as in `token_symbol`, they need an opaque value. */
export const AMBIGUOUS: RegExp = /^(?:token|cookie|o?auth(?!.?key)|jwt|bearer|otp|cv[vc]|sess|p(?:ass|w)$)/i;

/** These name a fact about a credential, and not the credential: `token_type`, `PASSWORD_MIN_LENGTH`. */
export const FACTS: string = [
  "id|name|type|kind|label|title|description|version|format|algorithm|alg|method|mode|scheme|scope",
  "count|length|len|size|min|max|limit|total|usage|used|index|rate|amount|balance|price|cost|currency|attempt|rounds",
  "at|on|date|time|timestamp|ttl|age|day|second|expiry|expire|expiration|timeout|created|updated|changed|last",
  "url|uri|endpoint|domain|port|path|file|dir|arn|ref|address|issuer|audience",
  "status|state|result|reason|message|error|exception|policy|strength|field|prompt|enabled|required|valid|invalid|expired|missing",
].join("|");

/** These name either a fact or whose credential it is: `TOKEN_USER=ann`, `DB_PASSWORD_USER=…`. An opaque value decides. */
export const OWNERS = "user|username|email|owner|role|host|region|provider|source";
