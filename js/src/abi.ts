// What the package knows of include/dodeca.h. js/wasm/layout.cpp holds the sizes to the header.

/** The module exports these functions, each after `dodeca_`, and no others: tools/wasm.py reads
 * this list. Nothing here makes a key or signs. */
export type Export =
  | "status_message"
  | "curve_init"
  | "curve_info"
  | "field_modulus"
  | "g1_generator"
  | "g1_identity"
  | "g1_add"
  | "g1_sub"
  | "g1_neg"
  | "g1_mul"
  | "g1_equal"
  | "g1_sum"
  | "g1_encode_as"
  | "g1_compress_as"
  | "g1_decode_as"
  | "g1_multi_mul_vartime"
  | "g1_multi_mul_vartime_scratch"
  | "g2_generator"
  | "g2_identity"
  | "g2_add"
  | "g2_sub"
  | "g2_neg"
  | "g2_mul"
  | "g2_equal"
  | "g2_sum"
  | "g2_encode_as"
  | "g2_compress_as"
  | "g2_decode_as"
  | "g2_multi_mul_vartime"
  | "g2_multi_mul_vartime_scratch"
  | "gt_identity"
  | "gt_mul"
  | "gt_div"
  | "gt_inv"
  | "gt_pow"
  | "gt_equal"
  | "gt_encode"
  | "gt_decode"
  | "gt_to_mcl"
  | "message_init_with"
  | "message_append"
  | "message_to_g1"
  | "message_to_g2"
  | "map_to_g1"
  | "map_to_g2"
  | "g2_prepare"
  | "pair_product"
  | "pairing_check"
  | "eth_init"
  | "eth_precompile_scratch"
  | "eth_precompile_vartime"
  | "eth_verify_kzg_proof"
  | "bls_init"
  | "bls_scheme_info"
  | "bls_decode_key"
  | "bls_aggregate"
  | "bls_verify"
  | "bls_verify_possession"
  | "bls_fast_aggregate_verify"
  | "bls_scratch"
  | "bls_aggregate_verify"
  | "bls_verify_many"
  | "groth16_read_vartime"
  | "groth16_key_size"
  | "groth16_key_init_vartime"
  | "groth16_key_info"
  | "groth16_scratch"
  | "groth16_verify"
  | "groth16_verify_many";

/** The sizes of the structs, in bytes. */
export const SIZE = {
  curve: 16,
  info: 112,
  g1: 168,
  g2: 328,
  gt: 968,
  g2_prepared: 56656,
  message: 384,
  eth: 113352,
  bls: 576,
  bls_info: 12,
  groth16_info: 24,
  groth16_fault: 296,
} as const;

/** Where members of structs lie. */
export const OFFSET = {
  info: { g1_bytes: 8, order: 32 },
  bls_info: { signature_bytes: 4 },
  groth16_info: { inputs: 16 },
  groth16_fault: { part: 4, message: 40 },
} as const;

/** Of a scalar, a public input and a seed. */
export const WORD_BYTES = 32;

export const MAX_INPUTS = 100_000;
export const MAX_OUTPUT_BYTES = 256;

export const FORMATS = { dodeca: 0, gnark: 1, arkworks: 2, solana: 3, mcl: 4, zcash: 5 } as const;
export const HASHES = { sha256: 0, keccak256: 1 } as const;
export const SCHEMES = { basic: 1, aug: 2, pop: 3 } as const;
export const KEY_GROUPS = { g1: 1, g2: 2 } as const;
export const PARTS = { key: 0, proof: 1, publicSignals: 2 } as const;
export const KEY_OPTIONS = { trust: 1, no_tables: 2 } as const;

/** The faults of data. Those of a call have smaller numbers. */
export const STATUS = {
  Length: 32,
  Range: 33,
  NotOnCurve: 34,
  NotInSubgroup: 35,
  Prefix: 36,
  Flags: 37,
  ScalarRange: 38,
  Padding: 39,
  WrongProof: 64,
  Unrecognized: 65,
  OtherCurve: 66,
  OtherPart: 67,
  Foreign: 68,
  Limit: 69,
  Infinity: 70,
  Inconsistent: 71,
  ForgeableKey: 72,
  InputCount: 73,
  CommitmentCount: 74,
  VersionedHash: 75,
  WrongSignature: 76,
  RepeatedMessage: 77,
  EmptyList: 78,
} as const;
