// Shared by the page and the server. A filter is `key=value`, with a backslash before each `=` or `\` of the key.

export function contextFilter(key: string, value: unknown): string {
  return `${key.replace(/[=\\]/g, "\\$&")}=${String(value)}`;
}

export function parseContextFilter(filter: string): [key: string, value: string] | undefined {
  const [, key, value] = /^((?:\\.|[^=\\])*)=(.*)$/s.exec(filter) ?? [];
  return key === undefined ? undefined : [key.replace(/\\([=\\])/g, "$1"), value!];
}
