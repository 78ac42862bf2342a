import type { Problem } from "../src/ui/api.ts";

export const token: string = new URLSearchParams(location.search).get("token") ?? "";

const AWAY = "The server is not answering. If the command has ended, run it again and open its new link.";

/** Calls the server. Rejects with an error that is a `Problem`, and can be shown as it is. */
export async function call<T>(path: string, init: RequestInit = {}): Promise<T> {
  const url = new URL(`/api/${path}`, location.origin);
  url.searchParams.set("token", token);
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw new Error(AWAY, { cause });
  });
  if (response.ok) return response.json();
  const problem: Problem = response.headers.get("Content-Type")?.includes("json")
    ? await response.json()
    : { message: (await response.text()) || `The server refused this, with status ${response.status}.` };
  throw Object.assign(new Error(), problem);
}

export function post<T>(path: string, body?: unknown, signal: AbortSignal | null = null): Promise<T> {
  return call(path, { method: "POST", body: JSON.stringify(body ?? null), signal });
}

/** Some failures, as the server is told of them: ids, or all that some filters list. */
export interface Chosen {
  readonly params: string;
  readonly selection: readonly string[] | "all";
}
