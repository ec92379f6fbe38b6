// Paths, and names that take no other file's place.

export const DRIVE = "/drive/";
export const PRINTED = "/printed/";

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
}

/** A name from outside, as one that lies at the top of the drive and is not hidden. */
export function plainName(name: string): string {
  return name.replace(/[/\\:\p{Cc}]/gu, "_").replace(/^[. ]+/, "").slice(-100) || "PROGRAM.BAS";
}

/** `path`, or else GAME-2.BAS and so on. As in DOS, case does not count, and 8.3 stays 8.3. */
export function freePath(path: string, paths: Iterable<string>): string {
  const taken = [...paths].map((it) => `${it.toUpperCase()}/`);
  const stem = stemOf(path);
  const folder = path.slice(0, -nameOf(path).length);
  const extension = nameOf(path).slice(stem.length);
  const isTaken = (it: string) => taken.some((other) => other.startsWith(`${it.toUpperCase()}/`));
  let free = path;
  for (let count = 2; isTaken(free); count++) {
    const mark = `-${count}`;
    free = folder + (stem.length > 8 ? stem : stem.slice(0, 8 - mark.length)) + mark + extension;
  }
  return free;
}
