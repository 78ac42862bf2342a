import type { Draft } from "@spillway/core";

/** A file's text, without the byte order mark and the last line end that editors add. */
export function savedText(bytes: Uint8Array, draft: Draft): string {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("The edited text is not UTF-8. Save it as UTF-8.");
  }
  if (text.trim() === "")
    throw new Error("The edited text is empty, so nothing was changed. `spillway purge` deletes a failure.");
  return draft.text.endsWith("\n") ? text : text.replace(/\r?\n$/, "");
}
