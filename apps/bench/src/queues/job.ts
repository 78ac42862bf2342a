// The module that the commands are given. Its environment says where its queue is.
import { CollectionComposer, defineJob, type Job } from "@spillway/core";
import { type Place, places } from "./places.ts";

const { queue, close } = await places[process.env.PLACE as Place](JSON.parse(process.env.SHARED!));

const job: Job = defineJob({
  name: "orders",
  pipeline: CollectionComposer.create(),
  deadLetters: queue,
  close,
});
export default job;
