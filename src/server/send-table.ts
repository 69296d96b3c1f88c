import type { Context } from "hono";
import type { Table } from "../arena/tables.js";

export const sendTable = (context: Context, { name, text }: Table): Response =>
  context.body(text, 200, {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${name}.csv"`,
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
  });
