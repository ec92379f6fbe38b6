// What makes one page differ from another: its programs, and how they are to be run.

import { bundle, partText, readPart, unbundle } from "./parts";

export interface Payload {
  title: string;
  kind: "game" | "playground" | "gallery";
  /** The program to run. */
  start: string | null;
  /** Only those that were given. */
  options: {
    machine?: string;
    codepage?: number;
    looseKeywords?: boolean;
    asOriginal?: boolean;
    speed?: string;
    monitor?: string;
    switches?: string[];
  };
  /** Drive C:, by paths with "/". */
  files: Map<string, Uint8Array>;
  /** A picture is a data: URL. */
  programs: { path: string; title: string; picture?: string }[];
  licences: string;
}

// Taken before any of the script has changed the document.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export async function readPayload(): Promise<Payload> {
  const licences = pristine.querySelector<HTMLTemplateElement>("#part-licences");
  return {
    ...unbundle<Payload>(await readPart("part-payload")),
    licences: licences?.content.textContent ?? "",
  };
}

/** This page, with another payload. */
export async function pageWith(payload: Payload): Promise<Blob> {
  const { licences: _licences, files, ...facts } = payload;
  const page = pristine.cloneNode(true) as HTMLElement;
  page.querySelector("title")?.replaceChildren(payload.title);
  page.querySelector("#part-payload")?.replaceChildren(await partText(bundle(facts, files)));
  return new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
}
