// node pack.mjs PYODIDE SCRIPT NAME=FOLDER...: runs a script in Pyodide, with each folder at /host/NAME.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
for (const folder of folders) {
  const [, name, root] = folder.match(/(\w+)=(.*)/s);
  python.FS.mkdirTree(`/host/${name}`);
  python.FS.mount(python.FS.filesystems.NODEFS, { root }, `/host/${name}`);
}
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
