// Files in memory, behind the part of Node's fs module that Go's package syscall calls.

/** @import { Files } from "./types.js" */

/** @typedef {{data: Uint8Array<ArrayBuffer>, size: number, borrowed?: boolean}} File */

const constants = {
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 64,
  O_EXCL: 128,
  O_TRUNC: 512,
  O_APPEND: 1024,
  O_DIRECTORY: 65536,
};

/** The bytes that one program may write to files. */
const SPACE = 500e6;

/** @param {string} code @returns {never} */
function refuse(code) {
  throw Object.assign(new Error(code), { code });
}

export class FileSystem {
  /** A folder is null. @type {Map<string, File | null>} */
  #entries = new Map([
    ["/", null],
    ["/tmp", null],
    ["/work", null],
  ]);
  /** @type {Map<number, {file: File | null, at: number, append?: boolean}>} */
  #open = new Map();
  #nextDescriptor = 3;
  #folder;
  #space = SPACE;
  #print;

  /**
   * @param {Files} files which are copied before they are changed
   * @param {string} folder where the program starts
   * @param {string} stdin
   * @param {(fd: number, bytes: Uint8Array) => void} print takes what is written to 1 and 2
   */
  constructor(files, folder, stdin, print) {
    this.#folder = folder;
    this.#makeFoldersAbove(`${folder}/`);
    for (const [path, data] of Object.entries(files)) {
      this.#makeFoldersAbove(path);
      this.#entries.set(path, { data, size: data.length, borrowed: true });
    }
    const data = new TextEncoder().encode(stdin);
    this.#open.set(0, { file: { data, size: data.length }, at: 0 });
    for (const fd of [1, 2]) this.#open.set(fd, { file: { data: new Uint8Array(), size: 0 }, at: 0 });
    this.#print = print;
  }

  /** @param {string} path absolute and clean */
  #makeFoldersAbove(path) {
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      this.#entries.set(path.slice(0, end), null);
    }
  }

  /** Returns copies of those of the files that exist. @param {string[]} paths */
  take(paths) {
    /** @type {Files} */
    const taken = {};
    for (const path of paths) {
      const file = this.#entries.get(path);
      if (file) taken[path] = file.data.slice(0, file.size);
    }
    return taken;
  }

  /** Returns the globals through which a Go program reaches these files. */
  globals() {
    /** @type {Record<string, unknown>} */
    const fs = {
      constants,
      writeSync: (/** @type {number} */ fd, /** @type {Uint8Array} */ bytes) => this.#print(fd, bytes),
    };
    for (const [name, call] of Object.entries(this.#calls())) {
      fs[name] = (/** @type {unknown[]} */ ...args) => {
        const done = /** @type {(error: unknown, result?: unknown) => void} */ (args.pop());
        let result;
        try {
          result = Reflect.apply(call, undefined, args);
        } catch (error) {
          if (error instanceof Error && "code" in error) return done(error);
          throw error;
        }
        done(null, result);
      };
    }
    const nobody = () => -1;
    const process = {
      ...{ getuid: nobody, getgid: nobody, geteuid: nobody, getegid: nobody, pid: -1, ppid: -1 },
      getgroups: () => [],
      umask: () => 0,
      cwd: () => this.#folder,
      chdir: (/** @type {string} */ path) => {
        if (this.#find(path)) refuse("ENOTDIR");
        this.#folder = this.#resolve(path);
      },
    };
    return { fs, process, path: { resolve: (/** @type {string} */ path) => this.#resolve(path) } };
  }

  #calls() {
    const ignore = () => {};
    const unsupported = () => refuse("ENOSYS");
    const stat = (/** @type {string} */ path) => describe(this.#find(path));
    return {
      ...{ fsync: ignore, chmod: ignore, fchmod: ignore, utimes: ignore },
      ...{ chown: unsupported, fchown: unsupported, lchown: unsupported },
      ...{ link: unsupported, symlink: unsupported, readlink: unsupported },
      stat,
      lstat: stat,
      fstat: (/** @type {number} */ fd) => describe(this.#handle(fd).file),
      open: this.#openFile.bind(this),
      close: (/** @type {number} */ fd) => void this.#open.delete(fd),
      read: this.#read.bind(this),
      write: this.#write.bind(this),
      ftruncate: (/** @type {number} */ fd, /** @type {number} */ size) =>
        this.#resize(this.#handle(fd).file ?? refuse("EISDIR"), size),
      truncate: (/** @type {string} */ path, /** @type {number} */ size) =>
        this.#resize(this.#find(path) ?? refuse("EISDIR"), size),
      mkdir: (/** @type {string} */ path) => this.#create(path, null),
      readdir: this.#list.bind(this),
      unlink: (/** @type {string} */ path) => {
        if (!this.#find(path)) refuse("EISDIR");
        this.#entries.delete(this.#resolve(path));
      },
      rmdir: (/** @type {string} */ path) => {
        if (this.#list(path).length > 0) refuse("ENOTEMPTY");
        this.#entries.delete(this.#resolve(path));
      },
      rename: (/** @type {string} */ from, /** @type {string} */ to) => {
        const file = this.#find(from) ?? refuse("ENOSYS");
        this.#entries.delete(this.#resolve(from));
        this.#entries.set(this.#resolve(to), file);
      },
    };
  }

  /** @param {string} path */
  #resolve(path) {
    const parts = [];
    for (const part of (path.startsWith("/") ? path : `${this.#folder}/${path}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  /** @param {string} path */
  #find(path) {
    const entry = this.#entries.get(this.#resolve(path));
    return entry === undefined ? refuse("ENOENT") : entry;
  }

  /** @param {number} fd */
  #handle(fd) {
    return this.#open.get(fd) ?? refuse("EBADF");
  }

  /** @param {string} path @param {File | null} entry */
  #create(path, entry) {
    if (this.#entries.has(this.#resolve(path))) refuse("EEXIST");
    if (this.#find(`${path}/..`)) refuse("ENOTDIR");
    this.#entries.set(this.#resolve(path), entry);
  }

  /** @param {string} path */
  #list(path) {
    if (this.#find(path)) refuse("ENOTDIR");
    const prefix = this.#resolve(path).replace(/\/?$/, "/");
    return [...this.#entries.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => name.slice(prefix.length))
      .filter((name) => name && !name.includes("/"));
  }

  /** @param {string} path @param {number} flags */
  #openFile(path, flags) {
    if (flags & constants.O_CREAT && (flags & constants.O_EXCL || !this.#entries.has(this.#resolve(path)))) {
      this.#create(path, { data: new Uint8Array(), size: 0 });
    }
    const file = this.#find(path);
    if (file && flags & constants.O_DIRECTORY) refuse("ENOTDIR");
    if (flags & constants.O_TRUNC) this.#resize(file ?? refuse("EISDIR"), 0);
    this.#open.set(this.#nextDescriptor, { file, at: 0, append: Boolean(flags & constants.O_APPEND) });
    return this.#nextDescriptor++;
  }

  /** @param {number} fd @param {Uint8Array} into @param {number} offset @param {number} length @param {number | null} position */
  #read(fd, into, offset, length, position) {
    const handle = this.#handle(fd);
    const file = handle.file ?? refuse("EISDIR");
    const start = position ?? handle.at;
    const bytes = file.data.subarray(start, Math.min(start + length, file.size));
    into.set(bytes, offset);
    if (position === null) handle.at += bytes.length;
    return bytes.length;
  }

  /** @param {number} fd @param {Uint8Array} from @param {number} offset @param {number} length @param {number | null} position */
  #write(fd, from, offset, length, position) {
    const handle = this.#handle(fd);
    const bytes = from.subarray(offset, offset + length);
    if (fd === 1 || fd === 2) {
      this.#print(fd, bytes);
      return length;
    }
    const file = handle.file ?? refuse("EISDIR");
    const start = handle.append ? file.size : (position ?? handle.at);
    this.#resize(file, Math.max(file.size, start + length));
    file.data.set(bytes, start);
    if (position === null) handle.at = start + length;
    return length;
  }

  /** @param {File} file @param {number} size */
  #resize(file, size) {
    if (size - file.size > this.#space) refuse("ENOSPC");
    this.#space -= size - file.size;
    if (file.borrowed || size > file.data.length) {
      const data = new Uint8Array(Math.max(size, 2 * file.size));
      data.set(file.data.subarray(0, file.size));
      [file.data, file.borrowed] = [data, false];
    }
    file.data.fill(0, size, file.size);
    file.size = size;
  }
}

/** @param {File | null} file */
function describe(file) {
  return {
    ...{ dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 },
    ...{ atimeMs: 0, mtimeMs: 0, ctimeMs: 0 },
    mode: file ? 0o100644 : 0o40755,
    size: file?.size ?? 0,
    isDirectory: () => !file,
  };
}
