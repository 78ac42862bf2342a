import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../hooks/use-keys.ts";
import { go } from "../place.ts";
import { Icon } from "./icon.tsx";

const TYPING_PAUSE_MS = 150;
/** Typing on after a longer pause than this makes another search. */
const SAME_SEARCH_MS = 1500;
/** It is in every link on the page. */
const LONGEST_SEARCH = 2000;

export function SearchBox({ text }: { text: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>();
  const searchedAt = useRef(-Infinity);
  const [typed, setTyped] = useState(text);
  useLayoutEffect(() => setTyped(text), [text]);
  useKeys({ "/": () => input.current?.select() });

  const search = (): void => {
    clearTimeout(timer.current);
    // One search is one step of history, however many keys it took.
    const value = input.current?.value ?? text;
    if (value === text) return;
    const goesOn =
      text !== "" && value.startsWith(text) && performance.now() - searchedAt.current < SAME_SEARCH_MS;
    searchedAt.current = performance.now();
    go({ text: value }, goesOn ? "replaceState" : "pushState");
  };
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search elements, messages and ids"
        maxLength={LONGEST_SEARCH}
        spellcheck={false}
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          clearTimeout(timer.current);
          timer.current = setTimeout(search, TYPING_PAUSE_MS);
        }}
        onBlur={() => {
          search();
          searchedAt.current = -Infinity;
        }}
        onKeyDown={(event) => {
          if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
      {!typed && <kbd>/</kbd>}
    </label>
  );
}
