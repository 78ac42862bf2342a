import job from "./job.ts";

await job.run();
await job.close();
