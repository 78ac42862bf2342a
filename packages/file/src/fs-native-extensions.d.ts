// Pinned to 1.5.1, which has no types: the addon of 1.6.0 crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  /** Takes the exclusive lock on an open file, unless another holds it. */
  export function tryLock(fd: number): boolean;
}
