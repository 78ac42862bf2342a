import type { InputFlags, OutputFlags, RedisFlags } from "../arguments/options.ts";

/** The options of `run`. */
export interface RunFlags extends InputFlags, OutputFlags, RedisFlags {
  readonly deadLetters?: string;
  readonly again?: true | readonly string[];
  readonly continue?: true;
  readonly threads?: number | "auto";
  readonly maxFailures?: number;
  readonly healthPort?: number;
  readonly healthHost?: string;
  /** In milliseconds. */
  readonly stuckAfter?: number;
  readonly json?: true;
}
