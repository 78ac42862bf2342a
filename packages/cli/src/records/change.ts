import type { Failure } from "@spillway/core";
import { visit } from "jsonc-parser";

/** What an edit has changed: in JSON each field that differs, and otherwise the whole text. */
export function describeChange({ edit, originElement, inputElement }: Failure): string {
  const before = edit?.originalText ?? "";
  const after = (edit?.element === "origin" && originElement) || inputElement;
  const [old, now] = [leaves(before), leaves(after)];
  const lines =
    old && now
      ? [...new Set([...old.keys(), ...now.keys()])]
          .filter((path) => old.get(path) !== now.get(path))
          .flatMap((path) => [
            ...(old.has(path) ? [`- ${path}: ${old.get(path)}`] : []),
            ...(now.has(path) ? [`+ ${path}: ${now.get(path)}`] : []),
          ])
      : [];
  if (lines.length > 0) return lines.join("\n");
  return before === after
    ? "None that the masked text shows."
    : `${before.replace(/^/gm, "- ")}\n${after.replace(/^/gm, "+ ")}`;
}

/** Each value's text by its path, if this is a JSON object or array. Parsing would round a long number. */
function leaves(text: string): Map<string, string> | undefined {
  const found = new Map<string, string>();
  let isJson = /^\s*[[{]/.test(text);
  if (!isJson) return undefined;
  visit(text, {
    onLiteralValue: (_value, offset, length, _line, _column, path) =>
      void found.set(path().join("."), text.slice(offset, offset + length)),
    onError: () => void (isJson = false),
  });
  return isJson ? found : undefined;
}
