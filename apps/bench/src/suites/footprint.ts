import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";
import { BIN } from "../cli/run-command.ts";
import { timeNode } from "../harness/measure.ts";
import type { Contestant, Suite } from "../harness/suite.ts";
import { under } from "../harness/targets.ts";

const NODE = "Node alone";
const [IMPORT, HELP] = ["importing core", "`spillway --help`"];
const COMPOSER = "the composer";
/** The composer's bundle in the first release, measured in the same way. */
const FIRST_BUNDLE_KB = 35.4;

const node =
  (...args: string[]): Contestant =>
  async (trial) =>
    timeNode(trial, args);

const ENTRY = "entry";

/** Measures `kB`, from core's published files: what a page loads at first, or that and what it may load on demand. */
function bundling(names: string, which: "first" | "all"): Contestant {
  return async () => {
    const source = `export ${names} from ${JSON.stringify(fileURLToPath(import.meta.resolve("@spillway/core")))};`;
    const plugin = {
      name: ENTRY,
      resolveId: (id: string) => (id === ENTRY ? id : null),
      load: (id: string) => (id === ENTRY ? source : null),
    };
    const bundle = await rolldown({ input: ENTRY, platform: "browser", plugins: [plugin] });
    const { output } = await bundle.generate({ minify: true });
    const first = [output[0].fileName, ...output[0].imports];
    const sizes = output.map((chunk) =>
      chunk.type === "chunk" && (which === "all" || first.includes(chunk.fileName))
        ? gzipSync(chunk.code, { level: 9 }).length
        : 0,
    );
    return { value: sizes.reduce((sum, size) => sum + size) / 1000 };
  };
}

/** What Spillway costs before it does any work. */
export const suite: Suite = {
  rows: [
    {
      name: "from start to exit",
      unit: "ms",
      maxRounds: 1,
      contestants: {
        [NODE]: node("--input-type=module", "--eval", 'import "node:path";'),
        [IMPORT]: node("--input-type=module", "--eval", 'import "@spillway/core";'),
        [HELP]: node(BIN, "--help"),
      },
      targets: [under(30, { subject: IMPORT, onTopOf: NODE }), under(100, { subject: HELP, onTopOf: NODE })],
    },
    {
      name: "a browser's bundle, minified and gzipped",
      unit: "kB",
      maxRounds: 1,
      contestants: {
        [COMPOSER]: bundling("{ CollectionComposer }", "first"),
        "all of core": bundling("*", "all"),
      },
      targets: [under(FIRST_BUNDLE_KB, { subject: COMPOSER })],
    },
  ],
};
