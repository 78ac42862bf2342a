/** A word that messages are made of. Inside a sentence it counts, though a field happens to hold it too. */
const COMMON_WORD =
  /^(?:a|an|the|not?|is|be|in|on|at|of|to|for|or|and|has|was|error|failed|invalid|missing|unknown|none|null|undefined|string|number|order|user|status|request)$/i;

const TOKEN = new RegExp(
  [
    // A key of JSON, a URL's query and the words of a date, which all vary with the record.
    /[{,]\s*"[^"]*":|\?[\w%-]+=\S*|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? (?:\d+ )?[A-Z][a-z]{2} \d/,
    // Quoted text. An apostrophe inside a word opens no quote.
    /('.'|"(?:\\.|[^"\\])*"?|\B'.*?(?:'\B|$)|`[^`]*`|“[^”]*”)/,
    /([\w+@%-]+(?:\.[\w+@%-]+)*|[\u00c0-\u1fff\u3040-\uffff]+)/,
  ]
    .map((form) => form.source)
    .join("|"),
  "gs",
);

/** It has a digit or an @, is a run of hex digits, or is random letters, alone or after a prefix such as `cus_`. */
const NUMBER_OR_ID =
  /[\d@]|^[-+]+$|^[a-fA-F-]{12,}$|^[a-z]+_(?=.*[a-z])(?:[a-z]*[A-Z]){2}|[a-z](?:[A-Z]{1,3}[a-z]){2}[A-Z]/;
/** What code and schemas name things with: `'city'`, `"orders_pkey"`. */
const QUOTED_NAME = /^.[a-z_$][a-zA-Z_$.-]+.$/;

const isWordAt = (text: string, at: number): boolean => /\w/.test(text.charAt(at));

/** Where `text` has `part`, not as a piece of a longer word, or -1. */
function wholeIndexOf(text: string, part: string, from = 0): number {
  let at = text.indexOf(part, from);
  while (at >= 0 && (isWordAt(text, at - 1) || isWordAt(text, at + part.length)))
    at = text.indexOf(part, at + 1);
  return at;
}

/** Whether `part` is in one of the values, in any case: a step may have cut it out or changed its case. */
function comesFrom(values: readonly string[], part: string): boolean {
  const lower = part.toLowerCase();
  return values.some(
    (value) => value.length >= part.length && wholeIndexOf(value.slice(0, 1024).toLowerCase(), lower) >= 0,
  );
}

/** Puts a number, which is data too, wherever the message repeats a value. */
function withoutValues(message: string, values: readonly string[]): string {
  const repeated = values.filter(
    (value) => message.includes(value) && /[^\s!-@]/.test(value) && !COMMON_WORD.test(value),
  );
  for (const value of repeated.sort((a, b) => b.length - a.length)) {
    for (let at = 0; (at = wholeIndexOf(message, value, at)) >= 0; at += 3) {
      message = `${message.slice(0, at)} 0 ${message.slice(at + value.length)}`;
    }
  }
  return message;
}

/** The words of a message that say what went wrong, each once, without those that say to which element. */
export function messageWords(message: string, values: readonly string[]): string {
  // An element that holds the whole message leaves nothing else to go by.
  if (values.includes(message)) values = [];
  const tailStart = message.lastIndexOf(": ") + 2;
  const tail = tailStart > 1 && message.slice(tailStart).replace(/\.$/, "");
  message = withoutValues(tail && comesFrom(values, tail) ? message.slice(0, tailStart) : message, values);

  const words: string[] = [];
  TOKEN.lastIndex = 0;
  for (let token; (token = TOKEN.exec(message)); ) {
    const quoted = token[1];
    const word = quoted ? QUOTED_NAME.test(quoted) && quoted.slice(1, -1) : token[2];
    if (!word || NUMBER_OR_ID.test(word) || words.includes(word)) continue;
    // A name in quotes, a host or a part of a path may have been taken out of a longer value.
    const mayBePart = quoted || word.includes(".") || message[token.index - 1] === "/";
    if (!(mayBePart && comesFrom(values, word))) words.push(word);
  }
  return words.join(" ");
}
