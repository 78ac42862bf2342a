import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Checkpoint, EncodedOutputs, Ledger, LedgerOptions, QueueChange, Refusal } from "@spillway/core";
import { isOutOfRoom } from "@spillway/core/internal";
import { fileError, hasCode } from "../file-error.ts";
import { type FileLock, lockByName } from "../file-lock.ts";
import { createParents, realPath } from "../folders.ts";
import { pathText } from "../path-text.ts";
import { type Entry, Journal } from "./journal.ts";
import { NotAppendedError, type OutputFile, type Place } from "./output-file.ts";
import { decodeChange, encodeChange } from "./stored-change.ts";

export const LEDGER_SUFFIX = ".spillway";
const MOST_PEEKS = 5;

interface JobRecord {
  readonly job: string;
  readonly state: string;
  /** Left out until the job has stored an output. */
  readonly outputs?: "stored" | "gone" | undefined;
  /** Its pending change in base64, while another job is the one that writes. */
  readonly pending?: string | undefined;
}

/** A journal's value. Its attachments are the `outputs` being appended, and the writer's pending `change`. */
interface Contents {
  readonly jobs: readonly JobRecord[];
  readonly writer: string;
  /** Where the attached outputs go, and the writer's record before their commit. */
  readonly append?: { readonly place: Place; readonly before: JobRecord | undefined } | undefined;
}

/**
 * Opens the ledger in the file `owner + suffix`. With an output, a commit is first stored whole in the journal and
 * then appended, so that whoever opens the ledger after a crash can finish the append.
 */
export async function openLedger<T>(
  owner: string,
  suffix: string,
  options: LedgerOptions,
  output?: OutputFile<T>,
): Promise<Ledger<T>> {
  let lock: FileLock | undefined;
  let journal: Journal<Contents> | undefined;
  try {
    await createParents(owner);
    lock = await lockByName(owner, `${suffix}.lock`, options);
    journal = Journal.open(owner + suffix, owner);
    return await new FileLedger(options.job, owner, lock, journal, output).recover();
  } catch (error) {
    journal?.close();
    lock?.release();
    options.signal?.throwIfAborted();
    throw fileError("write to", owner, error);
  }
}

/**
 * The names of the jobs that have committed to an output file. It takes no lock.
 *
 * @example
 * await jobsOf("out/orders.jsonl"); // ["orders"]
 */
export async function jobsOf(output: string | URL): Promise<string[]> {
  const path = realPath(resolve(pathText(output))) + LEDGER_SUFFIX;
  for (let attempt = 1; ; attempt++) {
    try {
      return Journal.peek<Contents>(path)?.jobs.map(({ job }) => job) ?? [];
    } catch (error) {
      if (hasCode(error, "ENOENT", "ENOTDIR")) return [];
      if (attempt === MOST_PEEKS) throw fileError("read", path, error);
      await sleep(attempt);
    }
  }
}

class FileLedger<T> implements Ledger<T> {
  state: string | undefined;
  readonly others = new Map<string, string>();
  pending: QueueChange | undefined;
  outputsAreGone = false;
  readonly changesQueue = false;
  readonly refusesAtCommit = false;

  readonly #job: string;
  readonly #name: string;
  readonly #lock: FileLock;
  readonly #journal: Journal<Contents>;
  readonly #output: OutputFile<T> | undefined;
  readonly #records = new Map<string, JobRecord>();
  #change: readonly Uint8Array[] | undefined;
  /** The journal may hold a commit that only recovery can finish, and so must stay as it is. */
  #isInDoubt = false;
  #wasEmptied = false;
  #isClosed = false;

  constructor(job: string, name: string, lock: FileLock, journal: Journal<Contents>, output?: OutputFile<T>) {
    this.#job = job;
    this.#name = name;
    this.#lock = lock;
    this.#journal = journal;
    this.#output = output;
  }

