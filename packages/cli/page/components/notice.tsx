import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../../src/ui/api.ts";
import { Icon, type IconName } from "./icon.tsx";

/** Fills a place that has nothing to show with the reason, and what to do. */
export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class={`empty empty-${props.icon}`}>
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Notice(props: { tone: "bad" | "warn"; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`notice ${props.tone}`} role={props.tone === "bad" ? "alert" : "note"}>
      <Icon name="alert" />
      <div>{props.children}</div>
    </div>
  );
}

/** An error, with its stack if it has one. */
export function ProblemNotice({ problem: { message, trace } }: { problem: Problem }): JSX.Element {
  return (
    <Notice tone="bad">
      <p class="problem">{message}</p>
      {trace && (
        <details>
          <summary>Stack trace</summary>
          <pre>{trace}</pre>
        </details>
      )}
    </Notice>
  );
}
