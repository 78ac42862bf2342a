import type { Refusal } from "@spillway/core";
import { toJsonText } from "@spillway/core/adapter";

/** An entry to write. A field that is `undefined` is left out. */
export type OutputFields = Readonly<
  Record<string, string | number | bigint | boolean | Uint8Array | undefined>
>;

/** A stream that outputs are added to. */
export interface OutputStream<T> {
  /** Its key. It is made if it is missing. */
  readonly stream: string;
  /** An output's fields. By default, one field `data` that holds its JSON. */
  readonly toFields?: ((output: T) => OutputFields) | undefined;
}

/** An output's names and values, or just the value of its `data` field. */
export type EncodedOutput = string | readonly (string | Buffer)[];

/** One `XADD` from Lua takes fewer than 8,000 arguments. */
const MAX_FIELDS = 3000;

/** Throws where the entry would not hold the output exactly. */
function encodeOutput<T>(output: T, toFields: OutputStream<T>["toFields"]): EncodedOutput {
  if (!toFields) return toJsonText(output);
  const fields = toFields(output);
  if (Object.prototype.toString.call(fields) !== "[object Object]") {
    throw new TypeError("toFields must return an object of field names and values.");
  }
  const encoded: (string | Buffer)[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) encoded.push(encodeValue(name, name), encodeValue(name, value));
  }
  if (encoded.length === 0 || encoded.length > 2 * MAX_FIELDS) {
    throw new RangeError(
      `An entry needs 1 to ${MAX_FIELDS} fields, and toFields gave ${encoded.length / 2}.`,
    );
  }
  return encoded;
}

/** The outputs that entries can hold, and the refusals of the others. */
export function encodeOutputs<T>(
  outputs: readonly T[],
  toFields: OutputStream<T>["toFields"],
): { encoded: EncodedOutput[]; refusals: Refusal[] } {
  const encoded: EncodedOutput[] = [];
  const refusals: Refusal[] = [];
  for (let index = 0; index < outputs.length; index++) {
    try {
      encoded.push(encodeOutput(outputs[index]!, toFields));
    } catch (error) {
      refusals.push({ index, error });
    }
  }
  return { encoded, refusals };
}

function encodeValue(name: string, value: unknown): string | Buffer {
  if (typeof value === "string" && value.isWellFormed()) return value;
  if (value instanceof Uint8Array) return Buffer.from(value);
  if (Number.isFinite(value) || typeof value === "bigint" || typeof value === "boolean") return String(value);
  throw new TypeError(
    `The field "${name}" must be well-formed text, bytes, a finite number or a boolean. Convert it in toFields.`,
  );
}

/** About how many bytes an output takes. */
export function outputSize(output: EncodedOutput): number {
  return typeof output === "string" ? output.length : output.reduce((sum, part) => sum + part.length, 0);
}

/** Outputs as a script's arguments. Those that are JSON share the first, since each argument costs the client dearly. */
export class OutputArguments {
  readonly #lines: string[] = [];
  readonly #fields: (string | Buffer)[] = [];

  /** Gives the output's width: how many arguments of its own it takes. */
  add(output: EncodedOutput): number {
    if (typeof output === "string") {
      this.#lines.push(output);
      return 0;
    }
    this.#fields.push(...output);
    return output.length;
  }

  get all(): (string | Buffer)[] {
    return [`${this.#lines.join("\n")}\n`, ...this.#fields];
  }
}

/** A JSON list of the outputs' widths, then the outputs. */
export function outputArguments(outputs: readonly EncodedOutput[]): (string | Buffer)[] {
  const args = new OutputArguments();
  return [JSON.stringify(outputs.map((output) => args.add(output))), ...args.all];
}

/** Lua: `appender(stream, at)` reads outputs from `ARGV[at]` on. Its function adds the next one, or skips it. */
export const APPENDER = `
local function appender(stream, at)
  local lines, line_start, last = ARGV[at], 1, at
  return function(width, skip)
    if width > 0 then
      if not skip then redis.call('XADD', stream, '*', unpack(ARGV, last + 1, last + width)) end
      last = last + width
    else
      local line_end = lines:find('\\n', line_start, true)
      if not skip then redis.call('XADD', stream, '*', 'data', lines:sub(line_start, line_end - 1)) end
      line_start = line_end + 1
    end
  end
end`;
