import { isOrdinaryName, VENDOR_KEY, VENDOR_PREFIX } from "./vendor-keys.ts";

/** A way in which a credential shows without a key before it. */
export interface Form {
  /** A quick test that any text with this form passes. */
  readonly hint: RegExp;
  /** Captures a label, which stays, and then the credential. */
  readonly pattern: RegExp;
  /** Tells what only looks like a credential. */
  readonly isOrdinary?: (value: string) => boolean;
}

const form = (hint: RegExp, pattern: RegExp, isOrdinary?: Form["isOrdinary"]): Form => ({
  hint,
  pattern,
  ...(isOrdinary && { isOrdinary }),
});

/** Forms that hold what would pass for a key, as in `token:…@host`. They are masked before keys are looked for. */
export const ENCLOSING_FORMS: readonly Form[] = [
  // A URL's password, which may hold an unescaped @ or /, unless it is a port.
  form(/:\\*\//, /(:\\*\/\\*\/[^\s/:"[]*:)(?!\d+[/?])([^\s"/]+|[^\s"@]{1,128})(?=@)/g),
  // A token in place of the user's name.
  form(/:\\*\//, /(:\\*\/\\*\/)([\w-]{20,})(?=:?@)/g),
  // The password of a URL that is itself percent-encoded, once or twice.
  form(
    /%(?:25)?40/,
    /((?:%(?:25)?2F|\/){2}(?:[\w.~-]|%(?:25)+40){0,128}%(?:25)?3A)(?!\d+(?:%(?:25)?[23]F|\/))((?:(?!%2F)[^\s"&/]){1,256})(?=%(?:25)?40)/gi,
  ),
  // Go's app:…@tcp(db)/shop, and jdbc:oracle:thin:app/…@db.
  form(/@(?:tcp|unix)\(/, /(\w:)([^\s"]{1,128})(?=@(?:tcp|unix)\()/g),
  form(/:oracle:/, /(:oracle:\w+:\w+\/)(\S{1,128}?)(?=@)/g),
  // What fetch and node-fetch say of a header with a line end in it.
  form(/ header value/, /(Headers\.\w+: \\*")((?:(?!Headers\.).)+?)(?=\\*" is an invalid header value)/gs),
  form(/ header value/, /^(\w*Error: |)(.+?)(?= is not a legal HTTP header value)/gs),
];

/** How each program's name starts, and what comes before the password on its command line. */
const COMMANDS: readonly (readonly [program: RegExp, option: string])[] = [
  [/redis|valkey/, "-a|(?<=-cli.{1,200})AUTH"],
  [/login|sshpass|mongo/, "-p"],
  [/sqlcmd|mosquitto|unzip|zip/, "-P"],
  [/ldap/, "-w"],
  [/openssl/, "-k"],
  [/keytool/, "-(?:store|key)pass"],
];

/** What separates arguments, in a line or in a list. */
const NEXT = `(?:\\\\*["'])?[ =,]+(?:\\\\*["'])?`;
const ARGUMENT = `(?<=')[^'\\n]+|(?<=")(?:[^"\\\\\\n]|\\\\(?!\\\\{0,31}")){1,999}|[^-\\s"'\\\\][^\\s"'\\\\]*`;

/** A slash, also escaped for JSON or for a URL. */
const SLASH = "(?:\\\\*/|%2F)";

/** The start of each URL whose path is the secret. */
const SECRET_PATHS = [
  `hooks\\.slack\\.com${SLASH}(?:services|workflows|triggers)${SLASH}`,
  `hooks\\.zapier\\.com${SLASH}hooks${SLASH}catch${SLASH}`,
  `discord(?:app)?\\.com${SLASH}api${SLASH}(?:v\\d+${SLASH})?webhooks${SLASH}`,
  `\\.office\\.com${SLASH}webhook(?:b2)?${SLASH}`,
];

/** Tells "Basic plan" from a name and a password in base64. */
function isNotBasic(value: string): boolean {
  if (value.length >= 12 && /[\d=]/.test(value)) return false;
  const digits = value.replaceAll("=", "");
  return digits.length % 4 === 1 || !/^[ -9;-~]+:[ -~]*$/.test(atob(digits));
}

/** Forms with a telling word. Their hints are letters only, which makes one search for all of them twice as quick. */
export const WORDED_FORMS: readonly Form[] = [
  // Not "the bearer shall" or "Bearer token".
  form(/bearer/i, /\b(bearer(?: +|%20))([\w.~+/-]{3,}[\w~+/-]=*)/gi, (value) =>
    /^(?:[Aa]uth|[Cc]red|instr|[A-Z])?[a-z]{1,10}=?$/.test(value),
  ),
  form(/basic/i, /\b(basic +)([a-z\d+/]{4,}=*)/gi, isNotBasic),
  // A JSON Web Token.
  form(/eyJ/, /(?<![\w-])()(eyJ[\w-]{8,}\.[\w.-]{16,})/g),
  form(/KEY/, /(PRIVATE KEY(?: BLOCK)?-----)((?:[^"'-]|-(?!-)){16,9999})/g),
  form(/hook/, new RegExp(`(${SECRET_PATHS.join("|")})((?:[\\w@%-]|\\\\{0,31}/){16,999})`, "gi")),
  // A Telegram bot's token, in the path of its API.
  form(/bot/, /((?:\/|%2F)bot)(\d{5,16}(?::|%3A)[\w-]{12,})/g),
  // curl -u ann:… and mysql -p…, whose option runs into its value.
  form(/curl/, /(-u(?<!\w-u)(?:ser)?[ =,"'\\]+[a-z][\w.@/+-]*:)([^\s"'\\]+)/gi),
  form(
    /mysql|maria/,
    /((?:mysql|mariadb)[\w-]{0,9}[ "'][^\n]{0,200}?(?<=[ "'])-p[\\"']*)(?!\d+\b)([^\s"'\\,\]]{2}[^\s"'\\]*)/g,
  ),
  ...COMMANDS.map(([program, option]) =>
    form(
      program,
      new RegExp(
        `(\\b(?:${program.source})[\\w-]{0,8}(?=[ "'\\\\])[^\\n|;&]{0,200}?[ "'](?:${option})(?:${NEXT}|(?<=-p)(?<=(?:login|sshpass) .{1,200})))(${ARGUMENT})`,
        "g",
      ),
      // The ports of `docker run mongo -p 27017:27017`.
      (value) => /^\d+:\d+$/.test(value),
    ),
  ),
];

export const VENDOR_FORM: Form = form(VENDOR_PREFIX, VENDOR_KEY, isOrdinaryName);
