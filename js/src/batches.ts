// What the two `verifyMany` share.
import { WORD_BYTES } from "./abi.js";
import type { Engine } from "./engine.js";
import { shown, within } from "./errors.js";
import { checkedIterable } from "./values.js";

/** A multiple of the library's groups of proofs. An iterator is read so far ahead. */
const CLAIMS_AT_ONCE = 250;

/** @internal */
export interface Verifier<Claim, Checked> {
  engine: Engine;
  /** The struct that stays in the module's memory. */
  resident: Uint8Array;
  /** The status of a claim that is well-formed and does not hold. */
  wrong: number;
  check(claim: Claim): Checked;
  /** Calls the library's `verify_many`, and returns its status. */
  many(resident: number, verdicts: number, claims: Checked[], seed: number): number;
  /** Throws the cause, for a malformed claim. */
  one(claim: Checked): boolean;
}

function secretSeed(): Uint8Array {
  if (typeof globalThis.crypto?.getRandomValues !== "function") {
    throw new Error(
      "verifyMany needs crypto.getRandomValues for its weights, and this host lacks it",
    );
  }
  return globalThis.crypto.getRandomValues(new Uint8Array(WORD_BYTES));
}

/** @internal A verdict for each claim. A malformed one throws, with its index. */
export function verdictsOf<Claim, Checked>(
  claims: Iterable<Claim>,
  verifier: Verifier<Claim, Checked>,
): boolean[] {
  const { engine, resident, wrong } = verifier;
  const seed = secretSeed();
  const verdicts: boolean[] = [];
  const waiting: Checked[] = [];

  const decide = (group: Checked[]): void => {
    const statuses = engine.call((at) => {
      const out = engine.room(4 * group.length);
      const status = verifier.many(at, out, group, engine.put(seed));
      if (status !== wrong) engine.check(status);
      return group.map((_, k) => engine.word(out + 4 * k));
    }, resident);
    for (const [k, claim] of group.entries()) {
      const isMalformed = statuses[k] !== 0 && statuses[k] !== wrong;
      if (isMalformed) within(`claims[${verdicts.length}]`, () => verifier.one(claim));
      verdicts.push(statuses[k] === 0);
    }
  };

  for (const claim of checkedIterable(claims, "claims")) {
    const checked = within(`claims[${verdicts.length + waiting.length}]`, () => {
      if (typeof claim === "object" && claim !== null && !Array.isArray(claim))
        return verifier.check(claim);
      throw new TypeError(`expected an object, found ${shown(claim)}`);
    });
    if (waiting.push(checked) === CLAIMS_AT_ONCE) decide(waiting.splice(0));
  }
  if (waiting.length > 0) decide(waiting);
  return verdicts;
}
