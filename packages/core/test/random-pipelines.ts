import fc from "fast-check";
import { CollectionComposer } from "../src/index.ts";
import { delay, range } from "./support.ts";

/**
 * Random pipelines over `{ path }` elements. Each step adds to the path, by mutation, so every element is unique and
 * a lost snapshot shows. What a step does with an element depends only on the step's seed and that path.
 */

const KINDS = ["map", "filter", "flatMap", "mapBatch", "apply", "validate"];

const stepArbitrary = fc.record({
  kind: fc.constantFrom(...KINDS),
  seed: fc.nat(),
  failsOneIn: fc.constantFrom(2, 5, 1000),
  maxDelayMs: fc.constantFrom(0, 0, 5, 200),
  attempts: fc.constantFrom(1, 1, 2, 3),
  retryDelayMs: fc.constantFrom(0, 30),
  timeoutMs: fc.constantFrom(undefined, 1000),
  rate: fc.constantFrom(undefined, undefined, { limit: 3, perMs: 20 }),
  size: fc.integer({ min: 1, max: 6 }),
  maxWaitMs: fc.constantFrom(0, 10, 1000),
  takesOrigin: fc.nat(3).map((n) => n === 0),
});

export const pipelineArbitrary = fc.record({
  steps: fc.array(stepArbitrary, { maxLength: 5 }),
  elements: fc.nat(14),
  source: fc.constantFrom("array", "async", "records"),
  concurrency: fc.constantFrom(1, 2, 5, 50),
  ordered: fc.boolean(),
  sinkDelayMs: fc.constantFrom(0, 7, 300),
});

/** A number below `bound` that depends only on the parts. */
export function choose(bound, ...parts) {
  let hash = 7;
  for (const char of parts.join()) hash = Math.imul(hash ^ char.charCodeAt(0), 0x9e3779b1) >>> 3;
  return hash % bound;
}

/** How many attempts at an element throw before one succeeds. Only a whole batch can be retried. */
function throwsOf(step, path) {
  if (choose(step.failsOneIn, step.seed, path, "fails") > 0) return 0;
  const seesAttempt = step.kind !== "mapBatch" && step.kind !== "validate";
  return seesAttempt ? 1 + choose(3, step.seed, path, "times") : Infinity;
}

/** The paths that an element becomes when its step succeeds. */
function childrenOf(step, path) {
  if (step.kind === "filter") return choose(4, step.seed, path) === 0 ? [] : [`${path}.0`];
  const count = step.kind === "flatMap" || step.kind === "apply" ? choose(4, step.seed, path) : 1;
  return range(count).map((index) => `${path}.${index}`);
}

/** Adds a step to a composer. With `isFixed` it never fails. */
function addStep(composer, step, name, isFixed) {
  const { kind, seed, maxDelayMs, timeoutMs, rate, size, maxWaitMs } = step;
  const options = { retry: { attempts: step.attempts, delayMs: step.retryDelayMs }, timeoutMs, rate };
  const after = (key, work) => {
    const ms = choose(maxDelayMs + 1, seed, key, "delay");
    return ms % 3 === 0 ? work() : delay(ms).then(work);
  };
  const expand = (element, attempt) => {
    const { path } = element;
    const children = childrenOf(step, path);
    element.path = children[0] ?? "dropped";
    if (!isFixed && attempt <= throwsOf(step, path)) throw new Error(`${name} refused ${path}`);
    return children.map((child, index) => (index === 0 ? element : { path: child }));
  };
  const run = (element, attempt, shape) => {
    const hangs = timeoutMs && !isFixed && attempt <= throwsOf(step, element.path) && seed % 2;
    const work = () => shape(expand(element, attempt));
    return hangs ? delay(timeoutMs + 50).then(work) : after(element.path, work);
  };
  const first = (children) => children[0];
  const all = (children) => children;

  if (kind === "map" || kind === "filter") {
    return composer[kind](name, (element, { attempt }) => run(element, attempt, first), options);
  }
  if (kind === "flatMap") {
    return composer.flatMap(name, (element, { attempt }) => run(element, attempt, all), options);
  }
  if (kind === "apply") {
    const process = (element, _, { attempt }) => run(element, attempt, all);
    return composer.apply(name, { process, flush: () => after("flush", () => {}) }, options);
  }
  if (kind === "validate") {
    const validate = (element) => run(element, 1, ([value]) => ({ value }));
    return composer.validate(name, { "~standard": { validate } }, options);
  }
  const itemized = (element) => {
    try {
      return expand(element, 1)[0];
    } catch (error) {
      return error;
    }
  };
  const mapAll = (batch, { attempt }) =>
    after(batch[0].path, () => {
      const results = batch.map(itemized);
      if (attempt < step.attempts) throw new Error("The whole call failed");
      return results;
    });
  return composer.mapBatch(name, mapAll, { ...options, size, maxWaitMs });
}

/** The composer of a pipeline, in which the steps for which `isFixed(index)` holds never fail. */
export function composerOf(
  { steps, concurrency, ordered },
  isFixed = (_index) => false,
  start = CollectionComposer.create()
    .withEncodedElements()
    .withInputElementToString((element) => element.path),
) {
  return steps.reduce(
    (composer, step, index) =>
      addStep(step.takesOrigin ? composer.withOriginElement() : composer, step, `S${index}`, isFixed(index)),
    start.withConcurrency(concurrency, { ordered }),
  );
}

export function sourceOf({ elements, source }) {
  const values = range(elements).map((index) => ({ path: String(index) }));
  async function* slowly(items) {
    for (const [index, item] of items.entries()) yield await delay(choose(3, index) * 15).then(() => item);
  }
  if (source === "array") return values;
  if (source === "async") return slowly(values);
  const batches = range(Math.ceil(elements / 3)).map((index) => values.slice(index * 3, index * 3 + 3));
  return { batches: () => slowly(batches.map((batch) => batch.map((value) => ({ value })))) };
}

/** The plain loop that the engine must agree with: the results of each source element, and the counts. */
export function reference({ steps, elements }, isFixed = false) {
  const counts = steps.map((_, index) => ({
    name: `S${index}`,
    inputs: 0,
    outputs: 0,
    filtered: 0,
    failures: 0,
  }));
  const retries = steps.map(() => 0);

  function resultsOf(path, index, origin, fannedOut) {
    const step = steps[index];
    if (!step) return [{ output: path }];
    if (step.takesOrigin) [origin, fannedOut] = [path, false];
    const count = counts[index];
    const throws = isFixed ? 0 : throwsOf(step, path);
    count.inputs++;
    retries[index] += Math.min(throws, step.attempts - 1);
    if (throws >= step.attempts) {
      count.failures++;
      return [{ input: path, step: count.name, origin, fannedOut, attempts: step.attempts }];
    }
    const children = childrenOf(step, path);
    count.outputs += children.length;
    if (children.length === 0) count.filtered++;
    return children.flatMap((child) => resultsOf(child, index + 1, origin, fannedOut || children.length > 1));
  }

  return {
    results: range(elements).map((index) => resultsOf(String(index), 0, null, false)),
    counts,
    retries,
  };
}
