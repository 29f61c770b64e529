// The library's faults, and its readers of binary files.
import { FORMATS, OFFSET, PARTS, SIZE, STATUS } from "../abi.js";
import { type Engine, errorOf } from "../engine.js";

export type Part = keyof typeof PARTS;

/** That of a file. A key with the most inputs takes less than half of it, even as JSON. */
export const MAX_FILE_BYTES = 2 ** 26;

export const TITLES = { key: "the key", proof: "the proof", publicSignals: "publicSignals" };

export const UNLESS_TRUSTED = "; the option `trust` takes such a key";

/** @internal Gives `run` a `dodeca_groth16_fault`, and throws what it describes, unless the status is good or
 * `tolerated`. Returns whether it was good. */
export function reported(engine: Engine, run: (fault: number) => number, tolerated = 0): boolean {
  const fault = engine.room(SIZE.groth16_fault);
  const status = run(fault);
  if (status === 0 || status === tolerated) return status === 0;
  const part = Object.keys(PARTS)[engine.word(fault + OFFSET.groth16_fault.part)] as Part;
  const message = engine.text(fault + OFFSET.groth16_fault.message);
  const cause = `${TITLES[part]}: ${message.replace("in the plain format: ", "")}`;
  throw errorOf(status, status === STATUS.ForgeableKey ? cause + UNLESS_TRUSTED : cause);
}

/** @internal Checks a part in any binary format, and returns its plain form. */
export function readBinary(engine: Engine, part: Part, bytes: Uint8Array): Uint8Array {
  return engine.call(() => {
    const [out, capacity] = engine.scratch(2 * bytes.length + 16);
    const written = engine.room(4);
    const file = [PARTS[part], ...engine.span(bytes), FORMATS.dodeca];
    reported(engine, (fault) =>
      engine.c.groth16_read_vartime(engine.handle, out, capacity, written, ...file, fault),
    );
    return engine.take(out, engine.word(written));
  });
}
