// Loading the module, and the classes that users get. The build puts this script after the parts that
// `parts.d.ts` lists, and adds the exports.
//
// The module is inside the script, so no bundler has a second file to find.
//
// When memory runs out, Rust traps, and leaves its heap and its objects half changed. So users hold wrappers.
// After a trap the instance is dropped, and each solver is made again in a new one, from its arguments.

/** What stands for a wrapper, even through a proxy such as Vue's. @typedef {Readonly<{}>} Handle */
/** @typedef {{ bindings: Bindings, objects: WeakMap<Handle, any> }} Instance */

/** @type {WebAssembly.Module | undefined} */ let compiled;
/** @type {Promise<void> | undefined} */ let loading;
/** @type {Instance | undefined} */ let instance;

/** @returns {Uint8Array} */
const unpackerBytes = () => Uint8Array.from(UNPACKER.match(/../g) ?? [], (digits) => parseInt(digits, 16));

/** @returns {Uint8Array} */
function packedBytes() {
  const text = atob(PACKED);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** @returns {Promise<void>} */
async function load() {
  const unpacker = bindUnpacker();
  await unpacker({ module_or_path: unpackerBytes() });
  compiled ??= await WebAssembly.compile(unpacker.unpack(packedBytes(), UNPACKED_LENGTH));
  const bindings = bind();
  await bindings({ module_or_path: compiled });
  instance ??= { bindings, objects: new WeakMap() };
}

/** @returns {Promise<void>} */
async function init() {
  if (instance) return;
  await (loading ??= load().finally(() => (loading = undefined)));
}

/** It loads the module if `init` has not. @returns {Instance} */
function currentInstance() {
  if (instance) return instance;
  if (!compiled) {
    const unpacker = bindUnpacker();
    unpacker.initSync({ module: unpackerBytes() });
    compiled = new WebAssembly.Module(unpacker.unpack(packedBytes(), UNPACKED_LENGTH));
  }
  const bindings = bind();
  bindings.initSync({ module: compiled });
  return (instance = { bindings, objects: new WeakMap() });
}

/** @template T @param {(instance: Instance) => T} call @returns {T} */
function guarded(call) {
  const current = currentInstance();
  try {
    return call(current);
  } catch (cause) {
    // The library returns its errors, and they are plain. Any other has cut a call short.
    if (cause instanceof Error && cause.name === "Error") throw cause;
    instance = undefined;
    const next = "Solvers go on without their tables, but searches must be begun again";
    throw new Error(`the module failed, most likely for want of memory (${cause}). ${next}`, { cause });
  }
}

/** Arguments as they are now, whatever their owner does to them later. @param {any} given @returns {unknown} */
function copyOf(given) {
  if (typeof given !== "object" || given === null) return given;
  const value = given.toJSON?.() ?? given;
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(copyOf);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}

/** @param {string} message @returns {() => never} */
const refusal = (message) => () => {
  throw new Error(message);
};

const HANDLE = Symbol("handle");
/** How each object is made in an instance that lacks it. @type {WeakMap<Handle, (bindings: Bindings) => unknown>} */
const makers = new WeakMap();

/** Ties `wrapper` to an object of the current instance. @param {object} wrapper @param {unknown} object
 * @param {(bindings: Bindings) => unknown} maker @returns {object} */
function tied(wrapper, object, maker) {
  const handle = Object.freeze({});
  currentInstance().objects.set(handle, object);
  makers.set(handle, maker);
  return Object.defineProperty(wrapper, HANDLE, { value: handle });
}

/** @param {any} wrapper @returns {Handle} */
function handleOf(wrapper) {
  if (!wrapper?.[HANDLE]) throw new TypeError("call this method on a solver or a search");
  return wrapper[HANDLE];
}

class Wrapper {
  free() {
    const handle = handleOf(this);
    if (instance?.objects.has(handle)) guarded(({ objects }) => objects.get(handle).free());
    instance?.objects.delete(handle);
    makers.set(handle, refusal("this object has been freed"));
  }
}
if (Symbol.dispose) Object.assign(Wrapper.prototype, { [Symbol.dispose]: Wrapper.prototype.free });

/** Calls a method or a getter on the object of `handle`. @param {Handle} handle @param {Function} member */
function forward(handle, member) {
  return guarded(({ bindings, objects }) => {
    if (!objects.has(handle)) objects.set(handle, makers.get(handle)?.(bindings));
    const result = member(objects.get(handle));
    if (!(result instanceof bindings.Search)) return result;
    const lost = refusal("this search was lost when the module failed; begin it again");
    return tied(Object.create(classes.Search.prototype), result, lost);
  });
}

/** A class with the methods and getters of a generated one. @param {string} name @param {Function} generated */
function wrapperOf(name, generated) {
  class Wrapped extends Wrapper {
    /** @param {unknown[]} given */
    constructor(...given) {
      super();
      if (name === "Search") throw new Error("a Search comes from a solver's begin");
      const object = guarded(({ bindings }) => new bindings[name](...given));
      const kept = given.map(copyOf);
      tied(this, object, (bindings) => new bindings[name](...kept));
    }
  }
  for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(generated.prototype))) {
    if (key in Wrapper.prototype || key.startsWith("_")) continue;
    /** @this {Wrapper} @param {unknown[]} given */
    const member = function (...given) {
      return forward(handleOf(this), (/** @type {any} */ object) => (get ? object[key] : object[key](...given)));
    };
    const descriptor = get ? { get: member } : { value: member, writable: true };
    Object.defineProperty(Wrapped.prototype, key, { ...descriptor, configurable: true });
  }
  return Object.defineProperty(Wrapped, "name", { value: name });
}

/** @type {Record<string, Function>} */
const classes = Object.fromEntries(CLASS_NAMES.map((name) => [name, wrapperOf(name, bind()[name])]));
