// Takes one measurement and sends it to the main process. Run it by hand to profile a contestant.
import { parseArgs } from "node:util";
import { loadSuite } from "../suites.ts";
import type { Trial } from "./suite.ts";

const LIMIT_SECONDS = Number(process.env.LIMIT_SECONDS ?? 240);

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false }, shared: { type: "string", default: "{}" } },
});
const [suiteName = "", rowName, name = ""] = positionals;
const { rows } = await loadSuite(suiteName);
const contestant = rows.find((row) => row.name === rowName)?.contestants[name];
if (!contestant) throw new Error(`Suite "${suiteName}" has no row "${rowName}" with a contestant "${name}".`);

// So that one which hangs does not keep the other rows from being measured.
setTimeout(() => {
  throw new Error(`${name} took over ${LIMIT_SECONDS} s.`);
}, LIMIT_SECONDS * 1000).unref();

const shared = JSON.parse(values.shared) as Trial["shared"];
const measurement = await contestant({ quick: values.quick, shared });

// Exiting spares contestants from closing their connections.
if (process.send) process.send(measurement, () => process.exit());
else console.log(measurement);
