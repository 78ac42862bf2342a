import { planOf, sourceOf } from "../composer/collection-composer.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Plan } from "../engine/plan.ts";
import type { Sink } from "../engine/sink.ts";
import type { Failure } from "../failure/failure.ts";
import { checkSink, checkWritable, failureSinkList } from "../session/sinks.ts";
import { checkInput, type Input } from "../session/source-reader.ts";
import type { JobOptions, Part } from "./job.ts";

/** The options of a job that may lack a pipeline, as one that stands for a bare queue does. */
export type PartOptions = Omit<JobOptions<never, unknown>, "pipeline" | "source" | "outputs"> & {
  readonly pipeline?: JobOptions<never, unknown>["pipeline"] | undefined;
  readonly source?: Part<Input<unknown>> | undefined;
  readonly outputs?: Part<Sink<never>> | undefined;
};

type PartName = "source" | "pipeline" | "outputs" | "deadLetters" | "failures";

/** A job's parts, each made and checked when it is first needed. */
export class Parts {
  readonly name: string;
  readonly #options: PartOptions;
  readonly #made = new Map<PartName, Promise<unknown>>();

  constructor(options: PartOptions) {
    this.name = options.name;
    this.#options = options;
  }

  get hasPipeline(): boolean {
    return this.#options.pipeline !== undefined;
  }

  get areOutputsLazy(): boolean {
    return typeof this.#options.outputs === "function";
  }

  async plan(): Promise<Plan> {
    if (!this.hasPipeline)
      throw new TypeError(`Cannot run the failures of "${this.name}" without a pipeline.`);
    return planOf((await this.#part("pipeline"))!);
  }

  async source(): Promise<Input<unknown> | undefined> {
    const pipeline = this.#options.source === undefined && (await this.#part("pipeline"));
    const source = pipeline ? sourceOf(pipeline) : await this.#part("source");
    if (source !== undefined) checkInput(source);
    return source;
  }

  async outputs(): Promise<Sink<unknown> | undefined> {
    const outputs = await this.#part("outputs");
    if (outputs !== undefined) checkSink("outputs", outputs);
    return outputs as Sink<unknown> | undefined;
  }

  async queue(): Promise<DeadLetterQueue> {
    const queue = await this.#part("deadLetters");
    if ((["write", "read", "remove"] as const).every((member) => typeof queue?.[member] === "function"))
      return queue;
    throw new TypeError(
      "deadLetters must be a queue, such as fileDeadLetters(path): it needs write, read and remove.",
    );
  }

  /** The sinks of failures besides the queue. */
  async failures(): Promise<Sink<Failure>[]> {
    const queue = await this.queue();
    return failureSinkList(await this.#part("failures"), false).filter((sink) => sink !== queue);
  }

  /** Rejects if a sink already knows that it cannot be written to. */
  async checkWritable(): Promise<void> {
    await checkWritable([await this.outputs(), await this.queue(), ...(await this.failures())]);
  }

  /** Closes every sink that exists, even if one throws, and then throws the first error. A thread's `sinks` are unused. */
  async close({ sinks: ownsSinks = true }: { readonly sinks?: boolean } = {}): Promise<void> {
    const errors: unknown[] = [];
    const sinks = new Set<Sink<never> | undefined>();
    for (const name of ownsSinks ? (["outputs", "failures", "deadLetters"] as const) : []) {
      const given = this.#options[name];
      const made = typeof given === "function" ? await this.#made.get(name)?.catch(() => undefined) : given;
      // A file sink opens nothing until it is used, and closing one would create its file.
      if (name === "outputs" && !this.#made.has(name) && (made as Sink<never> | undefined)?.files) continue;
      for (const sink of [made].flat()) sinks.add(sink as Sink<never> | undefined);
    }
    for (const close of [
      ...Array.from(sinks, (sink) => () => sink?.close?.()),
      () => this.#options.close?.(),
    ]) {
      try {
        await close();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  #part<Name extends PartName>(name: Name): Promise<Exclude<PartOptions[Name], () => unknown>> {
    let made = this.#made.get(name);
    if (!made) {
      const given: unknown = this.#options[name];
      made = Promise.resolve().then(() => (typeof given === "function" ? given() : given));
      this.#made.set(name, made);
      // A server that was away may be back at the next call.
      made.catch(() => this.#made.delete(name));
    }
    return made as never;
  }
}
