import { z } from "zod";
import { FORFEITS } from "../src/game/types.js";

export const evidenceSchema = z
  .object({
    termination: z.enum(FORFEITS),
    code: z.string().describe("A stable name for the fault, such as column-full or not-json."),
    cause: z.string(),
    fix: z.string().describe("The likely fix."),
    request: z.string().describe("The body that the referee sent."),
    status: z.int().optional(),
    body: z.string().optional().describe("The start of the reply."),
    log: z.string().optional().describe("The last lines that a program printed."),
    elapsedMs: z.number(),
    address: z.string().optional().describe("The address that answered, if it is not a public one."),
  })
  .describe("Why a bot failed a request.");

export type Evidence = z.infer<typeof evidenceSchema>;
