import { sameBytes } from "../coders/find-difference.ts";
import { guarded } from "../engine/deferred.ts";
import type { ToText } from "../engine/plan.ts";
import { type Failure, reviseFailure, textCheckOf } from "../failure/failure.ts";
import type { Edit } from "../failure/fields.ts";
import { ELEMENT_LIMIT } from "../failure/limits.ts";
import { print } from "../failure/print.ts";
import { reasonToWithhold } from "../failure/withholding.ts";
import { createMasker, type Masker, textFrom } from "../masking/masking.ts";
import type { Secrets } from "../masking/secrets.ts";
import { DraftMasker } from "./draft-masker.ts";
import { type EditedElement, type ExactElement, type OpenDraft, openDraft, shownOf } from "./drafts.ts";

/** The element that a replay of a failure starts from. */
export interface Start extends ExactElement {
  readonly element: Edit["element"];
  /** Set where the failure holds no bytes, and these are of its record as it was read again. */
  readonly isReread: boolean;
}

/** How the failure's pipeline makes the element's text. */
export interface TextSettings {
  readonly masker: Masker;
  readonly toText: ToText | undefined;
}

const textOf = (failure: Failure, element: Edit["element"]): string =>
  (element === "origin" ? failure.originElement : failure.inputElement) ?? "";

/** A failure opened for editing. */
export class FailureEditor {
  readonly #failure: Failure;
  readonly #start: Start;
  readonly #toText: ToText | undefined;
  /** Its edit so far, if that is of the same element. */
  readonly #earlier: Edit | undefined;
  readonly #masker: DraftMasker;
  readonly #draft: OpenDraft;

  /** `settings` are absent for a queue that is opened without its pipeline. Throws if it cannot be edited. */
  constructor(failure: Failure, start: Start, settings: TextSettings | undefined) {
    this.#failure = failure;
    this.#start = start;
    this.#toText = start.isUnreadable ? undefined : settings?.toText;
    this.#earlier = failure.edit?.element === start.element ? failure.edit : undefined;
    const text =
      start.isReread && this.#earlier ? this.#earlier.originalText : textOf(failure, start.element);
    this.#masker = new DraftMasker(settings?.masker ?? createMasker(), shownOf(start), text);
    // Other texts were written by hand, or by another program.
    if (!this.#masker.explainsText && textCheckOf(failure) === "intact") {
      if (!settings) {
        throw new Error(
          "Its pipeline hides more of this element than the default masking does. Edit it through its job, or with its pipeline.",
        );
      }
      if (start.isReread) {
        throw new Error(
          "An edit would store what the failure's text hides. Use a patch, or run with .withEncodedElements().",
        );
      }
    }
    this.#draft = openDraft(start, this.#masker);
  }

  get format(): OpenDraft["format"] {
    return this.#draft.format;
  }

  /** The masked text to edit. */
  get text(): string {
    return this.#pendingText ?? this.#draft.text;
  }

  /** The bytes to replay: for a record that was read again, with the failure's edit made to it. */
  get bytes(): Uint8Array {
    const text = this.#pendingText;
    return text === undefined ? this.#start.bytes : this.#draft.apply(text).bytes;
  }

  get #pendingText(): string | undefined {
    return (this.#start.isReread && this.#earlier?.text) || undefined;
  }

  /** The failure with `text` as its element. Throws, saying why, if that is refused. */
  edit(text: string): Failure {
    const failure = this.#failure;
    const { element, isReread, isUnreadable, coder } = this.#start;
    const edited = this.#draft.apply(text);
    if ((isReread || failure.defaultBytes) && this.#holdsNewSecret(edited)) {
      throw new Error(
        "The edit holds a credential, which this failure cannot keep: its bytes may hold only what its text shows. Give it in a patch, or run with .withEncodedElements().",
      );
    }
    const original = this.#earlier ?? {
      originalText:
        textCheckOf(failure) === "altered" ? this.#print(shownOf(this.#start)) : textOf(failure, element),
      originalBytes: isReread ? null : this.#start.bytes,
      originalCoder: isReread ? null : failure[`${element}ElementCoder`],
    };
    const edit: Edit = Object.freeze({
      ...original,
      element,
      revision: (failure.edit?.revision ?? 0) + 1,
      at: new Date().toISOString(),
      text: isReread ? edited.text : null,
    });
    return reviseFailure(failure, {
      edit,
      [`${element}Element`]: this.#print(isUnreadable ? edited.text : edited.shown),
      ...(!isReread && { [`${element}ElementBytes`]: edited.bytes, [`${element}ElementCoder`]: coder.name }),
    });
  }

  #print(value: unknown): string {
    return this.#masker.print(textFrom(this.#toText, value) ?? value);
  }

  /** Whether the masked text alone would not give the edited element back. */
  #holdsNewSecret({ bytes, shown, text }: EditedElement): boolean {
    if (!guarded(() => sameBytes(this.#draft.apply(text).bytes, bytes), false)) return true;
    if (this.#start.isReread) return false;
    const { masker } = this.#masker;
    const secrets: Secrets = new Map();
    const printed = print(masker, shown, secrets, ELEMENT_LIMIT);
    const element = {
      value: shown,
      bytes,
      coder: this.#start.coder.name,
      hasOwnText: false,
      printed,
      text: this.#masker.print(shown),
    };
    return reasonToWithhold(masker, element, secrets) !== undefined;
  }
}
