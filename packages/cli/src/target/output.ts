import { Writable } from "node:stream";
import type { EncodedOutputs, Refusal, ResumableSink } from "@spillway/core";
import { withEncoding } from "@spillway/core/adapter";
import { csvSink, jsonLinesSink } from "@spillway/file";
import { STANDARD } from "../arguments/paths.ts";
import { statOf } from "../stat-of.ts";
import { escapeControls } from "../terminal/escape.ts";
import { note, print } from "../terminal/streams.ts";

/** Whether outputs would go to a pipe, a terminal or a device, where nothing can be kept. */
export function isStream(output: string): boolean {
  if (output === STANDARD || /^\/dev\/(std|fd\/)/.test(output)) return true;
  try {
    const stats = statOf(output);
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}

/** The sink that `--output` and `--output-format` stand for. */
export function openOutput(
  output: string,
  format: "jsonl" | "csv" | undefined,
  notify: (notice: string) => void = note,
): ResumableSink<unknown> {
  const isCsv = format ? format === "csv" : /\.csv$/i.test(output);
  const [to, options] =
    output === STANDARD ? [standardOutput(isCsv), { name: "standard output" }] : [output, {}];
  return passingOverNothing(isCsv ? csvSink(to, options) : jsonLinesSink(to, options), notify);
}

function standardOutput(isCsv: boolean): Writable {
  // JSON keeps its value when it is escaped. CSV does not, so it is escaped only for a screen.
  const escaped = (text: string): string =>
    isCsv && !process.stdout.isTTY ? text : escapeControls(isCsv ? text.replaceAll("\r\n", "\n") : text);
  return new Writable({
    write: (lines: Buffer, _encoding, done) =>
      void print(escaped(lines.toString())).then(
        () => done(),
        ({ cause }: Error) => done(cause as Error),
      ),
  });
}

/** A last step that stores its own result returns nothing. That makes no line, and is no failure. */
function passingOverNothing(
  sink: ResumableSink<unknown>,
  notify: (notice: string) => void,
): ResumableSink<unknown> {
  let hasSaid = false;
  function ofValues(outputs: readonly unknown[], refusals: readonly Refusal[]): readonly Refusal[] {
    const real = refusals.filter(({ index }) => outputs[index] !== undefined);
    if (real.length < refusals.length && !hasSaid) {
      hasSaid = true;
      notify("Where the last step returns nothing, the record counts as an output and no line is written.");
    }
    return real;
  }
  function encodedValues(outputs: readonly unknown[], encoded: EncodedOutputs): EncodedOutputs {
    return { ...encoded, refusals: ofValues(outputs, encoded.refusals) };
  }
  const passing: ResumableSink<unknown> = {
    ...sink,
    write: async (batch, options) => ofValues(batch, (await sink.write(batch, options)) ?? []),
    async ledger(ledgerOptions) {
      const ledger = await sink.ledger(ledgerOptions);
      if (!ledger) return undefined;
      const encode = ledger.encode.bind(ledger);
      ledger.encode = (outputs, options) => encodedValues(outputs, encode(outputs, options));
      return ledger;
    },
  };
  const encoding = sink.encoding!;
  return withEncoding(passing, {
    ...encoding,
    encode: (outputs) => encodedValues(outputs, encoding.encode(outputs)),
  });
}
