// One instance of a curve's module, and its memory.
//
// Values live in JavaScript's heap, so nothing is ever freed by hand. A call copies them in above
// the module's own data, and the next call writes over them. Only the latest large one stays:
//
//     stack | constants | the curve's handle | a resident key | this call's arguments and scratch
import { type Export, OFFSET, SIZE, STATUS, WORD_BYTES } from "./abi.js";
import { type Cause, InvalidInput } from "./errors.js";
import { packed, unpacked } from "./values.js";

export type CurveName = "alt_bn128" | "bls12_381";
type Functions = Record<Export, (...words: number[]) => number>;

const PAGE_BYTES = 65536;
const CAUSES = new Map<number, Cause>(
  Object.entries(STATUS).map(([cause, status]) => [status, cause as Cause]),
);

const aligned = (place: number): number => Math.ceil(place / 16) * 16;

/** @internal */
export class Engine {
  readonly name: CurveName;
  /** The functions of dodeca.h, without `dodeca_`. */
  readonly c: Functions;
  /** Points to the `dodeca_curve`. */
  readonly handle: number;
  readonly fieldBytes: number;
  readonly modulus: bigint;
  readonly order: bigint;

  readonly #memory: WebAssembly.Memory;
  readonly #stack: WebAssembly.Global;
  readonly #emptyStack: number;
  readonly #base: number;
  #bytes: Uint8Array;
  #resident: Uint8Array = new Uint8Array();
  /** The first free byte, or 0 between calls. */
  #top = 0;

  constructor(name: CurveName, { exports }: WebAssembly.Instance) {
    const named = Object.entries(exports).map(([key, f]) => [key.replace("dodeca_", ""), f]);
    this.name = name;
    this.c = Object.fromEntries(named);
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#stack = exports.__stack_pointer as WebAssembly.Global;
    this.#emptyStack = this.#stack.value;
    this.handle = aligned((exports.__heap_base as WebAssembly.Global).value);
    this.#base = aligned(this.handle + SIZE.curve);

    [this.fieldBytes, this.modulus, this.order] = this.call(() => {
      const text = this.put(new TextEncoder().encode(`${name}\0`));
      this.check(this.c.curve_init(this.handle, text, 0));
      const info = this.room(SIZE.info);
      this.check(this.c.curve_info(this.handle, info));
      const size = this.word(info + OFFSET.info.g1_bytes) / 2;
      const p = this.output(size, (out) => this.c.field_modulus(this.handle, out, size));
      const r = this.take(info + OFFSET.info.order, WORD_BYTES);
      return [size, unpacked(p, size)[0], unpacked(r, WORD_BYTES)[0]] as [number, bigint, bigint];
    });
  }

  /** Returns `body`'s result. It gets a pointer to `resident`, which it must not change. */
  call<T>(body: (resident: number) => T, resident: Uint8Array = this.#resident): T {
    if (this.#top !== 0) throw new Error("dodeca was called while it was reading an argument");
    try {
      this.#stack.value = this.#emptyStack; // The engine's own stack may have run out in a call.
      this.#top = this.#base;
      const place = this.room(resident.length);
      if (resident !== this.#resident) this.#bytes.set(resident, place);
      this.#resident = resident;
      return body(place);
    } finally {
      this.#top = 0;
    }
  }

  /** Memory that holds anything, until the call ends. */
  room(size: number): number {
    const place = this.#top;
    const end = aligned(place + (size >>> 0)); // The module's sizes are unsigned.
    if (end > this.#bytes.length) {
      try {
        this.#memory.grow(Math.ceil((end - this.#bytes.length) / PAGE_BYTES));
      } catch (cause) {
        throw new RangeError(`there is no room for the ${end} bytes of this call`, { cause });
      }
      this.#bytes = new Uint8Array(this.#memory.buffer);
    }
    this.#top = end;
    return place;
  }

  /** A pointer and a capacity. */
  scratch(size: number): [number, number] {
    return [this.room(size), size];
  }

  put(bytes: Uint8Array): number {
    const place = this.room(bytes.length);
    this.#bytes.set(bytes, place);
    return place;
  }

  /** A pointer and a length. */
  span(bytes: Uint8Array): [number, number] {
    return [this.put(bytes), bytes.length];
  }

  /** An array of structs, each of that size. */
  putAll(structs: readonly Uint8Array[], size: number): number {
    const place = this.room(structs.length * size);
    for (const [k, struct] of structs.entries()) this.#bytes.set(struct, place + k * size);
    return place;
  }

  /** Structs of pointers and lengths. */
  putWords(words: readonly number[]): number {
    const place = this.room(4 * words.length);
    const view = new DataView(this.#bytes.buffer, place);
    for (const [k, word] of words.entries()) view.setUint32(4 * k, word, true);
    return place;
  }

  take(place: number, size: number): Uint8Array {
    return this.#bytes.slice(place, place + size);
  }

  word(place: number): number {
    return new DataView(this.#bytes.buffer).getUint32(place, true);
  }

  text(place: number): string {
    return new TextDecoder().decode(this.#bytes.subarray(place, this.#bytes.indexOf(0, place)));
  }

  /** What `write` leaves in so many zeros, if its status is good. */
  output(size: number, write: (out: number) => number, place?: string): Uint8Array {
    const out = this.room(size);
    this.#bytes.fill(0, out, out + size);
    this.check(write(out), place);
    return this.take(out, size);
  }

  /** The `int` that `write` sets, as a truth. */
  answer(write: (out: number) => number): boolean {
    return this.output(4, write)[0] === 1;
  }

  /** Throws, unless the status is good. */
  check(status: number, place?: string): void {
    if (status === 0) return;
    const phrase = this.text(this.c.status_message(status));
    throw errorOf(status, place === undefined ? phrase : `${place}: ${phrase}`);
  }

  /** Elements of the field, end to end. None is reduced. */
  elements(numbers: readonly bigint[], place: string): Uint8Array {
    if (numbers.some((x) => x < 0n || x >= this.modulus)) {
      throw new InvalidInput(
        "Range",
        `${place}: a coordinate is not from 0 to p − 1 on ${this.name}`,
      );
    }
    return packed(numbers, this.fieldBytes);
  }

  /** Scalars modulo r, end to end. */
  scalars(numbers: readonly bigint[]): Uint8Array {
    const r = this.order;
    return packed(
      numbers.map((k) => (k >= 0n && k < r ? k : ((k % r) + r) % r)),
      WORD_BYTES,
    );
  }
}

export function errorOf(status: number, message: string): Error {
  const cause = CAUSES.get(status);
  return cause === undefined ? new RangeError(message) : new InvalidInput(cause, message);
}
