import { workerData } from "piscina";
import { useTable } from "../../solver/classic/table.js";

useTable(workerData as SharedArrayBuffer);

export { runBatch as default } from "../solving/jobs.js";
