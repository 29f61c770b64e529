// A checked and prepared verification key, and snarkjs's `verify` on top of it.
import { KEY_OPTIONS, OFFSET, SIZE, STATUS, WORD_BYTES } from "../abi.js";
import { verdictsOf } from "../batches.js";
import type { CurveName, Engine } from "../engine.js";
import { attempt, type Cause, InvalidInput } from "../errors.js";
import { type AnyCurveName, engineOf, ownName } from "../load.js";
import { checkedBytes, checkedOptions, isBytes } from "../values.js";
import {
  MAX_FILE_BYTES,
  type Part,
  readBinary,
  reported,
  TITLES,
  UNLESS_TRUSTED,
} from "./binary.js";
import {
  blamePoints,
  type ParsedKey,
  type ParsedProof,
  parseKey,
  parseProof,
  parseSignals,
  plainKey,
  plainProof,
  plainSignals,
} from "./snarkjs.js";

/** Parsed JSON of snarkjs, or the bytes of a binary file of gnark, of arkworks or for a contract. */
export type Source = object | Uint8Array;
/** Integers, also as strings of decimal or `0x` digits. Or the bytes of a binary file. */
export type PublicSignals = readonly (bigint | number | string)[] | Uint8Array;

/** As snarkjs's `fullProve` returns it. */
export interface Claim {
  publicSignals: PublicSignals;
  proof: Source;
}

export interface KeyOptions {
  /** Takes even a key for which anyone can forge proofs, or one that came with a proof. */
  trust?: boolean;
  /** The curve that the key must be on. With it, a binary key loads no other. */
  curve?: AnyCurveName;
}

/** `console` is one, and so is what snarkjs takes. */
export interface Logger {
  error(message: string): void;
}

interface ParsedClaim {
  signals: bigint[] | Uint8Array;
  proof: ParsedProof | Uint8Array;
}

interface PlainClaim {
  inputs: Uint8Array;
  proof: Uint8Array;
  source: ParsedProof | Uint8Array;
}

/** A copy, so that the result is for the argument as it was passed. */
function snapshot<T>(part: Part, value: unknown, parse: (value: unknown) => T): T | Uint8Array {
  return isBytes(value)
    ? new Uint8Array(checkedBytes(value, TITLES[part], MAX_FILE_BYTES))
    : parse(value);
}

function parseClaim({ publicSignals, proof }: Claim): ParsedClaim {
  return {
    signals: snapshot("publicSignals", publicSignals, parseSignals),
    proof: snapshot("proof", proof, parseProof),
  };
}

/** Returns `body()`. If that refuses what came as JSON, a bad point is named as in the JSON. */
function blaming<T>(
  engine: Engine,
  source: ParsedKey | ParsedProof | Uint8Array,
  body: () => T,
): T {
  const result = attempt(body);
  if (!(result instanceof InvalidInput)) return result;
  if (!isBytes(source)) blamePoints(engine, source);
  throw result;
}

/** The library's `dodeca_groth16_key`, and the calls on it. */
class Prepared {
  readonly engine: Engine;
  readonly struct: Uint8Array;

  static async from(
    source: Source,
    { trust, curve }: KeyOptions,
    options: number,
  ): Promise<Prepared> {
    const key = snapshot("key", source, parseKey);
    const asked = curve === undefined ? undefined : ownName(curve);
    if (trust !== true && ("proof" in source || "pi_a" in source)) {
      throw new InvalidInput(
        "ForgeableKey",
        `the key came with a proof, whose sender may have made it${UNLESS_TRUSTED}`,
      );
    }
    const on = async (name: CurveName): Promise<Prepared | InvalidInput> => {
      const engine = await engineOf(name);
      return attempt(
        () => new Prepared(engine, key, options | (trust === true ? KEY_OPTIONS.trust : 0)),
      );
    };

    if (!isBytes(key) && asked !== undefined && key.curve !== asked) {
      throw new InvalidInput("OtherCurve", `the key is on ${key.curve}, and not on ${asked}`);
    }
    const known = isBytes(key) ? asked : key.curve;
    let result = await on(known ?? "alt_bn128");
    if (known === undefined && result instanceof InvalidInput && result.code !== "ForgeableKey") {
      const second = await on("bls12_381");
      if (!isMisfit(second) || isMisfit(result)) result = second;
    }
    if (result instanceof InvalidInput) throw result;
    return result;
  }

