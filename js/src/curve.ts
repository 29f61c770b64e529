// A curve: its generators, the ways into its groups, sums and pairings.
import { HASHES, SIZE, WORD_BYTES } from "./abi.js";
import type { CurveName, Engine } from "./engine.js";
import { shown } from "./errors.js";
import {
  decoded,
  type Format,
  type Fp2,
  type G1,
  G2,
  GT,
  type PointGroup,
  type Points,
  PreparedG2,
  pointOf,
  structOf,
} from "./groups.js";
import { type AnyCurveName, engineOf, ownName } from "./load.js";
import {
  checkedBytes,
  checkedInteger,
  checkedList,
  checkedOptions,
  checkedTag,
  chosen,
  type Integer,
  zipped,
} from "./values.js";

export type Hash = keyof typeof HASHES;

/** In the order of the encoding, which has the imaginary part first. */
function partsOf(element: Fp2<Integer>, what: string): bigint[] {
  if (!Array.isArray(element) || element.length !== 2) {
    throw new TypeError(`${what}: expected [real, imaginary], found ${shown(element)}`);
  }
  return [checkedInteger(element[1], what), checkedInteger(element[0], what)];
}

export class Curve {
  readonly name: CurveName;
  /** The prime order r of the three groups. */
  readonly order: bigint;
  readonly fieldModulus: bigint;
  /** The standard generators. */
  readonly g1: G1;
  readonly g2: G2;
  readonly g1Identity: G1;
  readonly g2Identity: G2;
  readonly gtIdentity: GT;
  readonly #engine: Engine;

  /** Loads this curve's module, and no other. */
  static async load(name: AnyCurveName): Promise<Curve> {
    return new Curve(await engineOf(ownName(name)));
  }

  /** @internal */
  static engineOf(curve: unknown): Engine {
    if (curve instanceof Curve) return curve.#engine;
    throw new TypeError(`expected the result of await Curve.load(name), found ${shown(curve)}`);
  }

  private constructor(engine: Engine) {
    if (typeof engine !== "object")
      throw new TypeError("a curve comes from await Curve.load(name)");
    const { c, handle } = engine;
    this.#engine = engine;
    this.name = engine.name;
    this.order = engine.order;
    this.fieldModulus = engine.modulus;
    this.g1 = pointOf(engine, "g1", (out) => c.g1_generator(handle, out));
    this.g2 = pointOf(engine, "g2", (out) => c.g2_generator(handle, out));
    this.g1Identity = pointOf(engine, "g1", (out) => c.g1_identity(handle, out));
    this.g2Identity = pointOf(engine, "g2", (out) => c.g2_identity(handle, out));
    this.gtIdentity = new GT(engine, "gt", (out) => c.gt_identity(handle, out));
  }

  // ---- From bytes and coordinates, with every check ----

  decodeG1(bytes: Uint8Array, options: { format?: Format } = {}): G1 {
    return this.#decode("g1", bytes, checkedOptions(options, "format").format);
  }

  decodeG2(bytes: Uint8Array, options: { format?: Format } = {}): G2 {
    return this.#decode("g2", bytes, checkedOptions(options, "format").format);
  }

  decodeGT(bytes: Uint8Array): GT {
    const engine = this.#engine;
    const place = `GT on ${this.name}`;
    checkedBytes(bytes, place);
    return new GT(
      engine,
      "gt",
      (out) => engine.c.gt_decode(engine.handle, out, ...engine.span(bytes)),
      place,
    );
  }

