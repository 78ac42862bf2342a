import type { ContextValues, FailureContext } from "./context.ts";
import { read } from "./inspect.ts";
import { CONTEXT_VALUE_LIMIT, clip, NAME_LIMIT } from "./limits.ts";
import { finishText, isUnderCredentialKey, type Masker } from "../masking/masking.ts";
import { print } from "./print.ts";
import { MASK, maskShortSecrets, type Secrets } from "../masking/secrets.ts";

const KEY_COUNT_LIMIT = 64;

export const NO_CONTEXT: FailureContext = Object.freeze({});

function flatten(key: string, value: unknown, masker: Masker, secrets: Secrets): FailureContext[string] {
  // That a credential is missing or empty is often the very fault, and gives nothing away.
  if (value === null || value === "" || typeof value === "boolean") return value;
  if (isUnderCredentialKey(masker, key, value)) {
    print(masker, { secret: value }, secrets, CONTEXT_VALUE_LIMIT);
    return MASK;
  }
  if (Number.isFinite(value)) return value as number;
  let text = print(masker, value, secrets, CONTEXT_VALUE_LIMIT);
  // A date needs no quotes here, and a bigint no suffix.
  if (typeof value !== "string") text = text.replace(/^"([^"\\]*)"$|^(-?\d+)n$/, "$1$2");
  return finishText(masker, maskShortSecrets(text, secrets), secrets, CONTEXT_VALUE_LIMIT);
}

function keysOf(layer: ContextValues): string[] {
  try {
    return typeof layer === "object" ? Object.keys(layer).slice(0, KEY_COUNT_LIMIT) : [];
  } catch {
    return [];
  }
}

/** Merges layers of values, the later winning, into a flat, masked and bounded context. Never throws. */
export function recordContext(
  layers: readonly ContextValues[],
  masker: Masker,
  secrets: Secrets,
): FailureContext {
  if (layers.length === 0) return NO_CONTEXT;
  let context: Record<string, FailureContext[string]> = {};
  for (const layer of layers) {
    for (const key of keysOf(layer)) {
      const value = read(layer, key);
      if (value === undefined) continue;
      const name = clip(key, NAME_LIMIT);
      const flat = flatten(name, value, masker, secrets);
      // Assigning `__proto__` would drop it.
      if (name === "__proto__") context = { ...context, [name]: flat };
      else context[name] = flat;
    }
  }
  return Object.freeze(context);
}
