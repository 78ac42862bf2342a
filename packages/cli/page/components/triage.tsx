import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { KeyRow, Overview, Status } from "../../src/ui/api.ts";
import { isUnderWay } from "../../src/ui/operation-words.ts";
import { number, plural } from "../format.ts";
import { useAnswer } from "../hooks/use-answer.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { usePlace } from "../hooks/use-place.ts";
import { useRows } from "../hooks/use-rows.ts";
import { useSelection } from "../hooks/use-selection.ts";
import { filterParams, go } from "../place.ts";
import { type Chosen, post } from "../server.ts";
import { ActionButtons, type Deed } from "./action-buttons.tsx";
import { CauseList } from "./cause-list.tsx";
import { Chart } from "./chart.tsx";
import { ConfirmDialog } from "./confirm-dialog.tsx";
import { CannotList, NoFailures, NoMatches, NoneOfCause } from "./empty-lists.tsx";
import { FailureDetail } from "./failure-detail.tsx";
import { FailureList } from "./failure-list.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { HeldKeys } from "./held-keys.tsx";
import { ListHeading } from "./list-heading.tsx";
import { TryDialog } from "./try-dialog.tsx";

const CAUSES_AT_A_TIME = 100;

interface Props {
  status: Status;
  /** Whether the queue can be asked now. If not, what is shown stays. */
  reachable: boolean;
  paused: boolean;
  pollNow(this: void): void;
}

export function Triage({ status, reachable, paused, pollNow }: Props): JSX.Element {
  const { operation, resend } = status;
  const place = usePlace();
  const filters = filterParams(place);
  const [causes, setCauses] = useState(CAUSES_AT_A_TIME);
  const [attended, setAttended] = useState(false);
  const [intent, setIntent] = useState<Chosen & { readonly deed: Deed }>();

  // Even a paused page shows what an operation did.
  const changes = `${operation?.id} ${isUnderWay(operation)}`;
  const version = reachable ? String(status.revision) : "";
  const pausedVersion = useMemo(() => String(status.revision), [paused, changes]);
  const stillVersion = version && paused ? pausedVersion : version;

  const layout = { sort: place.sort, causes: String(causes), zone: String(new Date().getTimezoneOffset()) };
  const { value: overview, ...asked } = useAnswer<Overview>(
    `overview?${filterParams(place, layout)}`,
    stillVersion,
  );
  const { value: keys = [] } = useAnswer<KeyRow[]>(overview?.total ? "keys" : "", stillVersion);
  const [selection, select] = useSelection(filters, version);
  const busy = attended || selection.size > 0 || place.failure !== "";
  const rows = useRows(place, version, { busy, paused, changes });
  const problem = reachable ? (asked.problem ?? rows.problem) : undefined;

  useEffect(() => {
    document.title = overview ? `${plural(overview.total, "failure")} · Spillway` : "Spillway";
  }, [overview?.total]);

  /** Without ids, it is all that the filters list. */
  const act = (deed: Deed, ids?: readonly string[]): void =>
    setIntent({ deed, params: ids ? "" : filters, selection: ids ?? "all" });
  const selected = selection.size > 0 ? [...selection] : undefined;
  const keyTarget = selected ?? (place.failure ? [place.failure] : undefined);
  useKeys({
    t: status.canTry ? () => act("try", keyTarget) : undefined,
    r: () => act(resend ?? "replay", keyTarget),
    p: () => act("purge", keyTarget),
    Escape() {
      if (place.failure) go({ failure: "" });
      else if (selected) select(new Set());
      else if (operation) void post(`dismiss/${operation.id}`).then(pollNow, pollNow);
    },
  });

  const page = rows.value;
  return (
    <>
      {overview?.total !== 0 && <FilterBar place={place} choices={overview?.choices} keys={keys} />}
      <main class={place.failure ? "with-detail" : ""} aria-busy={asked.stale || rows.stale}>
        {problem ? (
          <CannotList problem={problem} />
        ) : overview?.total === 0 ? (
          <NoFailures status={status} />
        ) : overview?.causes.length === 0 ? (
          <NoMatches total={overview.total} />
        ) : (
          overview && (
            <>
              <CauseList
                overview={overview}
                place={place}
                onShowMore={() => setCauses(causes + CAUSES_AT_A_TIME)}
              >
                <HeldKeys keys={keys} chosen={place.key} />
              </CauseList>
              {page?.count === 0 && place.fingerprint && <NoneOfCause />}
              {!!page?.count && (
                <section class="failures" aria-label="Failures">
                  <ListHeading overview={overview} place={place}>
                    <ActionButtons
                      status={status}
                      object={selected ? `${number(selected.length)} selected` : number(page.count)}
                      unreplayable={overview.causes.some(
                        (cause) => cause.fingerprint === place.fingerprint && cause.replayable === 0,
                      )}
                      onAct={(deed) => act(deed, selected)}
                    />
                  </ListHeading>
                  <Chart overview={overview} chosen={place.fingerprint} />
                  <FailureList
                    page={page}
                    causes={overview.causes}
                    openId={place.failure}
                    selection={selection}
                    onSelect={select}
                    onAttention={setAttended}
                    onShowArrivals={rows.showArrivals}
                  />
                </section>
              )}
            </>
          )
        )}
        {place.failure && (
          <FailureDetail
            id={place.failure}
            version={version}
            status={status}
            onAct={act}
            onEdited={(row) => {
              rows.keepInPlace(row);
              pollNow();
            }}
          />
        )}
      </main>
      {intent?.deed === "try" ? (
        <TryDialog
          chosen={intent}
          onClose={() => setIntent(undefined)}
          onReplay={() => setIntent({ ...intent, deed: resend ?? "replay" })}
        />
      ) : (
        intent && (
          <ConfirmDialog
            action={intent.deed}
            chosen={intent}
            possible={intent.deed === "purge" || resend !== null}
            onClose={() => setIntent(undefined)}
            onStarted={() => {
              setIntent(undefined);
              if (intent.selection === "all" || intent.selection.includes(place.failure)) go({ failure: "" });
              pollNow();
            }}
          />
        )
      )}
    </>
  );
}
