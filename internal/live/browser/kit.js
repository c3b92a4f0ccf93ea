// Loads the files that lie beside the pages. They are scripts, as a page that is
// opened from disk can load nothing else.

/** @import { Contents } from "./types.js" */

/** See kitFormat in kit.go. */
const FORMAT = 4;

const ABSENT =
  "This cell cannot run here: the Go compiler is not beside the page. " +
  "Keep the site's knightbook-*.js files in the page's folder, or wait until they are built, and try again.";
const MISMATCHED =
  "This cell cannot run: the site has been published again. Reload the page; your edits stay.";

export class Kit {
  /** Hears how many of the bytes asked for have come. @type {(loaded: number, total: number) => void} */
  onprogress = () => {};
  /** @type {Map<string, Promise<unknown>>} */
  #loads = new Map();
  /** @type {Map<string, unknown>} */
  #delivered = new Map();
  #loaded = 0;
  #total = 0;
  #page;

  /** @param {string} page its name */
  constructor(page) {
    this.#page = page;
    globalThis.knightbookPart = (name, content) => this.#delivered.set(name, content);
  }

  /**
   * Loads a part once, and keeps only what prepare makes of it. A failure is tried again.
   * @template Content, T
   * @param {string} name
   * @param {(content: Content) => T | Promise<T>} prepare
   * @returns {Promise<T>}
   */
  part(name, prepare) {
    return this.#once(name, async () => {
      const contents = await this.#contents();
      const own = ["packages", "outlines"].includes(name) ? name + contents.suffixes[this.#page] : name;
      const part = contents.parts[own];
      if (!part) throw new Error(MISMATCHED);
      this.#advance(0, part.size);
      try {
        return await prepare(/** @type {Content} */ (await this.#script(own, part.file)));
      } catch (error) {
        this.#loads.delete("contents");
        throw error;
      } finally {
        this.#advance(part.size, 0);
      }
    });
  }

  /** Loads a part that is a script with globals of its own. @param {string} name */
  script(name) {
    return this.part(name, () => {});
  }

  /** The list of parts is never taken from a cache. It names each by its hash, so that they can be. */
  #contents() {
    return this.#once("contents", async () => {
      const contents = /** @type {Contents} */ (
        await this.#script("contents", `knightbook-live.js?${Date.now()}`)
      );
      if (contents.format !== FORMAT) throw new Error(MISMATCHED);
      return contents;
    });
  }

  /** @template T @param {string} name @param {() => Promise<T>} load @returns {Promise<T>} */
  #once(name, load) {
    if (!this.#loads.has(name)) {
      const loading = load();
      loading.catch(() => this.#loads.delete(name));
      this.#loads.set(name, loading);
    }
    return /** @type {Promise<T>} */ (this.#loads.get(name));
  }

  /** @param {string} name @param {string} address */
  async #script(name, address) {
    const script = document.createElement("script");
    await new Promise((settled) => {
      script.onload = script.onerror = settled;
      script.src = address;
      document.head.append(script);
    });
    script.remove();
    const content = this.#delivered.get(name);
    if (!this.#delivered.delete(name)) throw new Error(ABSENT);
    return content;
  }

  /** @param {number} loaded @param {number} total */
  #advance(loaded, total) {
    this.#loaded += loaded;
    this.#total += total;
    if (this.#loaded === this.#total) this.#loaded = this.#total = 0;
    this.onprogress(this.#loaded, this.#total);
  }
}
