// Files coming in, by Open or a drop, and the panel by which they go out.

import { byId, download, guarded, make, say } from "./dom";
import { type Drive, type Files, isSame } from "./drive";
import { DRIVE, PRINTED, freePath, nameOf, plainName } from "./names";
import type { Desk } from "./python";

const MOST_MEGABYTES = 64;

/** Puts a file, or an archive's folder, on the drive. Gives its path, unless it is refused. */
export async function takeIn(file: File, drive: Drive, desk: Desk): Promise<string | null> {
  const name = plainName(file.name);
  if (file.size > MOST_MEGABYTES * 1e6) {
    say("refused", `${name} is over ${MOST_MEGABYTES} MB, which is the limit.`);
    return null;
  }
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) {
    say("refused", `${name} cannot be read. If it is a folder, make a zip of it.`);
    return null;
  }
  const data = new Uint8Array(contents);
  if (!desk.is_archive(name)) return addFile(name, data, drive);
  const archive = `/tmp/${name}`;
  const folder = freePath(DRIVE + name, drive.files().keys());
  drive.write(archive, data);
  const fault = desk.unpack(archive, folder);
  drive.remove(archive);
  if (fault) say("refused", fault);
  else say("opened", `That is now the folder ${nameOf(folder)}.`);
  return `${folder}/`;
}

export function addFile(name: string, data: Uint8Array, drive: Drive): string {
  const path = drive.add(DRIVE + name, data);
  const news = `You already have a ${name}, so this one is ${nameOf(path)}.`;
  say("opened", path === DRIVE + name ? `${name} is on the drive.` : news);
  return path;
}

export function listFiles(drive: Drive, originals: Files, onChange: () => void): void {
  const files = drive.files();
  const row = (path: string) => {
    const [data, original] = [files.get(path), originals.get(path)];
    const name = path.replace(/^\/\w+\//, "");
    const item = make("li", {}, make("span", {}, name));
    const offer = (verb: string, action: () => void) => {
      const onclick = guarded(action);
      item.append(make("button", { ariaLabel: `${verb} ${name}`, onclick }, verb));
    };
    item.append(make("small", {}, data ? `${data.length.toLocaleString()} bytes` : "deleted"));
    if (original && !isSame(data, original)) {
      offer("Restore", () => {
        const copy = freePath(path, drive.files().keys());
        const mine = drive.read(path);
        if (mine) drive.write(copy, mine);
        if (mine) say("newer", `Your ${name} is kept as ${nameOf(copy)}.`);
        drive.write(path, original);
        onChange();
      });
    }
    if (!data) return item;
    offer("Download", () => download(nameOf(path), drive.read(path) ?? data));
    offer("Delete", () => {
      if (!confirm(`Delete ${name}?`)) return;
      drive.remove(path);
      onChange();
    });
    return item;
  };
  const paths = [...new Set([...files.keys(), ...originals.keys()])].sort();
  const rows = (root: string) => paths.filter((it) => it.startsWith(root) && !it.endsWith("/"));
  const focused = document.activeElement?.ariaLabel;
  byId("drive-files").replaceChildren(...rows(DRIVE).map(row));
  byId("printed-files").replaceChildren(...rows(PRINTED).map(row));
  byId("printed").hidden = !rows(PRINTED).length;
  const buttons = [...byId("files").querySelectorAll("button")];
  if (focused) (buttons.find((it) => it.ariaLabel === focused) ?? buttons[0])?.focus();
}
