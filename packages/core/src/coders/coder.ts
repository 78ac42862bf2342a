/** Turns an element into bytes and back. Its `name` is stored beside the bytes and finds it again on replay. */
export interface Coder<T> {
  readonly name: string;
  encode(value: T): Uint8Array;
  decode(bytes: Uint8Array): T;
  /** Set by a coder with a schema: a field that an element left out may come back holding its default. */
  readonly fillsDefaults?: boolean;
  /** For bytes that hold a record as its source wrote it: the text that a person edits, in place of its JSON. */
  readonly text?: {
    of(bytes: Uint8Array): string;
    /** The bytes with this text in place of their own. It need not be well-formed: `decode` judges that. */
    replace(bytes: Uint8Array, text: string): Uint8Array;
  };
  /** For values that are not plain data: the data that a person edits as JSON. */
  readonly data?: {
    of(value: T): unknown;
    /** The value with this data in place of its own. Throws, saying why, on data that it cannot take. */
    replace(value: T, data: unknown): T;
  };
}

/** A coder of `T`, or one of any value such as `jsonCoder`. */
export type CoderOf<T> = Coder<T> | (Coder<unknown> & { readonly encode: (value: unknown) => Uint8Array });

/** An element's bytes and their coder's name, or the reason why there are none. */
export type Encoded = { readonly bytes: Uint8Array; readonly coder: string } | { readonly error: string };
