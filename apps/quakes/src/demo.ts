// npm run demo -- [FEED] [--out FOLDER]
import { join } from "node:path";
import { type Failure, summarize } from "@spillway/core";
import { fileDeadLetters } from "@spillway/file";
import { main } from "./command-line.ts";
import { readFeed, SAMPLE } from "./feed.ts";
import { JobModule } from "./job-module.ts";
import { count, printAudit, printCauses, printCommand, printNextSteps } from "./report.ts";

await main(async ({ feed = SAMPLE, out }) => {
  const features = await readFeed(feed);
  const job = new JobModule(out, feed);
  const queue = fileDeadLetters(job.queue);
  await job.startAfresh();
  await job.use("first");

  console.log(
    `1. Run ${count(features.length)} earthquake reports through the first pipeline, and kill it halfway\n`,
  );
  const first = await job.command("run", Math.max(features.length * 0.4, 1));
  const killed = `Killed with SIGKILL, with ${count((await job.readOutputs()).length)} lines in the output.`;
  printCommand("run", job.path, first.wasKilled ? killed : first.said);

  console.log("\n2. Run the same command again\n");
  printCommand("run", job.path, (await job.command("run")).said);

  console.log("\n3. See what broke\n");
  const failures: Failure[] = [];
  for await (const failure of queue.read()) failures.push(failure);
  printCauses(await summarize(failures));
  const copy = new JobModule(join(out, "before-replay"), feed);
  await copy.startAfresh();
  await copy.use("fixed");
  // Not a copy of the file: recovery from the kill may have written lines again, which the queue reads once.
  const kept = fileDeadLetters(copy.queue);
  if (failures.length > 0) await kept.write(failures);
  await kept.close();

  console.log("\n4. Fix the pipeline, and replay the dead letters\n");
  await job.use("fixed");
  printCommand("replay", job.path, (await job.command("replay")).said);

  console.log("\n5. Count\n");
  await printAudit(features, await job.readOutputs(), queue);
  printNextSteps(job, copy.path);
});
