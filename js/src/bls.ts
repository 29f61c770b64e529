// Verifies the BLS signatures of draft-irtf-cfrg-bls-signature-05. It neither makes keys nor signs.
import { HASHES, KEY_GROUPS, OFFSET, SCHEMES, SIZE, STATUS } from "./abi.js";
import { verdictsOf } from "./batches.js";
import { Curve, type Hash } from "./curve.js";
import type { Engine } from "./engine.js";
import { shown, within } from "./errors.js";
import { type G1, type G2, Point, type PointGroup, pointOf, structOf } from "./groups.js";
import {
  checkedBytes,
  checkedList,
  checkedOptions,
  checkedTag,
  chosen,
  isBytes,
  zipped,
} from "./values.js";

/** A public key or a signature: bytes, compressed or not, or a point that was decoded before. */
export type Encoded = Uint8Array | G1 | G2;

export interface Claim {
  publicKey: Encoded;
  message: Uint8Array;
  signature: Encoded;
}

export interface SchemeOptions {
  /** The group of the public keys, "g1" by default. Signatures lie in the other. */
  keys?: PointGroup;
  /** By default the draft's tag, which exists on bls12_381 with SHA-256. */
  dst?: Uint8Array | string;
  hash?: Hash;
}

/** Copies an argument into the module, and gives its words in one of the library's structs. */
type Words = () => number[];

const NOBODY = 2 ** 32 - 1;

/** For these the draft's verdict is INVALID, though all is well-formed. */
const FALSE: readonly number[] = [STATUS.WrongSignature, STATUS.RepeatedMessage, STATUS.EmptyList];

export class Scheme {
  readonly #engine: Engine;
  readonly #struct: Uint8Array;
  readonly #keys: PointGroup;

  constructor(curve: Curve, kind: keyof typeof SCHEMES, options: SchemeOptions = {}) {
    const engine = Curve.engineOf(curve);
    const { keys = "g1", dst, hash = "sha256" } = checkedOptions(options, "keys", "dst", "hash");
    const choices = [
      chosen(SCHEMES, kind, "scheme"),
      chosen(KEY_GROUPS, keys, "group"),
      chosen(HASHES, hash, "hash"),
    ];
    if (dst === undefined && (engine.name !== "bls12_381" || hash !== "sha256")) {
      throw new RangeError(`the draft has no tag for ${engine.name} with ${hash}, so give a dst`);
    }
    const tag = dst === undefined ? undefined : checkedTag(dst);
    const write = (out: number): number =>
      engine.c.bls_init(engine.handle, out, ...choices, ...(tag ? engine.span(tag) : [0, 0]));
    this.#engine = engine;
    this.#struct = engine.call(() => engine.output(SIZE.bls, write));
    this.#keys = keys;
  }

