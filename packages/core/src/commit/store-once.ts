import type { Failure } from "../failure/failure.ts";
import type { Results } from "../session/results.ts";
import type { Session } from "../session/session.ts";
import type { FinishedRecord, Receipt, ReceiptOptions, ReceiptSink } from "./receipts.ts";

/** How a host names its records to a {@link ReceiptSink}, and what it notes of them. */
export interface StoreOnceOptions<Rec> extends ReceiptOptions {
  readonly describe: (record: Rec) => Omit<FinishedRecord<never>, "outputs">;
  readonly noteOf: (failures: readonly Failure[]) => string;
}

/**
 * Stores a batch's outputs with a receipt for each record, and gives the receipts in the order of the records. Refused
 * outputs become failures. It stands for stage 2 of a `Committer`, which is then given no outputs.
 */
export async function storeOnce<Out, Rec>(
  session: Session<Out>,
  sink: ReceiptSink<Out>,
  results: Results<Out, Rec>,
  { describe, noteOf, ...options }: StoreOnceOptions<Rec>,
): Promise<Receipt[]> {
  const finished = Array.from(results.byRecord(), ({ record, items }) => ({
    record,
    items,
    outputs: items.filter(({ failure }) => !failure),
    undo: (): void => {},
  }));
  try {
    return await sink.writeOnce(
      finished.map(({ record, outputs }) => ({
        ...describe(record),
        outputs: outputs.map(({ value }) => value),
      })),
      (index, refusals) => {
        const one = finished[index]!;
        one.undo();
        one.undo = session.refuse(one.outputs, refusals, sink.name);
        return noteOf(one.items.flatMap(({ failure }) => failure ?? []));
      },
      options,
    );
  } catch (error) {
    // The caller may try again.
    for (const { undo } of finished) undo();
    throw error;
  }
}
