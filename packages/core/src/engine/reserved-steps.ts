/** The step of a record that could not be read. */
export const SOURCE_STEP = "(source)";
/** The step of a record that kills its consumer. */
export const DELIVERY_STEP = "(delivery)";
/** The step of an output that its sink refused. */
export const OUTPUT_STEP = "(output)";
/** The step of an element that did not run, since an earlier one with its key has failed. */
export const HELD_STEP = "(held)";
