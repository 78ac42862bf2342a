import type { FailureGroup } from "@spillway/core";

const COLOURS = 6;

/** Gives a few causes a colour each, which they keep for as long as they are in the queue. */
export class CauseColours {
  /** Fingerprints, by colour. */
  #owners: (string | undefined)[] = Array.from({ length: COLOURS }, () => undefined);

  /** Takes all the causes there are, largest first. A free colour goes to the largest that has none. */
  share(causes: readonly FailureGroup[]): (fingerprint: string) => number | null {
    const present = new Set(causes.map(({ fingerprint }) => fingerprint));
    const plain = [...present].filter((fingerprint) => !this.#owners.includes(fingerprint));
    const owners = this.#owners.map((owner) =>
      owner !== undefined && present.has(owner) ? owner : plain.shift(),
    );
    this.#owners = owners;
    return (fingerprint) => (owners.includes(fingerprint) ? owners.indexOf(fingerprint) : null);
  }
}
