import type { Coder } from "../coders/coder.ts";
import { encodeElement } from "../coders/encode-element.ts";
import { utf8Coder } from "../coders/utf8-coder.ts";
import { guarded } from "../engine/deferred.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import { MASK } from "../masking/secrets.ts";
import type { DraftMasker } from "./draft-masker.ts";
import { type Json, jsonText, jsonView } from "./json-view.ts";
import { maskJson } from "./mask-value.ts";
import { parseEdited } from "./parse-edited.ts";
import {
  countPlaceholders,
  isMaskingOf,
  misplaced,
  restoreText,
  withClearPlaceholders,
} from "./placeholders.ts";
import { checkStillHidden, restoreJson } from "./restore-json.ts";

/** The exact form of an element. */
export interface ExactElement {
  readonly bytes: Uint8Array;
  readonly coder: Coder<unknown>;
  /** Set for a record that could not be read, whose coder has a `text`. */
  readonly isUnreadable: boolean;
}

/** An element as an edit leaves it. */
export interface EditedElement {
  readonly bytes: Uint8Array;
  /** What a failure prints of it: its value, or the text of a record that could not be read. */
  readonly shown: unknown;
  /** Its own draft. */
  readonly text: string;
}

/** An element opened for editing. */
export interface OpenDraft {
  readonly format: "json" | "text";
  /** Masked. */
  readonly text: string;
  /** Gives what an edited `text` means. Throws if it is malformed, or has a placeholder out of its place. */
  apply(edited: string): EditedElement;
}

/** What a failure prints of an element. Throws if its bytes do not decode. */
export function shownOf({ bytes, coder, isUnreadable }: ExactElement): unknown {
  return isUnreadable ? coder.text!.of(bytes) : coder.decode(new Uint8Array(bytes));
}

/** Opens a line, a malformed record or bytes of text as that text, and anything else as JSON. */
export function openDraft(element: ExactElement, masker: DraftMasker): OpenDraft {
  const { coder } = element;
  const shown = shownOf(element);
  if (element.isUnreadable) return unreadableDraft(element, shown as string, masker);
  const asBytes = shown instanceof Uint8Array ? guarded(() => utf8Coder.decode(shown), undefined) : undefined;
  if (typeof shown !== "string" && asBytes === undefined) return jsonDraft(shown, coder, masker);
  const clear = asBytes ?? (shown as string);
  const mask = (text: string): string => withClearPlaceholders(text, masker.mask(text));
  return textDraft(clear, masker.hidesAll ? MASK : mask(clear), (restored) => {
    const bytes = asBytes === undefined ? undefined : utf8Coder.encode(restored);
    const value = bytes ? (globalThis.Buffer?.isBuffer(shown) ? Buffer.from(bytes) : bytes) : restored;
    return { bytes: encode(value, coder), shown: value, text: mask(restored) };
  });
}

function encode(value: unknown, coder: Coder<unknown>): Uint8Array {
  const encoded = encodeElement(value, coder);
  if ("error" in encoded) throw new TypeError(`The edit cannot be stored. ${encoded.error}`);
  return encoded.bytes;
}

function textDraft(clear: string, text: string, finish: (restored: string) => EditedElement): OpenDraft {
  return {
    format: "text",
    text,
    apply(edited) {
      // Any text around it could move the credential to a cell that is shown.
      if (text === MASK && edited !== MASK && edited.includes(MASK)) {
        throw new Error(
          `All of this record is hidden, so nothing can be added to its ${MASK}. Mend it with a patch.`,
        );
      }
      const result = finish(restoreText(clear, text, edited));
      if (edited !== text && edited.includes(MASK) && !isMaskingOf(edited, result.text))
        throw misplaced("that is left");
      return result;
    },
  };
}

function unreadableDraft({ bytes, coder }: ExactElement, clear: string, masker: DraftMasker): OpenDraft {
  const mask = (text: string, value: unknown): string => {
    const masked = masker.mask(text, value);
    // A row's header may name a credential that nothing in the row itself marks.
    const hidesLess = countPlaceholders(masked) < countPlaceholders(masker.print(value));
    return hidesLess ? MASK : withClearPlaceholders(text, masked);
  };
  const text = masker.hidesAll
    ? MASK
    : mask(
        clear,
        guarded(() => coder.decode(new Uint8Array(bytes)), undefined),
      );
  const isGarbled = clear.includes("\ufffd") && guarded(() => !utf8Coder.decode(bytes), true);
  return textDraft(clear, text, (restored) => {
    if (isGarbled && restored.includes("\ufffd")) {
      throw new Error(
        "The record is not UTF-8, and each \ufffd stands for bytes that could not be read. Type what they were meant to be.",
      );
    }
    try {
      const mended = coder.text!.replace(bytes, restored);
      return { bytes: mended, shown: restored, text: mask(restored, coder.decode(new Uint8Array(mended))) };
    } catch (error) {
      throw new SyntaxError(`The record is still malformed: ${masker.explain(error, restored)}`);
    }
  });
}

function jsonDraft(value: unknown, coder: Coder<unknown>, masker: DraftMasker): OpenDraft {
  const show = (element: unknown): Json => maskJson(viewToEdit(element), (text) => masker.mask(text));
  const data = coder.data ? coder.data.of(value) : value;
  const shown = show(data);
  return {
    format: "json",
    text: jsonText(shown, 2),
    apply(text) {
      const edited = parseEdited(text);
      const restored = restoreJson(data, shown, edited);
      const reshown = show(restored);
      checkStillHidden(edited, reshown);
      const element = coder.data ? coder.data.replace(value, restored) : restored;
      return { bytes: encode(element, coder), shown: element, text: jsonText(reshown, 2) };
    },
  };
}

function viewToEdit(value: unknown): Json {
  try {
    return jsonView(value);
  } catch (error) {
    throw new TypeError(`The element cannot be edited as JSON: ${errorMessage(error)}. Use a patch.`);
  }
}
