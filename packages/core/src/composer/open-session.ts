import { Session, type SessionOptions } from "../session/session.ts";
import { type CollectionComposer, planOf } from "./collection-composer.ts";

/**
 * Runs a composer's `setup`, and gives the session through which an adapter runs its batches.
 *
 * @example
 * const session = await openSession(pipeline, { bytes: "default" });
 * await session.run(records, { store: ({ outputs, failures }) => save(outputs, failures) });
 * await session.close();
 */
export async function openSession<T>(
  composer: CollectionComposer<T, never>,
  options: SessionOptions & { readonly signal?: AbortSignal | undefined } = {},
): Promise<Session<T>> {
  const session = new Session<T>(planOf(composer), options);
  await session.open(options.signal);
  return session;
}
