import { readPayload } from "./payload";
import { startPython } from "./runtime";

const payload = await readPayload();
const python = await startPython(() => {});
Object.assign(window, { payload, python });
