// Starts Pyodide from the page's own parts, with the package `basic` ready to import.

import { loadPyodide, type PyodideAPI } from "pyodide";
import { readPart, unbundle } from "./parts";

type Settings = NonNullable<Parameters<typeof loadPyodide>[0]>;

const HOME = "https://pyodide.invalid/"; // never asked: see `serve`
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);

/** Python waits for keys by suspending its stack, which takes JSPI. */
export function isSupported(): boolean {
  return "Suspending" in (globalThis.WebAssembly ?? {});
}

export async function startPython(onProgress: (fraction: number) => void): Promise<PyodideAPI> {
  let done = 0;
  const step = <T>(result: T): T => {
    onProgress(++done / 5);
    return result;
  };
  const library = readPart("part-library").then(unbundle<{ info: object; path: string }>);
  const loader = readPart("part-loader").then(importModule).then(step);
  const restore = serve({
    "pyodide.asm.wasm": readPart("part-wasm").then(step),
    "python_stdlib.zip": Promise.resolve(EMPTY_ZIP), // plain files are quicker to import
  });
  try {
    const { info, path, files } = step(await library);
    const python = await loadPyodide({
      indexURL: HOME,
      createPyodideModule: await loader,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      env: { PYTHONPATH: path },
      stdin: () => null,
      fsInit: async (system) => {
        for (const [path, data] of files) {
          system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          system.writeFile(path, data, { canOwn: true } as object);
        }
        step(null);
      },
    });
    return step(python);
  } finally {
    restore();
  }
}

async function importModule(source: BlobPart): Promise<Settings["createPyodideModule"]> {
  return (await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))).default;
}

/** Pyodide insists on fetching these. Gives the function that puts `fetch` back. */
function serve(files: Record<string, Promise<BodyInit>>): () => void {
  const real = window.fetch;
  const headers = { "Content-Type": "application/wasm" };
  window.fetch = async (url) => new Response(await files[`${url}`.slice(HOME.length)], { headers });
  return () => {
    window.fetch = real;
  };
}
