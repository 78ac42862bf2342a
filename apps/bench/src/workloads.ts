/** Three named steps and their input. The types between steps are left open, so any workload fits any pipeline. */
export interface Workload<Input = unknown> {
  readonly steps: readonly [Step, Step, Step];
  /** `count` elements, of which the share `failing` (0 to 1) fail, evenly spread. */
  readonly input: (count: number, failing: number) => Input[];
}

/** A step's name and function. */
export interface Step {
  readonly name: string;
  readonly fn: (element: unknown) => unknown;
}

function step<In>(name: string, fn: (element: In) => unknown): Step {
  return { name, fn: fn as Step["fn"] };
}

/** An input whose elements `make` gives, with the bad ones evenly spread. */
export function inputOf<Input>(make: (id: number, bad: boolean) => Input): Workload<Input>["input"] {
  return (count, failing) =>
    Array.from({ length: count }, (_, id) =>
      make(id, Math.floor((id + 1) * failing) > Math.floor(id * failing)),
    );
}

interface Reading {
  id: number;
  value: number;
}

/** Arithmetic on small objects, where a library's own cost shows most. */
export const light: Workload<Reading> = {
  input: inputOf((id, bad) => ({ id, value: bad ? -1 : id % 1000 })),
  steps: [
    step("Scale", ({ id, value }: Reading) => ({ id, value: value * 3 })),
    step("Check", (reading: Reading) => {
      if (reading.value < 0) throw new RangeError(`Reading ${reading.id} is negative`);
      return reading;
    }),
    step("Offset", ({ id, value }: Reading) => ({ id, total: value + 7 })),
  ],
};

interface Order {
  id: number;
  customer: { name: string; country: string };
  items: { sku: string; quantity: number; cents: number }[];
}

/** One order as a line of JSON. Of the bad ones, half are cut short and half have no items. */
function orderLine(id: number, bad: boolean): string {
  const cut = bad && ((Math.imul(id, 0x9e3779b1) >>> 16) & 1) === 0;
  const items = [
    { sku: `A-${id % 977}`, quantity: 1 + (id % 3), cents: 1250 },
    { sku: `B-${id % 313}`, quantity: 2, cents: 399 + (id % 50) },
  ];
  const line = JSON.stringify({
    id,
    placedAt: new Date(1_700_000_000_000 + id * 1000).toISOString(),
    customer: { name: `Customer ${id % 5000}`, country: id % 2 ? "FR" : "JP" },
    items: bad && !cut ? [] : items,
    note: "Leave the parcel at the side door if nobody answers",
  });
  return cut ? line.slice(0, -10) : line;
}

/** Parse, check and reshape a record of a few hundred bytes. */
export const json: Workload<string> = {
  input: inputOf(orderLine),
  steps: [
    step("Parse", (line: string) => JSON.parse(line)),
    step("Check", (order: Order) => {
      if (order.items.length === 0) throw new RangeError(`Order ${order.id} has no items`);
      return order;
    }),
    step("Reshape", ({ id, customer, items }: Order) => ({
      id,
      country: customer.country,
      cents: items.reduce((sum, item) => sum + item.quantity * item.cents, 0),
    })),
  ],
};

/** The light work on lines of about 20 bytes, for a broker. */
export const tiny: Workload<string> = {
  input: (count, failing) => light.input(count, failing).map((reading) => JSON.stringify(reading)),
  steps: [json.steps[0], light.steps[1], light.steps[2]],
};

const words: Workload<string> = {
  input: inputOf((id, bad) => (bad ? "" : `word ${id}`)),
  steps: [
    step("Split", (text: string) => text.split(" ")),
    step("Second", (parts: string[]) => parts[1]!.length),
    step("Wrap", (length: number) => [length]),
  ],
};

const numbers: Workload<number> = {
  input: inputOf((id, bad) => (bad ? 0.5 : id)),
  steps: [
    step("Widen", (value: number) => BigInt(value)),
    step("Print", (value: bigint) => value.toString(16)),
    step("Label", (hex: string) => ({ hex })),
  ],
};

/** Every workload, with two that serve only to warm libraries up. */
export const workloads: readonly Workload[] = [words, numbers, light, json];

/** The same work with each step returning a promise. */
export function asAsync({ input, steps: [first, second, third] }: Workload): Workload {
  // Three functions rather than one made thrice, so that each call site sees a single step.
  return {
    input,
    steps: [
      step(first.name, async (element) => first.fn(element)),
      step(second.name, async (element) => second.fn(element)),
      step(third.name, async (element) => third.fn(element)),
    ],
  };
}
