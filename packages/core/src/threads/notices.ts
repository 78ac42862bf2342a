/** Why a run that was asked to use threads does not. */
export const WITHOUT_THREADS = {
  consumer:
    "Running without threads: a consumer's entries cannot be split among them. To use more cores, start more consumers.",
  source:
    "Running without threads: only files can be split among them, and this source is a pipe, a stream or one of your own. To use threads, read it from a file.",
  keys: "Running without threads: withKey needs one thread to see all elements, to keep each key in order and hold it after a failure.",
} as const;
