import { type BigIntStats, statSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { glob, isDynamicPattern } from "tinyglobby";
import { fileError, hasCode } from "../file-error.ts";
import { formatOfName, type ReadingOptions, readingOf } from "../formats/reading.ts";
import type { InputFile } from "./input-file.ts";

/** These look like files, but do not hold the same bytes when they are opened again. */
const SPECIAL_PATH = /^\/(dev\/(stdin$|fd\/)|proc\/|sys\/)/;

export interface ListOptions extends ReadingOptions {
  readonly name?: string | undefined;
}

export interface Listing {
  /** In the order of their names. */
  readonly files: readonly InputFile[];
  /** For each plain path with no file, by its absolute form, the error that says so. */
  readonly missing: ReadonlyMap<string, Error>;
  readonly notices: readonly string[];
}

export const canReadAgain = (path: string, stats: Pick<BigIntStats, "isFile">): boolean =>
  stats.isFile() && !SPECIAL_PATH.test(path);

/** Whether a path names a pipe, a device or the like, in which no position can be kept. */
export function isStreamPath(path: string): boolean {
  try {
    const stats = statSync(path, { bigint: true });
    return !stats.isDirectory() && !canReadAgain(resolve(path), stats);
  } catch {
    return false;
  }
}

/** The files that some paths, folders and globs stand for. Folders and globs pass over `ownFiles` and their `PATH.*`. */
export async function listFiles(
  inputs: readonly string[],
  options: ListOptions,
  ownFiles: readonly string[] = [],
): Promise<Listing> {
  const realPath = realPathFinder();
  const own = await Promise.all(ownFiles.map(realPath));
  const files = new Map<string, InputFile>();
  const missing = new Map<string, Error>();
  const notices: string[] = [];
  const add = (real: string, given: string, stats: BigIntStats, name = given): void => {
    try {
      const reading = readingOf(formatOfName(name) ? name : given, options);
      if (!files.has(real)) files.set(real, { name, path: resolve(given), stats, reading });
    } catch (error) {
      throw fileError("read", given, error);
    }
  };

  for (const input of inputs) {
    const stats = await statIfThere(input);
    if (stats instanceof Error && !isDynamicPattern(asPattern(input))) missing.set(resolve(input), stats);
    else if (stats instanceof Error || stats.isDirectory()) {
      const isFolder = !(stats instanceof Error);
      const names = await (isFolder ? namesInFolder(input) : namesMatching(input));
      const found = await Promise.all(names.map(statIfThere));
      for (const [index, name] of names.entries()) {
        const fileStats = found[index];
        if (!fileStats || fileStats instanceof Error || !fileStats.isFile()) continue;
        const real = await realPath(name);
        if (own.some((path) => real === path || real.startsWith(`${path}.`))) continue;
        if (isFolder && !options.format && !formatOfName(name)) {
          notices.push(`${name} is passed over, since its name does not tell its format.`);
        } else add(real, name, fileStats);
      }
    } else {
      const real = await realPath(input);
      if (own.includes(real)) throw fileError("read", input, "the job writes to this file. Give it another.");
      add(real, input, stats, inputs.length === 1 ? options.name : undefined);
    }
  }
  return { files: [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1)), missing, notices };
}

export function noFilesError(inputs: readonly string[], { notices }: Listing): Error {
  const advice =
    notices.length > 0 ? " whose name tells its format. Pass `format` (--format)." : ". Check the path.";
  return fileError("read", inputs.join(", "), { code: "ENOENT", message: `it matches no file${advice}` });
}

async function statIfThere(path: string): Promise<BigIntStats | Error> {
  try {
    return await stat(path, { bigint: true });
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return fileError("read", path, error);
    throw fileError("read", path, error);
  }
}

async function namesInFolder(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError("read", folder, error);
  });
  return names.filter((name) => !name.startsWith(".")).map((name) => join(folder, name));
}

const asPattern = (input: string): string => input.replaceAll(sep, "/");

function namesMatching(pattern: string): Promise<string[]> {
  return glob(asPattern(pattern), { absolute: isAbsolute(pattern), expandDirectories: false });
}

/** Resolves the links in a path's folder, and asks the system once for each folder. */
function realPathFinder(): (path: string) => Promise<string> {
  const folders = new Map<string, Promise<string>>();
  return async (path) => {
    const folder = dirname(resolve(path));
    let real = folders.get(folder);
    if (!real) folders.set(folder, (real = realpath(folder).catch(() => folder)));
    return join(await real, basename(path));
  };
}
