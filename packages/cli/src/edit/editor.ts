import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Draft } from "@spillway/core";
import { onCutShort } from "../ending.ts";
import { canAsk } from "../terminal/confirm.ts";
import { UsageError } from "../usage-error.ts";
import { savedText } from "./saved-text.ts";

const isWindows = process.platform === "win32";

/** Opens the draft in the user's editor, and stores what they save. If that is refused, their text is kept. */
export async function withEditor<T>(draft: Draft, store: (text: string) => Promise<T>): Promise<T> {
  const editor = process.env.VISUAL || process.env.EDITOR || (canAsk() && (isWindows ? "notepad" : "vi"));
  if (!editor)
    throw new UsageError("There is no terminal to edit on. Give --set or --from-file, or set EDITOR.");

  const folder = await mkdtemp(join(tmpdir(), "spillway-edit-"));
  const file = join(folder, draft.format === "json" ? "element.json" : "element.txt");
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  await writeFile(file, draft.text.endsWith("\n") ? draft.text : `${draft.text}\n`, { mode: 0o600 });
  if (!(await runEditor(editor, file))) {
    await remove();
    throw new Error(`The editor, ${editor}, ended with an error, so nothing was changed.`);
  }
  onCutShort(() => `Your text is kept in ${file}, which --from-file takes.`);
  const stored = await store(savedText(await readFile(file), draft));
  onCutShort(undefined);
  await remove();
  return stored;
}

/** Through a shell, since the setting may hold arguments, as in `code --wait`. */
async function runEditor(editor: string, file: string): Promise<boolean> {
  const child = isWindows
    ? spawn(`${editor} "${file}"`, { shell: true, stdio: "inherit" })
    : spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: "inherit" });
  const [code] = await once(child, "exit");
  return code === 0;
}