  constructor(engine: Engine, key: ParsedKey | Uint8Array, options: number) {
    const bytes = isBytes(key) ? key : plainKey(engine, key);
    this.engine = engine;
    this.struct = blaming(engine, key, () =>
      engine.call(() => {
        const file = [...engine.span(bytes), options];
        const [out, size] = engine.scratch(engine.c.groth16_key_size(...file));
        reported(engine, (fault) =>
          engine.c.groth16_key_init_vartime(engine.handle, out, size, ...file, fault),
        );
        return engine.take(out, size);
      }),
    );
  }

  plain({ signals, proof }: ParsedClaim): PlainClaim {
    const { engine } = this;
    return {
      proof: isBytes(proof) ? proof : plainProof(engine, proof),
      inputs: isBytes(signals)
        ? readBinary(engine, "publicSignals", signals)
        : plainSignals(engine, signals),
      source: proof,
    };
  }

  /** An array of `dodeca_groth16_claim`. */
  put(claims: PlainClaim[]): number {
    const { engine } = this;
    return engine.putWords(
      claims.flatMap(({ proof, inputs }) => [
        ...engine.span(proof),
        engine.put(inputs),
        inputs.length / WORD_BYTES,
      ]),
    );
  }

  scratch(key: number, count: number): [number, number] {
    return this.engine.scratch(this.engine.c.groth16_scratch(key, count));
  }

  verify(claim: PlainClaim): boolean {
    const { engine } = this;
    const holds = (key: number): boolean =>
      reported(
        engine,
        (fault) => engine.c.groth16_verify(key, this.put([claim]), ...this.scratch(key, 1), fault),
        STATUS.WrongProof,
      );
    return blaming(engine, claim.source, () => engine.call(holds, this.struct));
  }
}

/** Whether the bytes showed no sign of being a key on the curve that was tried. */
function isMisfit(result: Prepared | InvalidInput): boolean {
  return (
    result instanceof InvalidInput &&
    (result.code === "OtherCurve" || result.code === "Unrecognized")
  );
}

/** A verification key for many proofs. It holds up to 3 MiB of tables, and needs no freeing. */
export class Key {
  readonly curve: CurveName;
  readonly inputCount: number;
  readonly #prepared: Prepared;

  static async prepare(key: Source, options: KeyOptions = {}): Promise<Key> {
    return new Key(await Prepared.from(key, checkedOptions(options, "trust", "curve"), 0));
  }

  private constructor(prepared: Prepared) {
    if (!(prepared instanceof Prepared))
      throw new TypeError("a key comes from await Key.prepare(key)");
    const { engine, struct } = prepared;
    this.#prepared = prepared;
    this.curve = engine.name;
    this.inputCount = engine.call((key) => {
      const info = engine.room(SIZE.groth16_info);
      engine.check(engine.c.groth16_key_info(key, info));
      return engine.word(info + OFFSET.groth16_info.inputs);
    }, struct);
  }

  /** Whether the proof holds. A malformed proof or input throws `InvalidInput`. */
  verify(publicSignals: PublicSignals, proof: Source): boolean {
    return this.#prepared.verify(this.#prepared.plain(parseClaim({ publicSignals, proof })));
  }

  /** What `verify` says of each, for much less than their separate cost. */
  verifyMany(claims: Iterable<Claim>): boolean[] {
    const prepared = this.#prepared;
    const { engine } = prepared;
    return verdictsOf(claims, {
      engine,
      resident: prepared.struct,
      wrong: STATUS.WrongProof,
      check: (claim) => prepared.plain(parseClaim(claim)),
      many: (key, verdicts, group, seed) =>
        engine.c.groth16_verify_many(
          key,
          verdicts,
          prepared.put(group),
          group.length,
          seed,
          ...prepared.scratch(key, group.length),
        ),
      one: (claim) => prepared.verify(claim),
    });
  }
}

/** For these, in a proof or its inputs, snarkjs answers false and does not throw. */
const MERELY_FALSE: readonly Cause[] = ["ScalarRange", "Range", "NotOnCurve", "NotInSubgroup"];

/** snarkjs's `groth16.verify`. The fourth argument may be its logger, which is told why a proof is
 * false, or options, or both in one object. */
export async function verify(
  key: Source,
  publicSignals: PublicSignals,
  proof: Source,
  options?: KeyOptions & Partial<Logger>,
): Promise<boolean> {
  const claim = parseClaim({ publicSignals, proof });
  const prepared = await Prepared.from(key, options ?? {}, KEY_OPTIONS.no_tables);
  const verdict = attempt(() => prepared.verify(prepared.plain(claim)));
  if (verdict instanceof InvalidInput && !MERELY_FALSE.includes(verdict.code)) throw verdict;
  if (verdict !== true) options?.error?.(verdict ? verdict.message : "the proof does not hold");
  return verdict === true;
}
