import type { STATUS } from "./abi.js";

/** A status of the C library, or `Syntax` for JSON of the wrong shape. */
export type Cause = keyof typeof STATUS | "Syntax";

/** Data that encodes no valid object. A wrong type is a `TypeError`, and an unknown name or a
 * mismatch of curves or lengths is a `RangeError`. */
export class InvalidInput extends Error {
  override readonly name = "InvalidInput";
  readonly code: Cause;

  constructor(code: Cause, message: string) {
    super(message);
    this.code = code;
  }
}

/** Returns `body()`. Its errors begin with the place. */
export function within<T>(place: string, body: () => T): T {
  try {
    return body();
  } catch (error) {
    if (error instanceof InvalidInput) {
      throw new InvalidInput(error.code, `${place}: ${error.message}`);
    }
    if (error instanceof TypeError) throw new TypeError(`${place}: ${error.message}`);
    if (error instanceof RangeError) throw new RangeError(`${place}: ${error.message}`);
    throw error;
  }
}

/** Returns `body()`, or the `InvalidInput` that it throws. */
export function attempt<T>(body: () => T): T | InvalidInput {
  try {
    return body();
  } catch (error) {
    if (error instanceof InvalidInput) return error;
    throw error;
  }
}

/** A short description of a caller's value, for a message. */
export function shown(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  }
  if (value === null || value === undefined || typeof value === "number") return String(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return `a value of the type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}
