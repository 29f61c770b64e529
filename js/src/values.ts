// Checks and conversions of the caller's values. They come before a call into the module begins.
import { InvalidInput, shown, within } from "./errors.js";

// With these, no size that the library computes in 32 bits can overflow.
const MAX_BYTES = 2 ** 28;
const MAX_ITEMS = 2 ** 20;

/** A `bigint`, or a `number` that is a safe integer. */
export type Integer = bigint | number;

/** It also knows those of another realm, such as a frame or Jest's sandbox. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";
}

export function pastLimit(what: string, limit: number, things: string): InvalidInput {
  return new InvalidInput("Limit", `${what}: the limit is ${limit.toLocaleString("en")} ${things}`);
}

export function checkedBytes(value: unknown, what: string, limit = MAX_BYTES): Uint8Array {
  if (!isBytes(value)) throw new TypeError(`${what}: expected a Uint8Array, found ${shown(value)}`);
  if (value.length > limit) throw pastLimit(what, limit, "bytes");
  return value;
}

/** A domain separation tag may be text. */
export function checkedTag(value: unknown): Uint8Array {
  return checkedBytes(typeof value === "string" ? new TextEncoder().encode(value) : value, "dst");
}

export function checkedInteger(value: unknown, what: string): bigint {
  if (typeof value === "bigint") return value;
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  throw new TypeError(`${what}: expected a bigint or a safe integer, found ${shown(value)}`);
}

/** A string or bytes would iterate too, but neither is meant as a list. */
export function checkedIterable<T>(items: Iterable<T>, what: string): Iterable<T> {
  if (typeof items === "object" && items?.[Symbol.iterator] && !isBytes(items)) return items;
  throw new TypeError(`${what}: expected a list, found ${shown(items)}`);
}

export function checkedList<T, U>(items: Iterable<T>, what: string, check: (item: T) => U): U[] {
  const list: U[] = [];
  for (const item of checkedIterable(items, what)) {
    if (list.length === MAX_ITEMS) throw pastLimit(what, MAX_ITEMS, "items");
    list.push(within(`${what}[${list.length}]`, () => check(item)));
  }
  return list;
}

export function zipped<T, U>(first: readonly T[], second: readonly U[]): [T, U][] {
  if (first.length !== second.length) {
    throw new RangeError(`the lists differ in length: ${first.length} and ${second.length}`);
  }
  return first.map((item, k) => [item, second[k] as U]);
}

/** What a name stands for. */
export function chosen<T>(choices: Readonly<Record<string, T>>, name: unknown, what: string): T {
  if (typeof name === "string" && Object.hasOwn(choices, name)) return choices[name] as T;
  const names = Object.keys(choices).join(", ");
  throw new RangeError(`there is no ${what} ${shown(name)}; the choices are ${names}`);
}

/** A misspelt option would otherwise be dropped in silence, and its default taken. */
export function checkedOptions<T extends object>(options: T, ...names: (keyof T)[]): T {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`expected an object of options, found ${shown(options)}`);
  }
  for (const name of Object.keys(options) as (keyof T)[]) {
    if (names.includes(name)) continue;
    throw new RangeError(`there is no option ${shown(name)}; the choices are ${names.join(", ")}`);
  }
  return options;
}

/** Big-endian integers end to end. Each must fit in `size` bytes, which is a multiple of 8. */
export function packed(numbers: readonly bigint[], size: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(numbers.length * size));
  for (let [k, rest] of numbers.entries()) {
    for (let at = size - 8; at >= 0; at -= 8, rest >>= 64n) view.setBigUint64(k * size + at, rest);
  }
  return new Uint8Array(view.buffer);
}

export function unpacked(bytes: Uint8Array, size: number): bigint[] {
  return Array.from({ length: bytes.length / size }, (_, k) =>
    bytes.subarray(k * size, (k + 1) * size).reduce((x, byte) => (x << 8n) | BigInt(byte), 0n),
  );
}

export function joined(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
