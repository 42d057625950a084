// The page's side of a worker. Each panel has its own, so that no job ends another's.

/** @typedef {import("./worker.js").Jobs} Jobs */
/** @typedef {import("./worker.js").Tell} Tell */

/** A worker that has not stopped by now is building tables, and is replaced. */
const GRACE_MILLISECONDS = 500;

/** Runs one job at a time. */
export class Searcher {
  /** It is started by the first job that finds none. @type {Worker | null} */ #idle = null;
  /** Settles once the worker is free. @type {Promise<unknown>} */ #free = Promise.resolve();
  /** That of the job under way. @type {AbortController | null} */ #latest = null;

  /** @returns {boolean} */
  get isBusy() {
    return this.#latest !== null;
  }

  /** Ends the job under way. It tells nothing more, and gives `undefined`. */
  stop() {
    this.#latest?.abort();
    this.#latest = null;
  }

  /**
   * Stops the job under way, and runs another.
   * @template {keyof Jobs} Name
   * @param {Name} job
   * @param {Parameters<Jobs[Name]>[0]} input
   * @param {Tell} [tell]
   * @returns {Promise<Awaited<ReturnType<Jobs[Name]>> | undefined>}
   */
  run(job, input, tell) {
    this.stop();
    const own = (this.#latest = new AbortController());
    const { signal } = own;
    const running = this.#free.then(() => (signal.aborted ? undefined : this.#send(job, input, signal, tell)));
    this.#free = running.catch(() => {});
    const stopped = new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
    return Promise.race([running, stopped]).finally(() => {
      if (this.#latest === own) this.#latest = null;
    });
  }

  /**
   * @param {string} job @param {unknown} input @param {AbortSignal} signal @param {Tell} [tell]
   * @returns {Promise<any>} settles when the worker is free again
   */
  #send(job, input, signal, tell) {
    const worker = this.#idle ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#idle = null;
    /** @type {ReturnType<typeof setTimeout> | undefined} */ let replacing;
    const ended = new Promise((resolve, reject) => {
      const abandon = (/** @type {string} */ reason) => {
        worker.terminate();
        reject(new Error(reason));
      };
      worker.onerror = () => abandon("The solver could not be downloaded. Check the connection, and try again.");
      worker.onmessage = ({ data }) => {
        if (data.news) return signal.aborted || tell?.(data.news);
        this.#idle = worker;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result);
      };
      signal.onabort = () => {
        worker.postMessage({ job: "stop" });
        replacing = setTimeout(() => abandon("The search was cancelled."), GRACE_MILLISECONDS);
      };
      worker.postMessage({ job, input });
    });
    return ended.finally(() => {
      signal.onabort = null;
      clearTimeout(replacing);
    });
  }
}
