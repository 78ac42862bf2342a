// Runs the job in a process of its own, which is killed without warning once a third of the file is stored.
import { Pool } from "pg";
import { strikesJob } from "./job.ts";

await strikesJob(new Pool({ connectionString: process.env.DATABASE_URL })).run({
  onProgress: ({ elements }) => elements > 3333 && process.kill(process.pid, "SIGKILL"),
});
