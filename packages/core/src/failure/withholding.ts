// Bytes that nobody asked for must not show what a failure's text hides.
import { lenientText } from "../coders/utf8-coder.ts";
import { CUT, ELEMENT_LIMIT, SEARCH_LIMIT } from "./limits.ts";
import { createMasker, type Masker, maskText, textFrom } from "../masking/masking.ts";
import { print } from "./print.ts";
import { MASK, type Secrets } from "../masking/secrets.ts";

/** An element as a failure has printed it. */
export interface PrintedElement {
  readonly value: unknown;
  readonly bytes: Uint8Array;
  readonly coder: string;
  readonly hasOwnText: boolean;
  /** From `print`. */
  readonly printed: string;
  /** As the failure has it. */
  readonly text: string;
}

/** Their bytes hold only what the printer has searched. */
const FAITHFUL_CODERS = ["utf8", "cbor", "bytes", "buffer"];
/** How the printer ends bytes that are not text. They are searched here. */
const BINARY_END = /(\(\d+\) \[[\d,]*)…\[truncated]/g;

/** Why an element's bytes must be withheld, if they must. `secrets` are all that were found for its failure. */
export function reasonToWithhold(
  masker: Masker,
  element: PrintedElement,
  secrets: Secrets,
): string | undefined {
  const { value, bytes, printed, text } = element;
  if (element.hasOwnText) return "a function chooses its text";
  if (!masker.patterns && !masker.custom) return undefined;
  const isCut = printed.includes(CUT);
  if (bytes.length > SEARCH_LIMIT || (isCut && printed.replace(BINARY_END, "$1").includes(CUT))) {
    return "it is too long to search for credentials";
  }
  const masked = "they would show what is masked";
  if (masker.custom && textFrom(masker.custom, printed) !== printed) return masked;
  // Other bytes can hold more than the value shows: a key that JSON has twice, or a private field.
  if (isCut || !FAITHFUL_CODERS.includes(element.coder)) {
    const decoded = lenientText(bytes);
    if (decoded !== printed && maskText(masker, decoded) !== decoded) return masked;
  }
  if (secrets.size === 0 && !printed.includes(MASK) && !printed.includes(" is not valid JSON"))
    return undefined;

  const own: Secrets = new Map();
  const clear = print(createMasker(false), value, new Map(), ELEMENT_LIMIT);
  if (print(masker, value, own, ELEMENT_LIMIT) !== clear || own.size > 0) return masked;
  // It repeats a secret of the other element, or of the context.
  return text.split(MASK).length > clear.split(MASK).length ? masked : undefined;
}
