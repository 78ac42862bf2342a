import { useLayoutEffect } from "preact/hooks";

/** Binds single keys, except while the user is typing or a dialog is open. */
export function useKeys(bindings: Readonly<Record<string, (() => unknown) | undefined>>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const typing = (event.target as Element).matches("input:not([type=checkbox]), select, textarea");
      // AltGr, which some layouts need for brackets, is reported as Ctrl with Alt.
      const chord = event.metaKey || event.ctrlKey !== event.altKey;
      const act = bindings[event.key];
      if (!act || typing || chord || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
