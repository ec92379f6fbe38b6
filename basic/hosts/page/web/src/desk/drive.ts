// Drive C: and the printer's tray, in Python's file system. A folder's path ends with "/".

import type { PyodideAPI } from "pyodide";
import { DRIVE, PRINTED, freePath } from "./names";

export type Files = Map<string, Uint8Array>;

const NOTHING = new Uint8Array();

export function isSame(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other || !one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export class Drive {
  private readonly system: PyodideAPI["FS"];
  private readonly seen = new Map<string, { stamp: string; data: Uint8Array }>();

  constructor(python: PyodideAPI) {
    this.system = python.FS;
    for (const folder of [DRIVE, PRINTED]) this.system.mkdirTree(folder);
  }

  /** Everything. A file that has not changed gives the same array each time. */
  files(): Files {
    const found: Files = new Map();
    const visit = (folder: string) => {
      for (const name of (this.system.readdir(folder) as string[]).sort()) {
        if (name.startsWith(".")) continue;
        const path = folder + name;
        if (this.system.isDir(this.system.stat(path).mode)) {
          found.set(`${path}/`, NOTHING);
          visit(`${path}/`);
        } else found.set(path, this.contents(path));
      }
    };
    [DRIVE, PRINTED].forEach(visit);
    return found;
  }

  read(path: string): Uint8Array | undefined {
    return this.system.analyzePath(path, false).exists ? this.contents(path) : undefined;
  }

  write(path: string, data: Uint8Array): void {
    this.system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!path.endsWith("/")) this.system.writeFile(path, data);
  }

  /** Under another name if a different file has this one. Gives its path. */
  add(path: string, data: Uint8Array): string {
    const files = this.files();
    if (isSame(files.get(path), data)) return path;
    const free = freePath(path, files.keys());
    this.write(free, data);
    return free;
  }

  remove(path: string): void {
    this.system.unlink(path);
  }

  private contents(path: string): Uint8Array {
    const { ino, size, mtime } = this.system.stat(path);
    const stamp = `${ino} ${size} ${Number(mtime)}`;
    const last = this.seen.get(path);
    if (last?.stamp === stamp) return last.data;
    const isSettled = Date.now() - Number(mtime) > 200; // or a second write may have the same time
    const read = this.system.readFile(path);
    const data = last && isSame(last.data, read) ? last.data : read;
    this.seen.set(path, { stamp: isSettled ? stamp : "", data });
    return data;
  }
}
