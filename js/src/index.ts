// dodeca in JavaScript, for public data. docs/javascript.md is its manual.
export * as bls from "./bls.js";
export { Curve, type Hash } from "./curve.js";
export type { CurveName } from "./engine.js";
export { type Cause, InvalidInput } from "./errors.js";
export * as eth from "./eth.js";
export * as groth16 from "./groth16/index.js";
export type { Encoding, Format, Fp2, G1, G2, GT, PreparedG2 } from "./groups.js";
export type { Integer } from "./values.js";
