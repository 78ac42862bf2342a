import type { OutputEncoding, ResumableSink } from "../commit/ledger.ts";
import { nextTurn } from "../engine/clock.ts";
import { anyOf } from "../engine/signals.ts";
import type { Source } from "../engine/source.ts";
import type { Parts } from "../job/parts.ts";
import { Session } from "../session/session.ts";
import { Inbox } from "./inbox.ts";
import type { Briefing, FromThread, Piece, ToThread } from "./messages.ts";
import { type PackedError, packError, unpackRefusal } from "./packing.ts";
import { Pieces } from "./pieces.ts";
import type { ThreadHost } from "./seam.ts";
import { sharedStreak, shareRates } from "./shared-memory.ts";

/** The steps of a job within one thread, which stores nothing. */
interface Steps {
  readonly session: Session;
  readonly inbox: Inbox;
  readonly pieces: Pieces;
  readonly encoding: OutputEncoding<unknown> | undefined;
}

/** Runs the records that the main thread sends through a job's steps, until it says that the run is over. */
export class Server {
  readonly #parts: Parts;
  readonly #host: ThreadHost;
  readonly #stop = new AbortController();
  readonly #cancel = new AbortController();
  #steps: Steps | undefined;
  #working: Promise<void> | undefined;
  #hasLayout = false;

  constructor(parts: Parts, host: ThreadHost) {
    this.#parts = parts;
    this.#host = host;
    host.listen((message) => this.#receive(message as ToThread));
  }

  /** Tells the user something, once for all threads. */
  notify(notice: string): void {
    this.#post({ type: "notice", notice });
  }

  #receive(message: ToThread): void {
    const steps = this.#steps;
    switch (message.type) {
      case "brief":
        this.#working = this.#work(message.briefing);
        return;
      case "layout":
        this.#hasLayout = true;
        return steps!.encoding!.adopt(message.layout);
      case "order":
        steps!.pieces.forgetUpTo(message.committed);
        return steps!.inbox.add(message.order);
      case "refuse": {
        const failures = steps!.pieces.refuse(message.piece, message.refusals.map(unpackRefusal));
        return this.#post({ type: "refused", failures });
      }
      case "stop":
        return this.#stop.abort();
      case "cancel":
        return this.#cancel.abort();
      case "close":
        return void this.#close();
    }
  }

  async #work(briefing: Briefing): Promise<void> {
    const signal = anyOf(this.#cancel.signal, this.#host.signal);
    const stop = this.#stop.signal;
    let error: PackedError | undefined;
    this.#host.expect(false);
    try {
      const steps = (this.#steps = await this.#load(briefing));
      await steps.session.open(signal);
      steps.inbox.ask();
      while (!stop.aborted) {
        await steps.session.run(steps.inbox, {
          signal,
          stop,
          store: (results) => this.#send(steps, steps.pieces.cut(results, steps.inbox.unfinished)),
        });
      }
    } catch (thrown) {
      if (!this.#cancel.signal.aborted || thrown !== this.#cancel.signal.reason) error = packError(thrown);
    }
    this.#host.expect(true);
    this.#post({ type: "halted", error });
  }

  async #load({ job, steps, memory, outputs, refusesLater, sinkName }: Briefing): Promise<Steps> {
    const parts = this.#parts;
    const plan = await parts.plan();
    if (JSON.stringify(plan.steps.map(({ name }) => name)) !== JSON.stringify(steps)) {
      throw new Error(
        `The job "${job}" has other steps in a thread than in the main one. Was its module changed during the run? Run it again to go on.`,
      );
    }
    shareRates(plan, memory);
    const session = new Session(
      { ...plan, failureLimit: undefined },
      {
        job,
        bytes: "default",
        breakers: true,
        streakOf: (index) => sharedStreak(memory, index),
        onPause: (reason) => this.#post({ type: "pause", reason }),
        warn: (notice) => this.notify(notice),
      },
    );
    session.keepUnbroken();
    const encoding =
      outputs === "encoded" ? ((await parts.outputs()) as ResumableSink<unknown>).encoding : undefined;
    const options = { outputs, refusesLater, encoding, sinkName, isProxy: this.#host.isProxy };
    return {
      session,
      encoding,
      inbox: new Inbox(this.#host, (await parts.source()) as Source<unknown>),
      pieces: new Pieces(session, options, plan.failureLimit !== undefined),
    };
  }

  async #send({ session, encoding }: Steps, pieces: readonly Piece[]): Promise<void> {
    // A rejection that a step has left unhandled kills the thread here, while its record is still a suspect.
    await new Promise<void>(nextTurn);
    const layout = this.#hasLayout ? undefined : encoding?.layout();
    if (layout !== undefined) {
      this.#hasLayout = true;
      this.#post({ type: "layout", layout });
    }
    this.#post({ type: "pieces", pieces, steps: session.stats.steps });
  }

  async #close(): Promise<void> {
    this.#cancel.abort();
    await this.#working;
    this.#host.expect(false);
    const errors: unknown[] = [];
    await this.#steps?.session.close().catch((error: unknown) => errors.push(error));
    await this.#parts.close({ sinks: false }).catch((error: unknown) => errors.push(error));
    await this.#host.flush();
    this.#post({ type: "closed", error: errors.length > 0 ? packError(errors[0]) : undefined });
  }

  #post(message: FromThread): void {
    this.#host.post(message);
  }
}
