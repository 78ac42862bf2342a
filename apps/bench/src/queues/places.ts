import { join } from "node:path";
import type { DeadLetterQueue } from "@spillway/core";
import type { Trial } from "../harness/suite.ts";

/** A queue, and what ends its connection. */
export interface OpenQueue {
  readonly queue: DeadLetterQueue;
  readonly close: () => unknown;
}

export type Place = "a file" | "Redis" | "Postgres";

/** Each loads only its own adapter, as a job's module would. */
export const places: Record<Place, (shared: Trial["shared"]) => Promise<OpenQueue>> = {
  async "a file"({ folder }) {
    const { fileDeadLetters } = await import("@spillway/file");
    return { queue: fileDeadLetters(join(folder!, "queue.jsonl")), close() {} };
  },
  async Redis({ redisUrl }) {
    const [{ Redis }, { redisDeadLetters }] = await Promise.all([
      import("ioredis"),
      import("@spillway/redis"),
    ]);
    const redis = new Redis(redisUrl!);
    return { queue: redisDeadLetters({ redis, key: "orders" }), close: () => redis.disconnect() };
  },
  async Postgres({ postgresUrl }) {
    const [{ Pool }, { postgresDeadLetters }] = await Promise.all([
      import("pg"),
      import("@spillway/postgres"),
    ]);
    const pool = new Pool({ connectionString: postgresUrl });
    return { queue: postgresDeadLetters({ pool }), close: () => pool.end() };
  },
};
