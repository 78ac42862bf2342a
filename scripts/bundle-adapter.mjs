// Rolldown's settings for an adapter with many files, which Node would take longer to load than a small job takes to run.
export default {
  input: "./src/index.ts",
  platform: "node",
  external: (id, _importer, isResolved) => !isResolved && !id.startsWith("."),
  output: { dir: "dist", comments: { jsdoc: false } },
};
