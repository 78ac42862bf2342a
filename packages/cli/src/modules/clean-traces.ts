/** A CommonJS module that an ES module imports runs from a URL that holds its source. Its positions are not the file's. */
const SOURCE_URL = /data:text\/javascript,[^?\s]*\?filePath=([^:\s]*?)(?:%3F[^:\s]*)?:\d+:\d+/g;
const NAMESPACE = /\?tsx-namespace=[\w-]+/g;

let isCleaning = false;

/** Makes every stack name plain files, where tsx would put a module's whole source, secrets and all, or a random query. */
export function cleanTraces(): void {
  if (isCleaning) return;
  isCleaning = true;
  const format = Error.prepareStackTrace.bind(Error);
  Error.prepareStackTrace = (error, frames) =>
    String(format(error, frames))
      .replace(SOURCE_URL, (_, path: string) => decodeURIComponent(path))
      .replace(NAMESPACE, "");
}
