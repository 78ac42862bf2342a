import type { JSX } from "preact";
import { Dialog } from "./dialog.tsx";

const SHORTCUTS = [
  [["/"], "Search"],
  [["]", "["], "Next or previous cause"],
  [["j", "k"], "Next or previous failure"],
  [["Enter"], "Open the failure"],
  [["x"], "Select the failure"],
  [["e"], "Edit the open failure"],
  [["t"], "Try the selection, the open failure, or all that match"],
  [["r"], "Replay the same"],
  [["p"], "Purge the same"],
  [["Esc"], "Close, or clear the selection"],
] as const;

export function ShortcutsDialog({ onClose }: { onClose(this: void): void }): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, meaning]) => (
          <>
            <dt>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
      <footer>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
