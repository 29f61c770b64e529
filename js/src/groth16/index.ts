// Verifies Groth16 proofs on alt_bn128 and bls12_381.
export { type Contents, read } from "./files.js";
export {
  type Claim,
  Key,
  type KeyOptions,
  type Logger,
  type PublicSignals,
  type Source,
  verify,
} from "./key.js";
