import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Overview, RowPage } from "../../src/ui/api.ts";
import { onArrows } from "../focus.ts";
import { colourOf, day, moment, number, second } from "../format.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { useRowFocus } from "../hooks/use-row-focus.ts";
import { currentPlace, filterParams, go } from "../place.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { Revealed } from "./revealed.tsx";

interface Props {
  page: RowPage;
  causes: Overview["causes"];
  openId: string;
  selection: ReadonlySet<string>;
  onSelect(this: void, selection: ReadonlySet<string>): void;
  /** Told whether the pointer or the keyboard is among the rows. */
  onAttention(this: void, attended: boolean): void;
  onShowArrivals(this: void): void;
}

export function FailureList(props: Props): JSX.Element {
  const { page, openId, selection, onSelect, onAttention } = props;
  const ids = page.rows.map(({ id }) => id);
  const colours = new Map(props.causes.map(({ fingerprint, colour }) => [fingerprint, colour]));
  const list = useRef<HTMLUListElement>(null);
  const lastTicked = useRef("");
  const place = currentPlace();
  const listKey = filterParams(place, { cursor: place.cursor });
  useLayoutEffect(() => list.current?.scrollTo(0, 0), [listKey]);
  const { currentId, setCurrentId, step } = useRowFocus(page, openId, listKey);

  // Also after each render, since a row that is removed takes the focus along with no event.
  const noteAttention = (): void => onAttention(list.current?.matches(":hover, :focus-within") ?? false);
  useEffect(noteAttention);

  const setSelected = (some: readonly string[], selected: boolean): void =>
    onSelect(new Set(selected ? [...selection, ...some] : [...selection].filter((id) => !some.includes(id))));
  const tick = (id: string, extend = false): void => {
    const ends = [id, extend && ids.includes(lastTicked.current) ? lastTicked.current : id].map((end) =>
      ids.indexOf(end),
    );
    setSelected(ids.slice(Math.min(...ends), Math.max(...ends) + 1), !selection.has(id));
    lastTicked.current = id;
  };
  useKeys({ j: () => step(1), k: () => step(-1), x: () => currentId && tick(currentId) });

  const tabStop = currentId ?? ids[0];
  const all = ids.every((id) => selection.has(id));
  return (
    <>
      <div class="list-bar">
        <label>
          <input
            type="checkbox"
            aria-label="Select this page"
            checked={all}
            indeterminate={!all && selection.size > 0}
            onChange={() => setSelected(ids, !all)}
          />
          {selection.size > 0 ? `${number(selection.size)} selected` : "Newest first"}
        </label>
        {selection.size > 0 && (
          <button type="button" class="quiet" onClick={() => onSelect(new Set())}>
            Clear selection
          </button>
        )}
        {page.arrivals > 0 && (
          <button type="button" class="arrivals" onClick={props.onShowArrivals}>
            {number(page.arrivals)} new
          </button>
        )}
        <span class="range">
          {number(Math.min(page.offset + 1, page.offset + ids.length))}–{number(page.offset + ids.length)} of{" "}
          {number(page.count - page.arrivals)}
        </span>
        <PageButton label="Newer" icon="left" cursor={page.newer} />
        <PageButton label="Older" icon="right" cursor={page.older} />
      </div>
      <ul
        class="rows"
        ref={list}
        onPointerEnter={() => onAttention(true)}
        onPointerLeave={() => requestAnimationFrame(noteAttention)}
        onFocusOut={() => requestAnimationFrame(noteAttention)}
        onKeyDown={onArrows(["ArrowUp", "ArrowDown"], step)}
      >
        {page.rows.map(({ id, time, fingerprint, step: stepName, type, message, element, edited }) => (
          <li key={id} class={colourOf(colours.get(fingerprint))} onFocusIn={() => setCurrentId(id)}>
            <input
              type="checkbox"
              aria-label={`Select failure ${id}`}
              tabIndex={id === tabStop ? 0 : -1}
              checked={selection.has(id)}
              onClick={(event) => tick(id, event.shiftKey)}
            />
            <Link to={{ failure: id }} aria-current={id === openId} tabIndex={id === tabStop ? 0 : -1}>
              <span class="clip dotted">
                <Revealed text={message || type} />
              </span>
              <span class="tag clip">{stepName}</span>
              <code class="clip">
                {edited && <span class="tag good">edited</span>}
                <Revealed text={element} />
              </code>
              <time title={moment(time)}>
                {day(time) === day(Date.now()) ? "" : `${day(time)}, `}
                {second(time)}
              </time>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}

function PageButton({
  label,
  icon,
  cursor,
}: {
  label: string;
  icon: "left" | "right";
  cursor: string | null;
}): JSX.Element {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      disabled={cursor === null}
      onClick={() => go({ cursor: cursor ?? "" })}
    >
      <Icon name={icon} />
    </button>
  );
}
