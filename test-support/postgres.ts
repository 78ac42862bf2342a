import { afterAll, beforeAll, describe } from "vitest";
import {
  HOW_TO_GET_POSTGRES,
  newSchema,
  openDatabase,
  postgresProgram,
  type ScratchDatabase,
} from "../apps/scratch-postgres/src/index.ts";

export * from "../apps/scratch-postgres/src/index.ts";

const hasServer = postgresProgram("initdb") !== undefined;

/** Whether `openDatabase` can work. */
export const hasPostgres: boolean = hasServer || Boolean(process.env.DATABASE_URL);

function describeIf(isPossible: boolean, name: string, suite: () => void): void {
  if (!isPossible) {
    if (process.env.CI) throw new Error(`"${name}" needs Postgres. ${HOW_TO_GET_POSTGRES}`);
    process.stderr.write(`Skipped "${name}": Postgres was not found. ${HOW_TO_GET_POSTGRES}\n`);
  }
  describe.skipIf(!isPossible)(name, suite);
}

/**
 * `describe` for a suite that needs a database. Without one the suite is skipped, or fails under `CI`.
 * Each call of `newUrl` gives the URL of an empty schema, which lasts until the suite ends.
 */
export function describeWithPostgres(name: string, suite: (newUrl: () => Promise<string>) => void): void {
  describeIf(hasPostgres, name, () => {
    let database: ScratchDatabase;
    const schemas: ScratchDatabase[] = [];
    beforeAll(async () => {
      database = await openDatabase();
    });
    afterAll(async () => {
      if (process.env.DATABASE_URL) for (const schema of schemas) await schema.stop();
      await database?.stop();
    });
    suite(async () => {
      const schema = await newSchema(database.url);
      schemas.push(schema);
      return schema.url;
    });
  });
}

/** The same for a suite that calls `startPostgres` itself, to kill the server or set it up its own way. */
export function describeWithOwnPostgres(name: string, suite: () => void): void {
  describeIf(hasServer, name, suite);
}
