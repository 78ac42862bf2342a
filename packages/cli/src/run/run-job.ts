import type { JobProgress, JobStats, Threads } from "@spillway/core";
import { createMasker, maskText } from "@spillway/core/adapter";
import { checkMaxFailures } from "../commands/max-failures.ts";
import { onCutShort } from "../ending.ts";
import { cancellable } from "../stray-errors.ts";
import type { OpenTarget } from "../target/target.ts";
import { stopOnInterrupt } from "../terminal/interrupt.ts";
import { printJson } from "../terminal/json.ts";
import { Progress } from "../terminal/progress.ts";
import { note } from "../terminal/streams.ts";
import { counted, number } from "../terminal/words.ts";
import type { RunFlags } from "./flags.ts";
import type { RunInput } from "./run-input.ts";

const STATES = { running: "Running", paused: "Paused", waiting: "Waiting", standby: "On standby" } as const;

/** Runs a job to its end or to a signal, and says how it went. `input` is what flags have given it to read. */
export async function runJob(
  opened: OpenTarget,
  flags: RunFlags,
  {
    input,
    isOrdered,
    threads,
  }: {
    readonly input?: RunInput | undefined;
    readonly isOrdered?: boolean;
    readonly threads: Threads | undefined;
  },
): Promise<void> {
  const { job } = opened;
  const service = "isEndless" in job && job.isEndless === true;
  const noun = input?.noun ?? "record";
  const health =
    flags.healthPort === undefined
      ? undefined
      : await (await import("./health.ts")).serveHealth(flags.healthPort, flags);
  const stop = stopOnInterrupt("Stopping: finishing what was read.", { service });
  if (input?.isPipe) stop.addEventListener("abort", () => input.end());

  let latest: JobProgress | undefined;
  const stats = await Progress.during("Running", (line) => {
    function onProgress(progress: JobProgress): void {
      const { state, reason, elements, share } = progress;
      if (state !== (latest?.state ?? (service ? undefined : "running")))
        tell(reason === undefined ? `${STATES[state]}.` : `${STATES[state]}: ${reason}`);
      latest = progress;
      input?.reach(elements);
      health?.report(progress);
      line.show(() => ({ text: describe(progress, noun), count: elements, share }));
      // Cut short, an unordered run may have left gaps before its last record.
      onCutShort(() => howFar(progress, noun, isOrdered ? input : undefined));
    }
    const { again, continue: goOn } = flags;
    return cancellable((signal) =>
      job.run({
        again,
        continue: goOn,
        threads,
        signal,
        stop: input?.isPipe ? undefined : stop,
        onProgress,
        onNotice: tell,
      }),
    );
  }).finally(() => health?.close());
  onCutShort(undefined);

  if (flags.json) await printJson(stats);
  else {
    const earlier = stats.resumed > 0 ? ` Earlier runs did ${number(stats.resumed)}.` : "";
    note(`${stop.aborted ? "Stopped after " : ""}${describe(stats, noun)}.${earlier}`);
  }
  if (stop.aborted && latest && !service)
    note(whatNext(latest, isOrdered || input?.isPipe ? input : undefined));
  else if (stats.elements === 0 && input?.isStream && !flags.input)
    note("Nothing came on standard input. To read a file, give --input FILE.");
  if (stats.failures > 0 && !flags.json)
    note(`The failures are in ${opened.name}. \`spillway summary\` shows their causes.`);
  await checkMaxFailures(flags, opened);
}

function describe({ elements, outputs, filtered, failures }: JobStats, noun: string): string {
  return `${counted(elements, noun)}: ${counted(outputs, "output")}, ${number(filtered)} filtered, ${counted(failures, "failure")}`;
}

/** A job's notice or reason may quote an error. */
function tell(text: string): void {
  note(maskText(createMasker(), text));
}

function howFar(progress: JobProgress, noun: string, input: RunInput | undefined): string {
  if (progress.elements > 0) return `So far, ${describe(progress, noun)}. ${whatNext(progress, input)}`;
  return `This run had finished no record.${progress.resumable ? ` ${whatNext(progress, input)}` : ""}`;
}

function whatNext({ resumable }: JobProgress, input: RunInput | undefined): string {
  if (resumable) return "Run the same command again to go on.";
  return input
    ? `${input.describePlace()} This run cannot resume, so give the next one only the rest.`
    : "This run cannot resume: given the same input, the next one repeats those records.";
}
