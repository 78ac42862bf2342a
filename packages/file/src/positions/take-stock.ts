import { resolve } from "node:path";
import type { ResumeRequest } from "@spillway/core";
import { fileError } from "../file-error.ts";
import type { InputFile } from "../inputs/input-file.ts";
import { KnownFiles, type Match } from "./known-files.ts";
import { type Entry, entryStamp, NO_PROGRESS, readPosition } from "./position.ts";
import { changedError, grownError, replacedError } from "./stops.ts";

/** How many files that are no longer there are remembered, in case they come back. */
const MOST_GONE = 10_000;

/** A file, and what is known of it before a run. */
export interface Stocked {
  readonly file: InputFile;
  readonly entry: Entry;
}

/** What a run finds. */
export interface Stock {
  readonly present: readonly Stocked[];
  readonly gone: readonly Entry[];
  readonly repeated: number;
  readonly loadedBy: string | undefined;
  readonly notices: readonly string[];
}

export function knownFilesOf({ from, again }: ResumeRequest): KnownFiles {
  const entries = from === undefined ? [] : readPosition(from);
  if (!entries && again !== true) {
    throw new Error(
      "The job's position is not in files: its source has changed. Start afresh with --again (`again`).",
    );
  }
  return new KnownFiles(entries ?? []);
}

/** Sets the files that are there against those that the job knows. Rejects where going on could lose or double. */
export async function takeStock(
  files: readonly InputFile[],
  known: KnownFiles,
  request: ResumeRequest,
): Promise<Stock> {
  const isAgain = againTest(files, request.again);
  const others = [...request.others].map(([job, position]) => ({
    job,
    files: new KnownFiles(readPosition(position) ?? []),
  }));
  const match = (file: InputFile, among: KnownFiles): Promise<Match | undefined> =>
    among.match(file, request.signal).catch((error: unknown) => {
      request.signal?.throwIfAborted();
      throw fileError("read", file.name, error);
    });

  const matches = new Map<InputFile, Match | undefined>();
  for (const file of files) matches.set(file, await match(file, known));
  const heirs = heirsOf(matches);

  const present: Stocked[] = [];
  const notices: string[] = [];
  let repeated = 0;
  let loadedBy: string | undefined;
  for (const [file, own] of matches) {
    let found = own;
    // What this job has begun, it has already been allowed to read.
    if (!own || (own.rest !== "nothing" && own.entry.progress.isFinished)) {
      for (const other of others) {
        const theirs = await match(file, other.files);
        if (!theirs || theirs.entry.progress.offset <= (found?.entry.progress.offset ?? 0)) continue;
        if (request.adoptOthers || isAgain(file)) found = theirs;
        else loadedBy ??= other.job;
      }
    }
    const fresh = { path: file.path, stamp: entryStamp(file), isGone: false };
    if (!found) {
      const replaced = known.at(file.path);
      const isLost = replaced && !replaced.progress.isFinished && !heirs.has(replaced);
      if (isLost && !isAgain(file)) throw replacedError(file, replaced);
      present.push({ file, entry: { ...fresh, id: "", progress: NO_PROGRESS } });
      continue;
    }

    const { entry, rest } = found;
    const heir = heirs.get(entry) ?? file;
    heirs.set(entry, heir);
    // A copy that lies beside its original goes its own way from here.
    const id = heir === file ? (own && heirs.get(own.entry) === file ? own.entry : entry).id : "";
    const isIntact = rest === "nothing" || rest === "more";
    if (isAgain(file) && !(request.isAgainBegun && found === own && isIntact)) {
      repeated += entry.progress.count;
      present.push({ file, entry: { ...fresh, id, progress: NO_PROGRESS } });
      continue;
    }
    if (!isIntact) throw rest === "growth" ? grownError(file, entry) : changedError(file, entry);
    if (heir !== file && rest === "more" && matches.get(heir)?.rest === "more") {
      notices.push(
        `${file.name} starts as ${heir.name} does, which is not finished. It is left for the next run.`,
      );
      continue;
    }
    if (entry.path !== file.path) {
      const what =
        rest === "nothing"
          ? "so it is not read again"
          : `so its first ${entry.progress.count} records are passed over`;
      notices.push(`${file.name} was read before as ${entry.path}, ${what}.`);
    }
    const progress = { ...entry.progress, isFinished: rest === "nothing" };
    present.push({
      file,
      entry: { ...fresh, id, progress },
    });
  }

  const missed = known.entries.filter((entry) => !heirs.has(entry) && entry.progress.count > 0);
  const gone = request.again === true && !request.isAgainBegun ? [] : missed.slice(-MOST_GONE);
  for (const { path, progress, isGone } of gone) {
    if (isGone || progress.isFinished) continue;
    notices.push(
      `${path} is gone, and only its first ${progress.count} records were read. Put it back to read the rest.`,
    );
  }
  return { present, gone: gone.map((entry) => ({ ...entry, isGone: true })), repeated, loadedBy, notices };
}

/** For each entry, the file that carries it on: the one at its path or else the first, an intact one before a changed. */
function heirsOf(matches: ReadonlyMap<InputFile, Match | undefined>): Map<Entry, InputFile> {
  const heirs = new Map<Entry, InputFile>();
  const rank = (file: InputFile | undefined): number => {
    const match = file && matches.get(file);
    return match ? 1 + (match.entry.path === file.path ? 2 : 0) + (match.rest === "changed" ? 0 : 1) : 0;
  };
  for (const [file, match] of matches) {
    if (match && rank(file) > rank(heirs.get(match.entry))) heirs.set(match.entry, file);
  }
  return heirs;
}

function againTest(files: readonly InputFile[], again: ResumeRequest["again"]): (file: InputFile) => boolean {
  if (typeof again === "boolean") return () => again;
  const chosen = new Set<InputFile>();
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const name of again) {
    const file = byPath.get(resolve(name)) ?? files.find((other) => other.name === name);
    if (!file)
      throw new Error(`Cannot read ${name} again: it is not one of the job's input files. Check its path.`);
    chosen.add(file);
  }
  return (file) => chosen.has(file);
}
