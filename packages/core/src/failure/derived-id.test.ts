import { expect, test } from "vitest";
import { derivedId, hexOf } from "./id.ts";

test("a derived id stays what queues have stored", () => {
  expect(derivedId(["orders", null, "é:7", "Price"])).toBe("6b55ef01e69f6dc82b93b8fd22510f3f");
});

test.each([0, 1, 0xabc, 2 ** 31, -1])("the hex of %i has eight digits", (bits) => {
  expect(hexOf(bits)).toBe((bits >>> 0).toString(16).padStart(8, "0"));
});
