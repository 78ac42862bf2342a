import type { InputFile } from "../inputs/input-file.ts";
import type { Entry } from "./position.ts";

const again = ({ name }: InputFile): string =>
  `--again ${/^[\w./:\\-]+$/.test(name) ? name : JSON.stringify(name)} (\`again: [${JSON.stringify(name)}]\`)`;

const doubling = (file: InputFile): string =>
  `To read all of it anyway, use ${again(file)}, which adds its outputs a second time.`;

export function changedError(file: InputFile, { path }: Entry): Error {
  const what =
    path === file.path ? "has changed since it was read" : `is partly the same as ${path}, which was read`;
  return new Error(
    `${file.name} ${what}, so reading it would repeat records. To mend a record, leave the file as it was, ` +
      `change the dead letter with \`spillway edit\` (\`job.edit\`) and replay it. ${doubling(file)}`,
  );
}

export function grownError(file: InputFile, { progress }: Entry): Error {
  return new Error(
    `The record on line ${progress.line} of ${file.name} has grown since it was read: it had no line end, and was ` +
      "taken to be whole. To go on, start a new line where it ended, and put its output or dead letter right " +
      `(\`spillway edit\`, \`job.edit\`). ${doubling(file)}`,
  );
}

export function replacedError(file: InputFile, { progress }: Entry): Error {
  return new Error(
    `${file.name} holds other records now, but the file that was there was not finished: only its first ` +
      `${progress.count} were read. Put that file back among the input, under any name, or give up the rest ` +
      `of it with ${again(file)}.`,
  );
}
