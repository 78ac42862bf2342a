// Each field is named here, so that nothing reaches the browser by being added to Failure.
import { Failure, type HeldKey, type Preview } from "@spillway/core";
import { restartOf } from "@spillway/core/internal";
import type { Detail, ErrorLabel, KeyRow, Row, Trial } from "./api.ts";

const LABEL_LENGTH = 300;
const TRIAL_LENGTH = 4000;
const MOST_IN_TRIAL = 5;

export function shortened(text: string, length: number = LABEL_LENGTH): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function toErrorLabel(failure: Failure): ErrorLabel {
  return {
    fingerprint: failure.fingerprint,
    step: failure.pipelineStep,
    type: failure.exceptionType,
    message: shortened(failure.exceptionMessage),
  };
}

export function toRow(failure: Failure): Row {
  return {
    ...toErrorLabel(failure),
    id: failure.id,
    time: failure.timestamp.getTime(),
    element: shortened(textOf(failure, failure.edit?.element === "origin")),
    edited: failure.edit !== null,
  };
}

export function toKeyRow({ keyHash, count, first }: HeldKey): KeyRow {
  return { key: shortened(first.key ?? keyHash), hash: keyHash, count, first: toRow(first) };
}

export function toDetail(failure: Failure, key: HeldKey | undefined): Detail {
  const { edit } = failure;
  return {
    ...toRow(failure),
    message: failure.exceptionMessage,
    element: failure.inputElement,
    job: failure.job,
    pipeline: failure.pipeline,
    origin: failure.originElement,
    trace: failure.stackTrace,
    attempts: failure.attempts,
    firstTime: failure.firstFailedAt.getTime(),
    context: failure.context,
    key: key ? toKeyRow(key) : null,
    edit: edit && {
      time: Date.parse(edit.at),
      before: edit.originalText,
      after: textOf(failure, edit.element === "origin"),
    },
    restart: toRestart(failure),
  };
}

function toRestart(failure: Failure): Detail["restart"] {
  const restart = restartOf(failure);
  if (!("reason" in restart)) return { from: restart.from, step: restart.step ?? failure.pipelineStep };
  const canBeMended = !("reason" in restartOf(failure, undefined, true));
  return { reason: canBeMended ? "The record could not be read. Mend it with Edit first." : restart.reason };
}

/** `failure` is the one that was tried, unless that has left the queue since. */
export function toTrial({ id, outputs, filtered, failures, skipped }: Preview, failure?: Failure): Trial {
  const restart = failure && restartOf(failure);
  const fromOrigin = restart !== undefined && "from" in restart && restart.from === "origin";
  return {
    id,
    element: failure ? shortened(textOf(failure, fromOrigin), TRIAL_LENGTH) : id,
    // Printed as an element is, which masks it and gives only the length of bytes.
    outputs: outputs
      .slice(0, MOST_IN_TRIAL)
      .map((output) => shortened(Failure.from("", output, "").inputElement, TRIAL_LENGTH)),
    outputCount: outputs.length,
    filtered,
    errors: failures.slice(0, MOST_IN_TRIAL).map(toErrorLabel),
    errorCount: failures.length,
    skipped: skipped ?? null,
  };
}

function textOf(failure: Failure, origin: boolean): string {
  return (origin ? failure.originElement : null) ?? failure.inputElement;
}
