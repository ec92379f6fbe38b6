// Keeps in the browser whatever differs from the files that the page came with.
//
// Changes go by the page's address: Chromium gives all file:// pages one storage, and a page that
// is published again has new contents but the same user.

import { say, unsay } from "./dom";
import { type Drive, type Files, isSame } from "./drive";
import { freePath, nameOf } from "./names";

interface Change {
  path: string;
  data: Uint8Array | undefined; // undefined if it was deleted
  original: Uint8Array | undefined; // what the page came with at the time
}

export const PAGE = location.pathname.replace(/\/index\.html?$/, "/");
const STORE = "changes";
const EVERY_PATH = IDBKeyRange.bound([PAGE], [PAGE, []]);
const ADVICE = "Download your files, or use Save as a page, before you leave.";

export class Keeper {
  private database: IDBDatabase | undefined;
  private kept: Files = new Map(); // as this tab last saw them in storage
  private queue = Promise.resolve();

  constructor(
    private readonly drive: Drive,
    private readonly originals: Files,
  ) {}

  /** Fills the drive. */
  async load(): Promise<void> {
    const files = new Map(this.originals);
    const outdated = [];
    for (const { path, data, original } of await this.changes()) {
      const published = this.originals.get(path);
      const isRenewed = published && !isSame(published, original);
      if (data) files.set(path, data);
      else if (!isRenewed) files.delete(path);
      if (data && isRenewed && !isSame(published, data)) outdated.push(nameOf(path));
    }
    if (outdated.length) {
      const names = outdated.join(", ");
      say("newer", `This page has a newer ${names}. Yours is in use; Restore, in Files, gets it.`);
    }
    for (const [path, data] of files) {
      try {
        this.drive.write(path, data);
      } catch {
        // A file and a folder have one name.
        this.drive.add(path.replace(/(?<!^|^\/[^/]*)\//g, "_"), data);
      }
    }
    this.kept = new Map([...this.drive.files()].filter(([path]) => files.has(path)));
  }

  get hasUnsaved(): boolean {
    return this.unsaved(this.drive.files()).length > 0;
  }

  save(): Promise<void> {
    this.queue = this.queue.then(() => this.store()).catch(complain);
    return this.queue;
  }

  private async changes(): Promise<Change[]> {
    try {
      const opening = indexedDB.open("pybasic");
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      this.database = await result(opening);
      const store = this.database.transaction(STORE, "readwrite").objectStore(STORE);
      const changes = await result<Change[]>(store.getAll(EVERY_PATH));
      for (const { path, data } of changes) {
        if (isSame(data, this.originals.get(path))) store.delete([PAGE, path]);
      }
      return changes;
    } catch (error) {
      complain(error);
      return [];
    }
  }

  private unsaved(files: Files): string[] {
    const paths = new Set([...files.keys(), ...this.kept.keys()]);
    return [...paths].filter((path) => !isSame(files.get(path), this.kept.get(path)));
  }

  /** One transaction reads and writes, so no other tab can come between. */
  private async store(): Promise<void> {
    const files = this.drive.files();
    const paths = this.unsaved(files);
    if (!paths.length) return;
    if (!this.database) throw new Error("storage was refused");
    const transaction = this.database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    const [keys, changes] = await Promise.all([
      result(store.getAllKeys(EVERY_PATH)),
      Promise.all(paths.map((path) => result<Change | undefined>(store.get([PAGE, path])))),
    ]);
    const taken = [...files.keys(), ...this.originals.keys(), ...keys.flat().map(String)];
    const rescued: Files = new Map();
    const put = (path: string, data: Uint8Array | undefined) => {
      const original = this.originals.get(path);
      if (isSame(data, original)) store.delete([PAGE, path]);
      else store.put({ path, data, original } satisfies Change, [PAGE, path]);
    };
    paths.forEach((path, index) => {
      const theirs = changes[index]?.data;
      if (theirs && !isSame(theirs, this.kept.get(path)) && !isSame(theirs, files.get(path))) {
        const copy = freePath(path, [...taken, ...rescued.keys()]);
        rescued.set(copy, theirs);
        put(copy, theirs);
      }
      put(path, files.get(path));
    });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("storage was refused"));
    });
    this.kept = files;
    unsay("storage");
    for (const [copy, data] of rescued) {
      this.kept.set(copy, data);
      const name = nameOf(this.drive.add(copy, data));
      say("tabs", `Another tab changed the same file. Its version is kept as ${name}.`);
    }
  }
}

function complain(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "This browser's storage is full" : "This browser refuses storage";
  say("storage", `${cause}, so changes are not being kept. ${ADVICE}`);
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("storage was refused"));
  });
}
