import { errorMessage } from "../failure/error-snapshot.ts";
import { ELEMENT_LIMIT, SEARCH_LIMIT } from "../failure/limits.ts";
import { print } from "../failure/print.ts";
import { cleanText, createMasker, finishText, type Masker, maskCredentials } from "../masking/masking.ts";
import { addSecret, MASK, maskShortSecrets, type Secrets } from "../masking/secrets.ts";
import { countPlaceholders, hiddenParts } from "./placeholders.ts";

/** Masks at least what a failure's text does, which may have had more keys, and other secrets, to go by. */
export class DraftMasker {
  readonly masker: Masker;
  /** Whether the failure's text is nothing but a placeholder. */
  readonly hidesAll: boolean;
  /** Whether the failure's text is the element's own, and this masks all that it does. */
  readonly explainsText: boolean;
  readonly #learned: Secrets = new Map();

  /** `text` is what a failure has printed of `shown`. */
  constructor(masker: Masker, shown: unknown, text: string) {
    this.masker = masker;
    this.hidesAll = text === MASK;
    const own = this.print(shown);
    const hidden =
      own === text ? [] : hiddenParts(print(createMasker(false), shown, new Map(), ELEMENT_LIMIT), text);
    const hidesLess = (ours: string): boolean => countPlaceholders(ours) < countPlaceholders(text);
    if (hidesLess(own))
      for (const part of hidden ?? []) addSecret(this.#learned, part.replace(/^(\\*["'])(.*)\1$/s, "$2"));
    this.explainsText = this.hidesAll || (!!hidden && !hidesLess(this.print(shown)));
  }

  /** The text that a failure would have of a value. */
  print(value: unknown): string {
    const secrets = this.#secrets();
    return this.#finish(print(this.masker, value, secrets, ELEMENT_LIMIT), secrets, ELEMENT_LIMIT);
  }

  /** Masks a text whole, and the secrets of `value` in it. */
  mask(text: string, value?: unknown): string {
    if (text.length > SEARCH_LIMIT)
      throw new RangeError("The element is too large to edit: over 2 MiB. Use a patch.");
    const secrets = this.#secrets();
    if (value !== undefined) print(this.masker, value, secrets, ELEMENT_LIMIT);
    return this.#finish(maskCredentials(this.masker, text, secrets), secrets, Infinity);
  }

  /** The masked message of an error that may quote `clear`. */
  explain(error: unknown, clear: string): string {
    const secrets = this.#secrets();
    maskCredentials(this.masker, clear, secrets);
    return cleanText(this.masker, errorMessage(error), secrets, ELEMENT_LIMIT);
  }

  #secrets(): Secrets {
    return new Map(Array.from(this.#learned, ([start, alike]) => [start, [...alike]]));
  }

  #finish(text: string, secrets: Secrets, limit: number): string {
    return finishText(this.masker, maskShortSecrets(text, this.#learned), secrets, limit);
  }
}
