// Core ships bundled, since Node takes several times as long to load it as a hundred small files.
import { readFileSync } from "node:fs";
import { defineConfig } from "rolldown";

const cborgLicence = readFileSync(new URL("node_modules/cborg/LICENSE", import.meta.url), "utf8");

export default defineConfig({
  input: ["index", "adapter", "internal", "avro", "protobuf", "testing"].map((entry) => `src/${entry}.ts`),
  platform: "neutral",
  // cborg is inlined: besides its many files, it has no entry that `require` can resolve.
  external: ["avsc", /^@bufbuild\//],
  output: {
    dir: "dist",
    chunkFileNames: "shared/[name].js",
    comments: { jsdoc: false },
    banner: ({ moduleIds }) =>
      moduleIds.some((id) => id.includes("cborg")) ? `/*! Includes cborg.\n\n${cborgLicence}*/` : "",
  },
});
