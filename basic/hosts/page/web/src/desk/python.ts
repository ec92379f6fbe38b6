// The types of basic/cli/share/desk.py.

import type { PyodideAPI } from "pyodide";
import type { Payload } from "../payload";

export interface Finding {
  row: number;
  column: number;
  is_warning: boolean;
  message: string;
}

export interface Listing {
  text: string;
  is_exact: boolean;
  save(text: string): void;
  row_of(place: number): number;
  findings(): string;
}

export interface Desk {
  keywords: string;
  open(path: string): Listing | string;
  is_program(path: string): boolean;
  is_archive(name: string): boolean;
  title(path: string): string;
  unpack(path: string, folder: string): string;
  zipped(folder: string): { toJs(): Uint8Array };
}

export function deskOf(python: PyodideAPI, options: Payload["options"]): Desk {
  const module = python.pyimport("basic.cli.share.desk") as { Desk(options: string): Desk };
  return module.Desk(JSON.stringify(options));
}
