import { expect, test } from "vitest";
import { Fifo } from "./fifo.ts";

test("keeps its order while it wraps round, grows and shrinks", () => {
  const fifo = new Fifo<number>();
  const taken: number[] = [];
  let pushed = 0;
  for (const size of [10, 3, 15, 1, 5000, 7, 3000, 0]) {
    while (fifo.size < size) fifo.push(pushed++);
    while (fifo.size > size) taken.push(fifo.shift());
  }
  expect(taken).toEqual(Array.from({ length: pushed }, (_, at) => at));
});

test("has no first item once it is empty", () => {
  const fifo = new Fifo<string>();
  fifo.push("a");
  fifo.shift();
  expect(fifo.first).toBeUndefined();
});
