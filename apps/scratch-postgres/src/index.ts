export { newSchema, openDatabase, type ScratchDatabase } from "./database.ts";
export { HOW_TO_GET_POSTGRES, postgresProgram, serverAccount } from "./programs.ts";
export { freePort, type PostgresServer, startPostgres } from "./server.ts";
