/** More is better for `elements/s`; less is better for the others. */
export type Unit = "ns/element" | "elements/s" | "ms" | "MB" | "kB";

/** What a contestant is told. */
export interface Trial {
  /** `--quick` was given: use a small input. */
  readonly quick: boolean;
  /** What the suite's `setUp` returned, such as a server's address. */
  readonly shared: Readonly<Record<string, string>>;
}

/** What a contestant reports. */
export interface Measurement {
  /** In the row's unit. */
  readonly value: number;
  /** A hash of the results, which must be the same throughout a row. */
  readonly digest?: string;
}

/** Takes one measurement, in a process of its own. */
export type Contestant = (trial: Trial) => Promise<Measurement>;

/** A target beside its result. */
export interface Verdict {
  /** The contestant that is judged. */
  readonly subject: string;
  readonly goal: string;
  readonly measured: number;
  readonly met: boolean;
}

/** Judges a row by its contestants' medians. */
export type Target = (medianOf: (contestant: string) => number, unit: Unit) => Verdict;

/** One piece of work, done by each contestant. */
export interface Row {
  readonly name: string;
  readonly unit: Unit;
  readonly contestants: Readonly<Record<string, Contestant>>;
  readonly targets: readonly Target[];
  /** The contestant of whose figure the report shows the others as multiples: Spillway by default. */
  readonly baseline?: string;
  /** Caps the rounds, for a row that is slow or does not vary. */
  readonly maxRounds?: number;
}

/** Rows that belong together. */
export interface Suite {
  readonly rows: readonly Row[];
  /** Runs once, in the main process, before the suite's first row. */
  setUp?(options: {
    readonly quick: boolean;
  }): Promise<{ readonly shared: Trial["shared"]; readonly tearDown: () => Promise<void> }>;
}
