// After `token:` or `secret:`, an error goes on with its reason more often than with the credential.

const WHOLE_WORDS = [
  // The start of a sentence.
  "an?|the|is|it|you|this|no|not|too|must|should|can(?:not)?|could|unable|please|(?:un)?expected|required|missing|unknown|failed|insufficient|throttl(?:ed|ing)",
  // The name or the code of an error, such as AccessDeniedException or invalid_grant.
  "[a-z_]{0,40}(?:error|exception|invalid|denied|expired|refused|unavailable|unauthori[sz]ed|unauthenticated|forbidden|timed?_?out|not_?found|exceeded|revoked)(?:_[a-z_]{1,30}|[a-z]{0,20}(?:error|exception))?",
  "e(?:conn|not|ai_|acces|noent|perm|pipe|host|net|rr_)[a-z_]{0,30}",
  // What a parser met.
  "[)}\\]<>;,]",
];

const OPENINGS = [
  "\\w{1,40} must |out of |context (?:deadline|cancel)",
  "(?:access|permission|connection|request|user|timed|rate) (?:denied|refused|reset|closed|failed|timed|not|out|limit)\\b",
  // A status of HTTP with its phrase, or of gRPC.
  '(?:http|status)(?: code)? [45]\\d\\d\\b|[45]\\d\\d [a-z]{3,12}(?![^\\s"\\\\.,:)])(?<!cv[vc]: .{0,20})|\\d\\d? [a-z_]{7,20}:',
  // A port, a position in a file, and MySQL's "(using password: YES)".
  "\\d+(?:\\/|:\\d)|(?:yes|no)\\)",
];

/** A reason, whichever key it follows. */
export const REASON: RegExp = new RegExp(
  `(?:${WHOLE_WORDS.join("|")})[.,:;]?(?![^\\s"\\\\])|${OPENINGS.join("|")}`,
  "iy",
);

/** The end of "Failed to get the secret: ", looking back. */
export const AFTER_FAILED_ACTION: RegExp =
  /(?<=\b(?:(?:failed|unable) to|cannot|can't|could(?: not|n't)|error|while|when)(?: [a-z-]{1,20}){1,5}: ?)/iy;

/** What else can be the reason there: a bare status, a request, a code such as NoSuchKey, or words. */
export const ACTION_REASON: RegExp =
  /[45]\d\d(?![^\s"\\])|(?:GET|POST|PUT) |(?:[A-Z][a-z]{1,12}){2,6}(?![^\s"\\.:])|https?:\/\/[^\s?]{1,200} |[A-Z]?[a-z]{1,12} (?!(?:is|was|has|does|for) )[a-zA-Z]/y;

/** What a parser calls the sign that it met, as in `Unexpected token '='`. */
export const BEFORE_PARSER_TOKEN: RegExp = /(?:expected|illegal|unrecogni[sz]ed) $/i;
