import type { ComponentChildren, JSX } from "preact";
import type { Detail, KeyRow } from "../../src/ui/api.ts";
import { contextFilter } from "../../src/ui/context-filter.ts";
import { moment, number, plural } from "../format.ts";
import { NO_FILTERS } from "../place.ts";
import { Change } from "./change.tsx";
import { Link } from "./link.tsx";
import { Notice } from "./notice.tsx";
import { Revealed } from "./revealed.tsx";
import { TextBlock } from "./text-block.tsx";

/** All that a failure holds. Its children come right after the error. */
export function FailureRecord({
  failure,
  children,
}: {
  failure: Detail;
  children: ComponentChildren;
}): JSX.Element {
  const { restart, origin, edit, key } = failure;
  const inputTitle = edit && edit.after !== failure.element ? "Element, as it failed" : "Element";
  return (
    <article>
      <h2>
        <Revealed text={failure.type} />
      </h2>
      <p class="message">
        <Revealed text={failure.message} />
      </p>
      {"reason" in restart && (
        <Notice tone="warn">
          <strong>Cannot replay.</strong> {restart.reason}
        </Notice>
      )}
      {key && <Holding held={key} id={failure.id} />}
      {children}
      {edit && (
        <section class="text-block" aria-label="Change from the original">
          <header>
            <h3>Change from the original</h3>
            <time>{moment(edit.time)}</time>
          </header>
          <Change before={edit.before} after={edit.after} />
        </section>
      )}
      <Facts failure={failure} />
      <TextBlock
        title={origin === failure.element ? "Element and origin" : inputTitle}
        text={failure.element}
      />
      {origin !== null && origin !== failure.element && <TextBlock title="Origin" text={origin} />}
      <TextBlock title="Stack trace" text={failure.trace} />
    </article>
  );
}

function Holding({ held: { first, count }, id }: { held: KeyRow; id: string }): JSX.Element | null {
  if (count === 1) return null;
  return (
    <Notice tone="warn">
      {first.id === id ? (
        `It holds ${plural(count - 1, "later failure")} of its key. A replay takes them along, in order.`
      ) : (
        <>
          It waits behind the first failure of its key:{" "}
          <Link to={{ failure: first.id }}>
            <Revealed text={`${first.type} in ${first.step}`} />
          </Link>
        </>
      )}
    </Notice>
  );
}

function Facts({ failure }: { failure: Detail }): JSX.Element {
  const { restart, key, fingerprint } = failure;
  const facts: [name: string, value: ComponentChildren][] = [
    ["Step", failure.step],
    ["Job", failure.job],
    ["Pipeline", failure.pipeline],
    ["Time", moment(failure.time)],
    ["First failed", failure.firstTime !== failure.time && moment(failure.firstTime)],
    ["Attempts", number(failure.attempts)],
    [
      "Replay",
      "from" in restart &&
        `From ${restart.from === "origin" ? "the origin" : "the element"}, at step ${restart.step}`,
    ],
    ["Id", failure.id],
    [
      "Cause",
      <Link to={{ ...NO_FILTERS, fingerprint }} title="Show failures with this cause">
        {fingerprint}
      </Link>,
    ],
    [
      "Key",
      key && (
        <Link to={{ ...NO_FILTERS, key: key.hash }} title="Show failures with this key">
          <Revealed text={key.key} />
        </Link>
      ),
    ],
    ...Object.entries(failure.context).map(([name, value]): [string, JSX.Element] => [
      name,
      <Link to={{ context: contextFilter(name, value) }} title="Show failures with this value">
        <Revealed text={String(value)} />
      </Link>,
    ]),
  ];
  return (
    <dl>
      {facts.map(
        ([name, value]) =>
          value && (
            <>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </>
          ),
      )}
    </dl>
  );
}