  /** Checks a public key once, for many uses. */
  decodeKey(bytes: Uint8Array): G1 | G2 {
    const engine = this.#engine;
    checkedBytes(bytes, "the public key");
    const write = (out: number): number =>
      engine.c.bls_decode_key(engine.put(this.#struct), out, out, ...engine.span(bytes));
    return pointOf(engine, this.#keys, write, "the public key");
  }

  /** The sum of the signatures, compressed. */
  aggregate(signatures: Iterable<Encoded>): Uint8Array {
    const engine = this.#engine;
    const list = checkedList(signatures, "signatures", (item) => this.#signature(item));
    return engine.call((scheme) => {
      const info = engine.room(SIZE.bls_info);
      engine.check(engine.c.bls_scheme_info(scheme, info));
      const size = engine.word(info + OFFSET.bls_info.signature_bytes);
      const [out, culprit] = [engine.room(size), engine.putWords([NOBODY])];
      const status = engine.c.bls_aggregate(
        scheme,
        out,
        size,
        this.#putAll(list),
        list.length,
        culprit,
      );
      const k = engine.word(culprit);
      engine.check(status, k < list.length ? `signatures[${k}]` : "signatures");
      return engine.take(out, size);
    }, this.#struct);
  }

  verify(publicKey: Encoded, message: Uint8Array, signature: Encoded): boolean {
    return this.#verify(this.#claim({ publicKey, message, signature }));
  }

  verifyPossession(publicKey: Encoded, proof: Encoded): boolean {
    const parts = [this.#key(publicKey), this.#signature(proof)];
    return this.#verdict("bls_verify_possession", undefined, () =>
      parts.map((part) => this.#put(part)),
    );
  }

  /** For one message that all have signed. Verify each key's proof of possession first, or one
   * signer could speak for the others. */
  fastAggregateVerify(
    publicKeys: Iterable<Encoded>,
    message: Uint8Array,
    signature: Encoded,
  ): boolean {
    const keys = checkedList(publicKeys, "publicKeys", (key) => this.#key(key));
    const [text, sum] = [this.#message(message), this.#signature(signature)];
    return this.#verdict("bls_fast_aggregate_verify", keys.length, () => [
      this.#putAll(keys),
      keys.length,
      ...text(),
      this.#put(sum),
    ]);
  }

  aggregateVerify(
    publicKeys: Iterable<Encoded>,
    messages: Iterable<Uint8Array>,
    signature: Encoded,
  ): boolean {
    const list = zipped(
      checkedList(publicKeys, "publicKeys", (key) => this.#key(key)),
      checkedList(messages, "messages", (message) => this.#message(message)),
    );
    const sum = this.#signature(signature);
    return this.#verdict("bls_aggregate_verify", list.length, (scheme) => [
      this.#putAll(list.flat()),
      list.length,
      this.#put(sum),
      ...this.#scratch(scheme, list.length),
    ]);
  }

  /** What `verify` says of each, for less than their separate cost. */
  verifyMany(claims: Iterable<Claim>): boolean[] {
    const engine = this.#engine;
    return verdictsOf(claims, {
      engine,
      resident: this.#struct,
      wrong: STATUS.WrongSignature,
      check: (claim) => this.#claim(claim),
      many: (scheme, verdicts, group, seed) =>
        engine.c.bls_verify_many(
          scheme,
          verdicts,
          this.#putAll(group.flat()),
          group.length,
          seed,
          ...this.#scratch(scheme, group.length),
        ),
      one: (claim) => this.#verify(claim),
    });
  }

  #verify(claim: Words[]): boolean {
    return this.#verdict("bls_verify", undefined, () => [this.#putAll(claim)]);
  }

  /** Calls `name(scheme, ...middle, culprit)`. `count` is that of a list of keys, if there is one. */
  #verdict(
    name: `bls_${"verify" | "verify_possession" | `${"" | "fast_"}aggregate_verify`}`,
    count: number | undefined,
    middle: (scheme: number) => number[],
  ): boolean {
    const engine = this.#engine;
    return engine.call((scheme) => {
      const culprit = engine.putWords([NOBODY]);
      const status = engine.c[name](scheme, ...middle(scheme), culprit);
      if (FALSE.includes(status)) return false;
      const k = engine.word(culprit);
      const key = count === undefined ? "the public key" : `publicKeys[${k}]`;
      const place = k < (count ?? 1) ? key : "the signature";
      engine.check(status, k === NOBODY ? undefined : place);
      return true;
    }, this.#struct);
  }

  // ---- Arguments. Bytes are copied at once, since an iterator may use its buffer again. ----

  #claim({ publicKey, message, signature }: Claim): Words[] {
    return [this.#key(publicKey), this.#message(message), this.#signature(signature)];
  }

  #key(key: Encoded): Words {
    return this.#point(this.#keys, key, "the public key");
  }

  #signature(signature: Encoded): Words {
    return this.#point(this.#keys === "g1" ? "g2" : "g1", signature, "the signature");
  }

  #point(group: PointGroup, value: unknown, what: string): Words {
    const engine = this.#engine;
    if (isBytes(value)) {
      const bytes = new Uint8Array(checkedBytes(value, what));
      return () => [...engine.span(bytes), 0];
    }
    if (!(value instanceof Point)) {
      throw new TypeError(`${what}: expected a Uint8Array or a point, found ${shown(value)}`);
    }
    const struct = within(what, () => structOf(engine, group, value));
    return () => [0, 0, engine.put(struct)];
  }

  #message(message: Uint8Array): Words {
    const bytes = new Uint8Array(checkedBytes(message, "the message"));
    return () => this.#engine.span(bytes);
  }

  #put(part: Words): number {
    return this.#putAll([part]);
  }

  #putAll(parts: Words[]): number {
    return this.#engine.putWords(parts.flatMap((part) => part()));
  }

  #scratch(scheme: number, count: number): [number, number] {
    return this.#engine.scratch(this.#engine.c.bls_scratch(scheme, count));
  }
}
