// Each field is named here, so that nothing reaches the browser by being added to Failure.
import type { Failure } from "@spillway/core";
import { restartOf } from "@spillway/core/internal";
import type { CauseLabel, Detail, Row } from "./api.ts";

const PREVIEW_LENGTH = 300;

const preview = (text: string): string =>
  text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;

export function toCauseLabel(failure: Failure): CauseLabel {
  return {
    fingerprint: failure.fingerprint,
    step: failure.pipelineStep,
    type: failure.exceptionType,
    message: preview(failure.exceptionMessage),
  };
}

export function toRow(failure: Failure): Row {
  return {
    ...toCauseLabel(failure),
    id: failure.id,
    time: failure.timestamp.getTime(),
    element: preview(failure.inputElement),
  };
}

export function toDetail(failure: Failure): Detail {
  const restart = restartOf(failure);
  return {
    ...toRow(failure),
    message: failure.exceptionMessage,
    element: failure.inputElement,
    pipeline: failure.pipeline,
    origin: failure.originElement,
    trace: failure.stackTrace,
    attempts: failure.attempts,
    context: failure.context,
    restart:
      "reason" in restart
        ? { reason: restart.reason }
        : { from: restart.from, step: restart.step ?? failure.pipelineStep },
  };
}
