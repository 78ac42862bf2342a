import type { JSX } from "preact";
import type { Overview, TimeAxis } from "../../src/ui/api.ts";
import { useSpanDrag } from "../hooks/use-span-drag.ts";
import { moveFocus, onArrows } from "../focus.ts";
import { colourOf, day, minute, number, plural, second, timeRange } from "../format.ts";
import { go } from "../place.ts";
import { Link } from "./link.tsx";

const DAY = 86_400_000;

/** Failures over time, stacked by cause. Each bar is a link that narrows the page to its span, and so does a drag. */
export function Chart({ overview, chosen }: { overview: Overview; chosen: string }): JSX.Element {
  const { start, width, length } = overview.axis;
  const layers = layersOf(overview, chosen);
  const totals = Array.from({ length }, (_, at) => layers.reduce((sum, [, counts]) => sum + counts[at]!, 0));
  const top = roundUp(Math.max(...totals));
  const newest = totals.findLastIndex(Boolean);
  const filterOf = (first: number, last: number) => ({
    since: new Date(start + first * width).toISOString(),
    until: new Date(start + (last + 1) * width).toISOString(),
  });
  const { isDragged, handlers } = useSpanDrag(length, (first, last) => go(filterOf(first, last)));

  return (
    <figure
      class="chart"
      aria-label="Failures over time"
      onKeyDown={onArrows(["ArrowLeft", "ArrowRight"], (by) => moveFocus(".chart a", by))}
    >
      <div class="scale" aria-hidden="true">
        <span>{number(top)}</span>
        <span>{number(top / 2)}</span>
        <span>0</span>
      </div>
      <div class="bars" {...handlers}>
        {totals.map((total, at) => {
          const [since, until] = [start + at * width, start + (at + 1) * width];
          const tick = tickLabel(overview.axis, since);
          return (
            <div key={since} class={at < length / 2 ? "span" : "span late"} data-dragged={isDragged(at)}>
              {total > 0 && (
                <Link
                  to={filterOf(at, at)}
                  draggable={false}
                  aria-label={`${plural(total, "failure")} · ${timeRange(since, until)}`}
                  tabIndex={at === newest ? 0 : -1}
                >
                  {layers.map(
                    ([colour, counts]) =>
                      !!counts[at] && <i class={colour} style={{ height: `${(100 * counts[at]) / top}%` }} />,
                  )}
                </Link>
              )}
              {tick && <small aria-hidden="true">{tick}</small>}
            </div>
          );
        })}
      </div>
    </figure>
  );
}

/** One layer for each colour, from the bottom up. */
function layersOf(
  { causes, others }: Overview,
  chosen: string,
): [colour: string, counts: readonly number[]][] {
  const shown = chosen
    ? causes.filter(({ fingerprint }) => fingerprint === chosen)
    : [...causes, { ...others, colour: null }];
  const layers = new Map<string, readonly number[]>();
  for (const { colour, counts } of shown) {
    const below = layers.get(colourOf(colour));
    layers.set(
      colourOf(colour),
      counts.map((count, at) => count + (below?.[at] ?? 0)),
    );
  }
  return [...layers];
}

/** A round number whose half is whole. */
function roundUp(peak: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(peak)));
  return Math.max(2, Math.ceil(peak / step) * step);
}

/** Labels a few spans, at round local times. */
function tickLabel({ width, tick }: TimeAxis, time: number): string | undefined {
  const local = time - new Date(time).getTimezoneOffset() * 60_000;
  if (Math.round(local / width) % (tick / width) !== 0) return undefined;
  if (local % DAY === 0 || tick >= DAY) return day(time);
  return tick < 60_000 ? second(time) : minute(time);
}
