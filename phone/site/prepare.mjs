// Runs a Python file under Pyodide: node prepare.mjs PYODIDE_FOLDER APP_FOLDER FILE [ARGUMENT ...]

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, app, ...script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
  const python = await loadPyodide({ env: { NUMBA_CACHE_DIR: "/app/cache" } });
  python.mountNodeFS("/app", app);
  python.pyimport("sys").argv = python.toPy(script);
  python.pyimport("sys").path.insert(0, "/app");
  python.runPython(readFileSync(script[0], "utf8"));
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's one line with it
  process.exitCode = 1;
}
