import { CollectionComposer } from "@spillway/core";

/** Fails on every order until `FIXED` is set. */
const pricing: CollectionComposer<{ id: number }, string> = CollectionComposer.create<string>()
  .map("Parse", (line) => JSON.parse(line) as { id: number; currency: string })
  .map("Price", ({ id, currency }) => {
    if (!process.env.FIXED) throw new RangeError(`No rate for ${currency} in order ${id}`);
    return { id };
  });

export default pricing;
