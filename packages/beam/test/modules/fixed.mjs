import { CollectionComposer } from "@spillway/core";

export default CollectionComposer.create({ name: "numbers" }).map("Parse", (line) => Number(line.slice(1)));