  /** Nothing is reduced modulo p, and (0, 0) is infinity. */
  g1From(x: Integer, y: Integer): G1 {
    return this.#decode(
      "g1",
      this.#engine.elements([checkedInteger(x, "x"), checkedInteger(y, "y")], "G1"),
    );
  }

  g2From(x: Fp2<Integer>, y: Fp2<Integer>): G2 {
    return this.#decode(
      "g2",
      this.#engine.elements([...partsOf(x, "x"), ...partsOf(y, "y")], "G2"),
    );
  }

  #decode<K extends PointGroup>(group: K, bytes: Uint8Array, format?: Format): Points[K] {
    const place = `${group.toUpperCase()} on ${this.name}`;
    return decoded(this.#engine, group, checkedBytes(bytes, place), place, format);
  }

  // ---- RFC 9380 ----

  hashToG1(message: Uint8Array, dst: Uint8Array | string, options: { hash?: Hash } = {}): G1 {
    return this.#hash("g1", message, dst, options);
  }

  hashToG2(message: Uint8Array, dst: Uint8Array | string, options: { hash?: Hash } = {}): G2 {
    return this.#hash("g2", message, dst, options);
  }

  /** The hash's map of one field element, with the cofactor cleared. It is no random oracle. */
  mapToG1(u: Integer): G1 {
    return this.#map("g1", [checkedInteger(u, "u")]);
  }

  mapToG2(u: Fp2<Integer>): G2 {
    return this.#map("g2", partsOf(u, "u"));
  }

  #hash<K extends PointGroup>(
    group: K,
    message: Uint8Array,
    dst: unknown,
    options: { hash?: Hash },
  ): Points[K] {
    const engine = this.#engine;
    const { c } = engine;
    const hash = chosen(HASHES, checkedOptions(options, "hash").hash ?? "sha256", "hash");
    const tag = checkedTag(dst);
    checkedBytes(message, "the message");
    return pointOf(engine, group, (out) => {
      const state = engine.room(SIZE.message);
      engine.check(c.message_init_with(state, hash));
      engine.check(c.message_append(state, ...engine.span(message)));
      return c[`message_to_${group}`](engine.handle, out, state, ...engine.span(tag));
    });
  }

  #map<K extends PointGroup>(group: K, parts: bigint[]): Points[K] {
    const engine = this.#engine;
    const element = engine.elements(parts, "u");
    return pointOf(engine, group, (out) =>
      engine.c[`map_to_${group}`](engine.handle, out, ...engine.span(element)),
    );
  }

  // ---- Sums. That of an empty list is the infinity of G1. ----

  /** It takes one inversion in all, where each `add` takes one. */
  sum<P extends G1 | G2>(points: Iterable<P>): P {
    const engine = this.#engine;
    const [group, structs] = this.#points(points);
    const sum = engine.c[`${group}_sum`];
    return pointOf(engine, group, (out) =>
      sum(engine.handle, out, engine.putAll(structs, SIZE[group]), structs.length),
    ) as P;
  }

  /** The multi-scalar multiplication Σ scalars[k]·points[k]. */
  multiMulVartime<P extends G1 | G2>(points: Iterable<P>, scalars: Iterable<Integer>): P {
    const engine = this.#engine;
    const { c, handle } = engine;
    const [group, structs] = this.#points(points);
    const numbers = checkedList(scalars, "scalars", (k) => checkedInteger(k, "the scalar"));
    const count = zipped(structs, numbers).length;
    const threads = 1;
    return pointOf(engine, group, (out) => {
      const terms = [
        engine.putAll(structs, SIZE[group]),
        count,
        engine.put(engine.scalars(numbers)),
        WORD_BYTES,
      ];
      const scratch = engine.scratch(
        c[`${group}_multi_mul_vartime_scratch`](handle, count, threads),
      );
      return c[`${group}_multi_mul_vartime`](handle, out, ...terms, threads, ...scratch);
    }) as P;
  }

  /** The first point decides the group. */
  #points(points: Iterable<G1 | G2>): [PointGroup, Uint8Array[]] {
    let group: PointGroup | undefined;
    const structs = checkedList(points, "points", (point) => {
      group ??= point instanceof G2 ? "g2" : "g1";
      return structOf(this.#engine, group, point);
    });
    return [group ?? "g1", structs];
  }

  // ---- Pairings ----

  pair(p: G1, q: G2 | PreparedG2): GT {
    return this.pairProduct([p], [q]);
  }

  /** The product of the pairings, which share their squarings and the final exponentiation. */
  pairProduct(ps: Iterable<G1>, qs: Iterable<G2 | PreparedG2>): GT {
    return new GT(this.#engine, "gt", this.#onPairs("pair_product", ps, qs));
  }

  /** Whether that product is 1, as the empty one is. */
  pairingCheck(ps: Iterable<G1>, qs: Iterable<G2 | PreparedG2>): boolean {
    const write = this.#onPairs("pairing_check", ps, qs);
    return this.#engine.call(() => this.#engine.answer(write));
  }

  #onPairs(
    name: "pair_product" | "pairing_check",
    ps: Iterable<G1>,
    qs: Iterable<G2 | PreparedG2>,
  ): (out: number) => number {
    const engine = this.#engine;
    const pairs = zipped(
      checkedList(ps, "ps", (p) => structOf(engine, "g1", p)),
      checkedList(qs, "qs", (q) =>
        structOf(engine, q instanceof PreparedG2 ? "g2_prepared" : "g2", q),
      ),
    );
    return (out) => {
      const prepared = new Map<Uint8Array, number>(); // Each is copied once.
      const inputs = pairs.flatMap(([p, q]) => {
        if (q.length === SIZE.g2) return [engine.put(p), engine.put(q), 0];
        const place = prepared.get(q) ?? engine.put(q);
        prepared.set(q, place);
        return [engine.put(p), 0, place];
      });
      return engine.c[name](engine.handle, out, engine.putWords(inputs), pairs.length);
    };
  }
}
