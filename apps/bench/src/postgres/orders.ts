import { writeFile } from "node:fs/promises";

export const ORDERS_TABLE = `CREATE TABLE orders (
  id bigint PRIMARY KEY, customer uuid NOT NULL, email text NOT NULL, city text NOT NULL,
  quantity int NOT NULL CHECK (quantity > 0), price numeric(10, 2) NOT NULL, placed_at timestamptz NOT NULL, note text)`;

const CITIES = ["Lyon", "Kyoto", "São Paulo", '"Washington, D.C."', "Nairobi"];

/** In turn: a wrong type, a broken check, a missing value and a duplicate key. */
const FLAWS = [{ quantity: "two" }, { quantity: 0 }, { price: "" }, { id: 0 }];

/** Writes about 200 bytes of CSV for each order. With `badEvery`, the table refuses one in so many. */
export function writeOrders(path: string, count: number, badEvery: number = Infinity): Promise<void> {
  function line(id: number): string {
    const order = {
      id,
      customer: `${(Math.imul(id, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0")}-7a41-4c2e-9b1d-5f3a8c6e2d90`,
      email: `customer.${id % 50_021}@example.com`,
      city: CITIES[id % CITIES.length],
      quantity: 1 + (id % 9),
      price: ((id % 99_991) / 100).toFixed(2),
      placed_at: new Date(1_700_000_000_000 + id * 1013).toISOString(),
      note: `Leave it with the neighbour at number ${id % 300} if nobody answers the door by noon`,
      ...(id % badEvery === badEvery - 1 && FLAWS[Math.floor(id / badEvery) % FLAWS.length]),
    };
    return `${Object.values(order).join()}\n`;
  }
  function* pieces() {
    yield "id,customer,email,city,quantity,price,placed_at,note\n";
    for (let at = 0; at < count; at += 1000)
      yield Array.from({ length: 1000 }, (_, index) => line(at + index)).join("");
  }
  return writeFile(path, pieces());
}
