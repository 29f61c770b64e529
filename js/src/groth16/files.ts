// Tells what a prover's file holds.
import { PARTS } from "../abi.js";
import { attempt, InvalidInput, shown } from "../errors.js";
import { CURVES, engineOf } from "../load.js";
import { checkedBytes } from "../values.js";
import { MAX_FILE_BYTES, type Part, readBinary } from "./binary.js";
import type { PublicSignals, Source } from "./key.js";

/** Arguments for `verify`. A file holds one of them, or a proof with its inputs. */
export interface Contents {
  key?: Source;
  proof?: Source;
  publicSignals?: PublicSignals;
}

function contentsOfJson(json: unknown): Contents {
  if (json === null) return { publicSignals: [] }; // rapidsnark writes this for no inputs.
  if (Array.isArray(json)) return { publicSignals: json };
  const members: object = Object(json);
  if ("vk_alpha_1" in members) return { key: members };
  if ("pi_a" in members) return { proof: members };
  if ("proof" in members && "publicSignals" in members && Object.keys(members).length === 2) {
    return members as Contents;
  }
  if ("protocol" in members && members.protocol !== "groth16") {
    throw new InvalidInput(
      "Unrecognized",
      `its protocol is ${shown(members.protocol)}, and not groth16`,
    );
  }
  const holds =
    typeof json === "object"
      ? `an object with ${shown(Object.keys(members).join(" "))}`
      : shown(json);
  throw new InvalidInput(
    "Unrecognized",
    `this JSON is no key, proof or list of inputs of snarkjs, but ${holds}`,
  );
}

/** The part that the bytes are, or else the most telling reason why they are none. */
async function contentsOfBinary(bytes: Uint8Array): Promise<Contents | InvalidInput> {
  let telling: InvalidInput | undefined;
  for (const curve of CURVES) {
    const engine = await engineOf(curve);
    for (const part of Object.keys(PARTS) as Part[]) {
      const plain = attempt(() => readBinary(engine, part, bytes));
      if (!(plain instanceof InvalidInput)) return { [part]: bytes };
      if (["Unrecognized", "OtherCurve", "OtherPart"].includes(plain.code)) continue;
      if (telling === undefined || (telling.code === "Length" && plain.code !== "Length")) {
        telling = new InvalidInput(plain.code, `on ${curve}, as ${plain.message}`);
      }
    }
  }
  const cause = `these ${bytes.length} bytes are neither JSON in UTF-8 nor a binary key, proof or list of inputs`;
  return new InvalidInput(
    telling?.code ?? "Unrecognized",
    telling ? `${cause}; ${telling.message}` : cause,
  );
}

/** Reads snarkjs's JSON, or a binary file of gnark, of arkworks or for a contract, also in hex. */
export async function read(file: Uint8Array): Promise<Contents> {
  const bytes = new Uint8Array(checkedBytes(file, "the file", MAX_FILE_BYTES));
  let end = bytes.length;
  while (bytes[end - 1] === 0) --end; // rapidsnark pads its JSON.
  const text = new TextDecoder().decode(bytes.subarray(0, end)).trim();

  const hex = end === bytes.length ? /^(?:0x)?([\da-f]+)$/i.exec(text)?.[1] : undefined;
  if (hex !== undefined && hex.length % 2 === 1) {
    throw new InvalidInput("Syntax", "the hex has an odd number of digits");
  }
  if (hex === undefined && /^([[{]|null$)/.test(text) && !/[\0\ufffd]/.test(text)) {
    return contentsOfJson(parsed(text));
  }
  const byteAt = (_: unknown, k: number): number =>
    Number.parseInt(hex?.slice(2 * k, 2 * k + 2) ?? "", 16);
  const contents = await contentsOfBinary(hex ? new Uint8Array(hex.length / 2).map(byteAt) : bytes);
  if (contents instanceof InvalidInput) throw contents;
  return contents;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InvalidInput("Syntax", `this is not valid JSON: ${(error as Error).message}`);
  }
}
