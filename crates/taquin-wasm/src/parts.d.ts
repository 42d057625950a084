// What the build puts before `classes.js`.

/** What wasm-bindgen generates for one instance: the function that starts it, with the exports as its fields. */
interface Bindings {
  (options: { module_or_path: WebAssembly.Module | Uint8Array }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module | Uint8Array }): unknown;
  [name: string]: any;
}

/** Each call gives bindings that share nothing with the last. */
declare function bind(): Bindings;
declare function bindUnpacker(): Bindings;

declare const CLASS_NAMES: string[];
/** The module of `taquin-unpack`, in hexadecimal, which gzip compresses better than Base64. */
declare const UNPACKER: string;
/** The module of `taquin-wasm`, in LZMA and then Base64. */
declare const PACKED: string;
declare const UNPACKED_LENGTH: number;
