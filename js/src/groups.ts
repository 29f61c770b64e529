// The members of G1, G2 and GT. Each is immutable, and one that exists is valid.
import { FORMATS, SIZE } from "./abi.js";
import type { CurveName, Engine } from "./engine.js";
import { shown } from "./errors.js";
import { checkedInteger, checkedOptions, chosen, type Integer, unpacked } from "./values.js";

export type Format = keyof typeof FORMATS;
export type PointGroup = "g1" | "g2";
type Kind = PointGroup | "gt" | "g2_prepared";

/** An element of Fp2: the real part, then the imaginary. */
export type Fp2<Part = bigint> = readonly [Part, Part];

const TITLES = {
  g1: "a point of G1",
  g2: "a point of G2",
  gt: "a value of GT",
  g2_prepared: "a prepared point",
};

/** @internal Under this key a member holds the library's struct. */
export const STRUCT = Symbol("struct");

abstract class Member<K extends Kind> {
  readonly group: K;
  readonly curve: CurveName;
  /** @internal */
  readonly [STRUCT]: Uint8Array;
  readonly #engine: Engine;

  /** @internal `write` fills the struct, within a call of the engine. */
  constructor(engine: Engine, group: K, write: (out: number) => number, place?: string) {
    this.group = group;
    this.curve = engine.name;
    this[STRUCT] = engine.call(() => engine.output(SIZE[group], write, place));
    this.#engine = engine;
  }

  /** @internal */
  protected get engine(): Engine {
    return this.#engine;
  }
}

/** @internal The struct of the caller's value, if that is a member of this group on this curve. */
export function structOf(engine: Engine, group: Kind, value: unknown): Uint8Array {
  if (!(value instanceof Member) || value.group !== group) {
    const found = value instanceof Member ? TITLES[value.group as Kind] : shown(value);
    throw new TypeError(`expected ${TITLES[group]}, found ${found}`);
  }
  if (value.curve !== engine.name) {
    throw new RangeError(
      `expected ${TITLES[group]} on ${engine.name}, found one on ${value.curve}`,
    );
  }
  return value[STRUCT];
}

type Writer = (out: number) => number;

/** What the three groups do alike. */
abstract class Element<K extends PointGroup | "gt"> extends Member<K> {
  equals(other: this): boolean {
    const { engine } = this;
    const write = this.with(engine.c[`${this.group}_equal`], other);
    return engine.call(() => engine.answer(write));
  }

  /** Whether it is infinity, or 1. */
  get isIdentity(): boolean {
    const { engine } = this;
    return this.equals(
      this.another((out) => engine.c[`${this.group}_identity`](engine.handle, out)),
    );
  }

  /** @internal */
  protected another(write: Writer): this {
    const Same = this.constructor as new (engine: Engine, group: K, write: Writer) => this;
    return new Same(this.engine, this.group, write);
  }

  /** @internal Calls `f(curve, out, this, ...others)`. */
  protected with(f: (...words: number[]) => number, ...others: this[]): Writer {
    const { engine } = this;
    const structs = [this, ...others].map((member) => structOf(engine, this.group, member));
    return (out) => f(engine.handle, out, ...structs.map((struct) => engine.put(struct)));
  }

  /** @internal */
  protected repeated(f: (...words: number[]) => number, times: Integer): this {
    const { engine } = this;
    const scalar = engine.scalars([checkedInteger(times, "the scalar")]);
    return this.another(this.with((...words) => f(...words, ...engine.span(scalar))));
  }
}

export interface Encoding {
  compressed?: boolean;
  format?: Format;
}

export abstract class Point<K extends PointGroup> extends Element<K> {
  add(other: this): this {
    return this.another(this.with(this.engine.c[`${this.group}_add`], other));
  }

  sub(other: this): this {
    return this.another(this.with(this.engine.c[`${this.group}_sub`], other));
  }

  neg(): this {
    return this.another(this.with(this.engine.c[`${this.group}_neg`]));
  }

  /** Any integer is a scalar, taken modulo the order. */
  mul(scalar: Integer): this {
    return this.repeated(this.engine.c[`${this.group}_mul`], scalar);
  }

  toBytes(options: Encoding = {}): Uint8Array {
    const { compressed = false, format = "dodeca" } = checkedOptions(
      options,
      "compressed",
      "format",
    );
    const { engine } = this;
    const number = chosen(FORMATS, format, "format");
    const ofX = engine.fieldBytes * (this.group === "g1" ? 1 : 2);
    const size = compressed ? ofX + Number(format === "dodeca") : 2 * ofX;
    const encode = engine.c[`${this.group}_${compressed ? "compress" : "encode"}_as`];
    const write: Writer = (out) =>
      encode(engine.handle, out, size, engine.put(this[STRUCT]), number);
    return engine.call(() => engine.output(size, write));
  }

  /** @internal In the order of the encoding. */
  protected numbers(): bigint[] {
    return unpacked(this.toBytes(), this.engine.fieldBytes);
  }
}

export class G1 extends Point<"g1"> {
  /** `[x, y]`, or null for infinity. */
  coordinates(): [bigint, bigint] | null {
    return this.isIdentity ? null : (this.numbers() as [bigint, bigint]);
  }
}

export class G2 extends Point<"g2"> {
  /** `[[xRe, xIm], [yRe, yIm]]`, or null for infinity. */
  coordinates(): [Fp2, Fp2] | null {
    const [xIm, xRe, yIm, yRe] = this.numbers() as [bigint, bigint, bigint, bigint];
    return this.isIdentity
      ? null
      : [
          [xRe, xIm],
          [yRe, yIm],
        ];
  }

  /** The point with the lines of its Miller loop, for one that is paired often. It takes 55 KiB. */
  prepare(): PreparedG2 {
    return new PreparedG2(this.engine, "g2_prepared", this.with(this.engine.c.g2_prepare));
  }
}

export class PreparedG2 extends Member<"g2_prepared"> {}

export class GT extends Element<"gt"> {
  mul(other: this): this {
    return this.another(this.with(this.engine.c.gt_mul, other));
  }

  div(other: this): this {
    return this.another(this.with(this.engine.c.gt_div, other));
  }

  inv(): this {
    return this.another(this.with(this.engine.c.gt_inv));
  }

  pow(exponent: Integer): this {
    return this.repeated(this.engine.c.gt_pow, exponent);
  }

  /** The value that mcl, gnark and snarkjs compute for the same two points. */
  toMcl(): this {
    return this.another(this.with(this.engine.c.gt_to_mcl));
  }

  toBytes(): Uint8Array {
    const { engine } = this;
    const size = 12 * engine.fieldBytes;
    const write: Writer = (out) =>
      engine.c.gt_encode(engine.handle, out, size, engine.put(this[STRUCT]));
    return engine.call(() => engine.output(size, write));
  }
}

export interface Points {
  g1: G1;
  g2: G2;
}

/** @internal */
export function pointOf<K extends PointGroup>(
  engine: Engine,
  group: K,
  write: Writer,
  place?: string,
): Points[K] {
  const point =
    group === "g1" ? new G1(engine, "g1", write, place) : new G2(engine, "g2", write, place);
  return point as Points[K];
}

/** @internal Checks length, range, curve and subgroup. */
export function decoded<K extends PointGroup>(
  engine: Engine,
  group: K,
  bytes: Uint8Array,
  place: string,
  format: Format = "dodeca",
): Points[K] {
  const number = chosen(FORMATS, format, "format");
  const decode = engine.c[`${group}_decode_as`];
  return pointOf(
    engine,
    group,
    (out) => decode(engine.handle, out, ...engine.span(bytes), number),
    place,
  );
}
