import { applyEdits, findNodeAtLocation, type JSONPath, modify, type Node, parseTree } from "jsonc-parser";
import { UsageError } from "../usage-error.ts";

/**
 * Makes each `path=value` in a JSON text, and leaves the rest as it is written, so that no long number is rounded.
 * A value is JSON if it can be read as that, and otherwise text. With `allText`, it is always text.
 */
export function setFields(text: string, assignments: readonly string[], allText: boolean): string {
  if (!/^\s*[[{]/.test(text) || !isJson(text))
    throw new Error(
      "--set needs an element that is a JSON object. Mend this one in an editor, or with --from-file.",
    );
  return assignments.reduce((json, assignment) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (name === undefined || value === undefined)
      throw new UsageError("Give --set path=value, such as total=20.");
    return setField(
      json,
      toPath(parseTree(json)!, name),
      !allText && isJson(value) ? value.trim() : JSON.stringify(value),
    );
  }, text);
}

function setField(json: string, path: JSONPath, value: string): string {
  const withField = applyEdits(json, modify(json, path, null, {}));
  const { offset, length } = findNodeAtLocation(parseTree(withField)!, path)!;
  return withField.slice(0, offset) + value + withField.slice(offset + length);
}

/** Reads `lines.0.total` or `lines[0].total`. Only the last part may be new, and a field may have dots in its name. */
function toPath(node: Node, name: string, path: JSONPath = []): JSONPath {
  if (node.type === "object" && findNodeAtLocation(node, [name])) return [...path, name];
  const [, head = name, rest = ""] = /^\[?([^.[\]]+)\]?\.?(.*)$/s.exec(name) ?? [];
  const part = node.type === "array" && /^\d+$/.test(head) ? Number(head) : head;
  const child = findNodeAtLocation(node, [part]);
  if (child && rest !== "") return toPath(child, rest, [...path, part]);
  if (rest === "" && (child || node.type === "object" || part === node.children?.length))
    return [...path, part];
  throw new Error(`The element has no ${[...path, head].join(".")}. \`spillway show\` prints it.`);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
