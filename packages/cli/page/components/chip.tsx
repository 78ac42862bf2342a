import type { JSX } from "preact";
import type { Place } from "../place.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";

/** A filter that is set, as the link that removes it. */
export function Chip({ text, undo }: { text: string; undo: Partial<Place> }): JSX.Element {
  return (
    <Link class="button set chip" to={undo} aria-label={`Remove the filter ${text}`}>
      <span class="clip">{text}</span>
      <Icon name="close" />
    </Link>
  );
}
