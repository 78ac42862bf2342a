// The stable API for adapters. Each name is documented in docs/writing-an-adapter.md.
export { toJsonText } from "./coders/json-text.ts";
export { openSession } from "./composer/open-session.ts";
export { queryMatcher, selectFailures } from "./dead-letters/query.ts";
export { retrying } from "./engine/retry.ts";
export { errorMessage, type ErrorSnapshot } from "./failure/error-snapshot.ts";
export { errorChain, reviseFailure } from "./failure/failure.ts";
export { createMasker, maskText } from "./masking/masking.ts";
export type { Results } from "./session/results.ts";
export { Session, type SessionRecord } from "./session/session.ts";
export { withEncoding } from "./commit/ledger.ts";
