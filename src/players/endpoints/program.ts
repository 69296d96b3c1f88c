import { nameKey } from "../../../protocol/names.js";
import { UsageError } from "../../support/errors.js";
import { DIALECTS } from "../dialects/index.js";
import type { Program } from "../program/program.js";
import { ProgramPlayer } from "../program/program-player.js";
import type { BaseEndpoint, EndpointKind } from "./kind.js";

const ADDRESS = /^program:(\w+):(.*)$/s;

export interface ProgramEndpoint extends BaseEndpoint {
  kind: "program";
  fingerprint: string;
  /** Absent in an endpoint that was read from its address. No path or command is stored, so that one cannot play. */
  program: Program | undefined;
}

export const programEndpoint = (name: string, fingerprint: string, program?: Program): ProgramEndpoint => ({
  kind: "program",
  address: `program:${fingerprint}:${nameKey(name)}`,
  runsIn: "this-process",
  fingerprint,
  program,
  dialect: program?.kaggle ? "kaggle" : "native",
  refuses: program?.kaggle ? DIALECTS.kaggle.refuses : undefined,
  open({ programs, signal }, { tap }) {
    if (!program) throw new UsageError(`${name} is a program, so only a command that names its file can make it play.`);
    return new ProgramPlayer({ name, program }, programs, signal, tap);
  },
});

export const programKind: EndpointKind<ProgramEndpoint> = {
  namedBy: "code",
  parse(address) {
    const match = ADDRESS.exec(address);
    return match ? programEndpoint(match[2], match[1]) : undefined;
  },
};
