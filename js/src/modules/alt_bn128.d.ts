/** The WebAssembly module, gzipped and in Base64. tools/wasm.py writes it. */
declare const packed: string;
export default packed;
