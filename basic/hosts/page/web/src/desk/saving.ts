// "Save as a page": this page again, with the present drive in it.

import { type Payload, pageWith } from "../payload";
import { download, say } from "./dom";
import type { Drive, Files } from "./drive";
import { DRIVE, plainName, stemOf } from "./names";
import type { Desk } from "./python";

const MOST_MEGABYTES = 10;

/** A gallery stays one. Any other page becomes one that plays the `chosen` program. */
export async function savePage(
  payload: Payload,
  drive: Drive,
  desk: Desk,
  programs: string[],
  chosen: string | null,
): Promise<void> {
  const files: Files = new Map();
  for (const [path, data] of drive.files()) {
    if (path.startsWith(DRIVE)) files.set(path.slice(DRIVE.length), data);
  }
  const added = programs
    .map((path) => path.slice(DRIVE.length))
    .filter((path) => !payload.files.has(path))
    .map((path) => ({ path, title: desk.title(DRIVE + path) }));
  const kept = payload.programs.filter(({ path }) => files.has(path));
  const page = { ...payload, files, programs: [...kept, ...added] };
  if (payload.kind !== "gallery" && chosen !== null && drive.read(chosen)) {
    page.kind = "game";
    page.start = chosen.slice(DRIVE.length);
    if (page.start !== payload.start || payload.kind !== "game") {
      page.title = desk.title(chosen) || stemOf(chosen);
    }
  }
  const html = await pageWith(page);
  if (html.size > MOST_MEGABYTES * 1e6) {
    const cure = "Delete some files, or download them as a zip.";
    say("refused", `The page would be over ${MOST_MEGABYTES} MB, which is the limit. ${cure}`);
    return;
  }
  const name = `${plainName(page.title)}.html`;
  download(name, html);
  say("saved", `${name} has every file on the drive in it; Files lists them.`);
}
