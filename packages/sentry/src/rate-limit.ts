import type { Answer } from "./sdk.ts";

/** What the SDK assumes of a 429 that names no time. */
const DEFAULT_SECONDS = 60;

/** For how long the SDK will discard error events after this answer. */
export function rateLimitMs({ statusCode, headers }: Answer): number {
  const limits = headers?.["x-sentry-rate-limits"];
  if (!limits) {
    const retryAfter = headers?.["retry-after"];
    if (!retryAfter) return statusCode === 429 ? DEFAULT_SECONDS * 1000 : 0;
    return Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now();
  }
  // Each limit is `seconds:categories:scope`, and one with no category covers all.
  const seconds = limits.split(",").map((limit) => {
    const [time, categories] = limit.split(":");
    return !categories || categories.split(";").includes("error") ? Number(time) : 0;
  });
  return Math.max(...seconds) * 1000;
}
