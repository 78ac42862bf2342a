import type { HTMLAttributes } from "preact";
import { useState } from "preact/hooks";

interface SpanDrag {
  isDragged(this: void, span: number): boolean;
  /** For the element that holds the spans, side by side. */
  readonly handlers: HTMLAttributes<HTMLDivElement>;
}

/** Dragging across some equal spans. A press that stays within one is left to be a click. */
export function useSpanDrag(spans: number, onChoose: (first: number, last: number) => void): SpanDrag {
  const [drag, setDrag] = useState<{ readonly from: number; readonly to: number }>();
  const spanUnder = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return Math.max(0, Math.min(Math.floor(((clientX - left) / width) * spans), spans - 1));
  };
  return {
    isDragged: (span) =>
      drag !== undefined && drag.from !== drag.to && (span - drag.from) * (span - drag.to) <= 0,
    handlers: {
      onPointerDown(event) {
        if (event.button === 0) setDrag({ from: spanUnder(event), to: spanUnder(event) });
      },
      onPointerMove(event) {
        if (!drag || spanUnder(event) === drag.to) return;
        if (event.buttons === 0) return setDrag(undefined);
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ ...drag, to: spanUnder(event) });
      },
      onPointerUp(event) {
        const to = spanUnder(event);
        if (drag && drag.from !== to) onChoose(Math.min(drag.from, to), Math.max(drag.from, to));
        setDrag(undefined);
      },
      onPointerCancel: () => setDrag(undefined),
    },
  };
}
