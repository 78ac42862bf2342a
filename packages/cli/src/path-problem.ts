import { accessSync, constants } from "node:fs";
import { statOf } from "./stat-of.ts";

/** Why a path cannot be read, with the cure. A `stream` may also be a pipe or a device, and an `input` a folder too. */
export function pathProblem(path: string, wanted: "file" | "stream" | "input"): string | undefined {
  try {
    const stats = statOf(path);
    if (wanted !== "input" && stats.isDirectory()) return "it is a directory. Give the path of a file.";
    if (wanted === "file" && !stats.isFile()) return "it is a pipe or a device. Give the path of a file.";
    accessSync(path, constants.R_OK);
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return "there is no such file. Check the path.";
    return code === "EACCES" ? "permission is denied. Run as the file's owner." : message;
  }
}
