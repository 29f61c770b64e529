// Ethereum's precompiled contracts on the two curves. Gas is the caller's business.
import { MAX_OUTPUT_BYTES, SIZE, STATUS, WORD_BYTES } from "./abi.js";
import { Curve } from "./curve.js";
import type { CurveName, Engine } from "./engine.js";
import { InvalidInput, shown } from "./errors.js";
import { checkedBytes, checkedInteger, type Integer } from "./values.js";

const KZG_POINT_BYTES = 48;

/** The curve that serves an address: 6 to 8, or 0x0a to 0x11. */
export function curveOf(address: Integer): CurveName {
  const number = checkedInteger(address, "the address");
  if (number >= 6n && number <= 8n) return "alt_bn128";
  if (number >= 0x0an && number <= 0x11n) return "bls12_381";
  throw new RangeError(`there is no curve precompile at the address ${shown(Number(number))}`);
}

const states = new WeakMap<Engine, Uint8Array>();

/** Returns `body(engine, eth)`, with a pointer to the engine's `dodeca_eth`. */
function on<T>(curve: Curve, needed: CurveName, body: (engine: Engine, eth: number) => T): T {
  const engine = Curve.engineOf(curve);
  if (engine.name !== needed)
    throw new RangeError(`this call needs ${needed}, and not ${engine.name}`);
  const state =
    states.get(engine) ??
    engine.call(() => engine.output(SIZE.eth, (out) => engine.c.eth_init(out, 0)));
  states.set(engine, state);
  return engine.call((eth) => body(engine, eth), state);
}

/** The output for this call data. It throws `InvalidInput` where the EIPs say that the call fails. */
export function precompileVartime(curve: Curve, address: Integer, data: Uint8Array): Uint8Array {
  checkedBytes(data, "the call data");
  return on(curve, curveOf(address), (engine, eth) => {
    const at = Number(address);
    const [out, written, offset] = [
      engine.room(MAX_OUTPUT_BYTES),
      engine.room(4),
      engine.putWords([0]),
    ];
    const scratch = engine.scratch(engine.c.eth_precompile_scratch(eth, at, data.length));
    const status = engine.c.eth_precompile_vartime(
      eth,
      out,
      MAX_OUTPUT_BYTES,
      written,
      at,
      ...engine.span(data),
      ...scratch,
      offset,
    );
    const where = engine.word(offset) > 0 ? `, at byte ${engine.word(offset)}` : "";
    engine.check(status, `precompile 0x${at.toString(16).padStart(2, "0")}${where}`);
    return engine.take(out, engine.word(written));
  });
}

/** Whether the committed polynomial has the value y at z, under the mainnet set-up of EIP-4844.
 * Points are compressed in Zcash's format, and scalars are 32 bytes, big-endian. */
export function verifyKzgProof(
  curve: Curve,
  commitment: Uint8Array,
  z: Uint8Array,
  y: Uint8Array,
  proof: Uint8Array,
): boolean {
  const sized = (bytes: Uint8Array, what: string, size: number): Uint8Array => {
    if (checkedBytes(bytes, what).length === size) return bytes;
    throw new InvalidInput("Length", `${what}: expected ${size} bytes, found ${bytes.length}`);
  };
  const parts = [
    sized(commitment, "the commitment", KZG_POINT_BYTES),
    sized(z, "z", WORD_BYTES),
    sized(y, "y", WORD_BYTES),
    sized(proof, "the proof", KZG_POINT_BYTES),
  ];
  return on(curve, "bls12_381", (engine, eth) => {
    const status = engine.c.eth_verify_kzg_proof(eth, ...parts.map((part) => engine.put(part)));
    if (status !== STATUS.WrongProof) engine.check(status, "the opening");
    return status === 0;
  });
}