  async recover(): Promise<this> {
    const entry = this.#journal.read();
    const records = this.#records;
    if (entry) await this.#finishCommit(entry);
    this.#wasEmptied = this.#output?.inspect().isEmpty ?? false;
    for (const [job, record] of records) {
      if (job !== this.#job) this.others.set(job, record.state);
    }
    const own = records.get(this.#job);
    this.state = own?.state;
    this.outputsAreGone = own?.outputs === "gone" || (own?.outputs === "stored" && this.#wasEmptied);
    if (own?.pending) {
      const stored = Buffer.from(own.pending, "base64");
      this.#change = [stored];
      this.pending = await decodeChange(stored);
      records.set(this.#job, { ...own, pending: undefined });
    }
    if (!entry) await this.#journal.rewrite(this.#entry());
    else if (own?.pending && entry.value.writer !== this.#job) await this.#journal.rewrite(this.#entry());
    else await this.#tidy();
    return this;
  }

  encode(outputs: readonly T[]): EncodedOutputs {
    return this.#output?.encode(outputs) ?? { payload: [], size: 0, refusals: [] };
  }

  async commit(
    batches: readonly EncodedOutputs[],
    conclude: (refusals: readonly (readonly Refusal[])[]) => Checkpoint | Promise<Checkpoint>,
  ): Promise<void> {
    const { state, change } = await conclude(batches.map(() => []));
    const pieces = batches.flatMap(({ payload }) => payload as Uint8Array[]);
    // Noted only now, so that a file which is put back before any commit counts as never gone.
    for (const [job, record] of this.#wasEmptied ? this.#records : []) {
      if (record.outputs) this.#records.set(job, { ...record, outputs: "gone" });
    }
    this.#wasEmptied = false;
    const before = this.#records.get(this.#job);
    const hasOutputs = pieces.length > 0 || before?.outputs === "stored";
    const record: JobRecord = { job: this.#job, state, outputs: hasOutputs ? "stored" : undefined };
    const jobs = [...new Map(this.#records).set(this.#job, record).values()];
    const attachments = { change: encodeChange(change) };
    try {
      this.#lock.confirm();
      this.#isInDoubt = true;
      if (!this.#output || pieces.length === 0) {
        await this.#journal.write({ value: { jobs, writer: this.#job }, attachments });
      } else {
        await this.#output.append(pieces, (place, outputs) =>
          this.#journal.write({
            value: { jobs, writer: this.#job, append: { place, before } },
            attachments: { ...attachments, outputs },
          }),
        );
        this.#journal.drop("outputs", { wipe: false });
      }
    } catch (error) {
      if (!(error instanceof NotAppendedError)) throw fileError("write to", this.#name, error);
      await this.#journal.revoke().then(
        () => (this.#isInDoubt = false),
        () => {},
      );
      throw fileError("write to", this.#name, error.cause);
    }
    this.#isInDoubt = false;
    this.#records.set(this.#job, record);
    this.#change = attachments.change;
  }

  async settle(): Promise<void> {
    if (!this.#change) return;
    this.#change = undefined;
    try {
      this.#journal.drop("change", { wipe: true });
    } catch (error) {
      throw fileError("write to", this.#name, error);
    }
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    try {
      this.#lock.confirm();
      await this.#tidy();
    } catch {
      // Every commit is stored, and whoever opens the ledger next tidies it.
    } finally {
      this.#journal.close();
      this.#lock.release();
    }
  }

  async #finishCommit({ value, attachments }: Entry<Contents>): Promise<void> {
    const { jobs, writer, append } = value;
    if (attachments.outputs || attachments.change) await this.#journal.sync();
    const pending = attachments.change && Buffer.concat(attachments.change).toString("base64");
    for (const record of jobs) {
      this.#records.set(record.job, record.job === writer ? { ...record, pending } : record);
    }
    if (!append || !attachments.outputs || !this.#output) return;
    if (await this.#output.finishAppend(append.place, Buffer.concat(attachments.outputs))) {
      return this.#journal.drop("outputs", { wipe: false });
    }
    // The file is gone, and may never have had these outputs: their records are not done.
    if (append.before) this.#records.set(writer, append.before);
    else this.#records.delete(writer);
    // It may yet be put back.
    this.#isInDoubt = true;
  }

  /** Leaves no copy of an output, nor of a failure that is not pending. A full disk must not stop a purge. */
  async #tidy(): Promise<void> {
    if (this.#isInDoubt || this.#journal.isTidy) return;
    try {
      await this.#journal.rewrite(this.#entry());
    } catch (error) {
      if (!isOutOfRoom(error)) throw error;
      this.#journal.wipeOthers();
    }
  }

  #entry(): Entry<Contents> {
    return {
      value: { jobs: [...this.#records.values()], writer: this.#job },
      attachments: { change: this.#change },
    };
  }
}
