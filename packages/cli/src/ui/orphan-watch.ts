// A thread of a task's process. If the server is killed, a step stuck in a loop would keep the job's locks for good.
import { workerData } from "node:worker_threads";

const server = workerData as number;

setInterval(() => {
  if (process.ppid !== server) process.kill(process.pid, "SIGKILL");
}, 500);
