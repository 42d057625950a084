// Loading the module, and the classes that users get. The build puts this script after the parts that
// `parts.d.ts` lists, and adds the exports.
//
// The module is inside the script, so no bundler has a second file to find.
//
// When memory runs out, Rust traps, and leaves its heap and its objects half changed. So users hold wrappers.
// After a trap the instance is dropped, and each solver is made again in a new one, from its arguments.

/** @typedef {{ bindings: Bindings, objects: WeakMap<Wrapper, any> }} Instance */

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

/** Arguments as they are now, whatever their owner does to them later. @param {unknown} value @returns {unknown} */
function copyOf(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)]));
}

/** @param {string} message @returns {() => never} */
const refusal = (message) => () => {
  throw new Error(message);
};

/** How each wrapper's object is made in an instance that lacks it. @type {WeakMap<Wrapper, (bindings: Bindings) => unknown>} */
const makers = new WeakMap();

class Wrapper {
  free() {
    if (instance?.objects.has(this)) guarded(({ objects }) => objects.get(this).free());
    instance?.objects.delete(this);
    makers.set(this, refusal("this object has been freed"));
  }
}
if (Symbol.dispose) Object.assign(Wrapper.prototype, { [Symbol.dispose]: Wrapper.prototype.free });

/** Calls a method or a getter on the object of `wrapper`. @param {Wrapper} wrapper @param {Function} member */
function forward(wrapper, member) {
  return guarded(({ bindings, objects }) => {
    if (!objects.has(wrapper)) objects.set(wrapper, makers.get(wrapper)?.(bindings));
    const result = member(objects.get(wrapper));
    if (!(result instanceof bindings.Search)) return result;
    const search = Object.create(classes.Search.prototype);
    objects.set(search, result);
    makers.set(search, refusal("this search was lost when the module failed; begin it again"));
    return search;
  });
}

/** A class with the methods and getters of a generated one. @param {string} name @param {Function} generated */
function wrapperOf(name, generated) {
  class Wrapped extends Wrapper {
    /** @param {unknown[]} given */
    constructor(...given) {
      super();
      if (name === "Search") throw new Error("a Search comes from a solver's begin");
      guarded(({ bindings, objects }) => objects.set(this, new bindings[name](...given)));
      const kept = given.map(copyOf);
      makers.set(this, (bindings) => new bindings[name](...kept));
    }
  }
  for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(generated.prototype))) {
    if (key in Wrapper.prototype || key.startsWith("_")) continue;
    /** @this {Wrapper} @param {unknown[]} given */
    const member = function (...given) {
      return forward(this, (/** @type {any} */ object) => (get ? object[key] : object[key](...given)));
    };
    const descriptor = get ? { get: member } : { value: member, writable: true };
    Object.defineProperty(Wrapped.prototype, key, { ...descriptor, configurable: true });
  }
  return Object.defineProperty(Wrapped, "name", { value: name });
}

/** @type {Record<string, Function>} */
const classes = Object.fromEntries(CLASS_NAMES.map((name) => [name, wrapperOf(name, bind()[name])]));
