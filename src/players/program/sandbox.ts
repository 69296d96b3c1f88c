import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { InputError } from "../../support/errors.js";
import { BUILD, MIB } from "./limits.js";

/** What a sandbox shows besides the system's programs and libraries. */
export interface Sandbox {
  runtime: string[];
  /** Arguments of bubblewrap that mount the program's own files. */
  mounts: string[];
  scratchBytes: number;
}

const SYSTEM = [
  ...["bin", "sbin", "lib", "lib32", "lib64"].flatMap((name) => [`/${name}`, `/usr/${name}`]),
  ...["libexec", "include", "share", "local/bin", "local/lib", "local/include"].map((name) => `/usr/${name}`),
  "/etc/alternatives",
  "/etc/ld.so.cache",
];

/** A runtime reserves more than it uses, so the kernel's limit is only a backstop to the measured one. */
const RESERVED_BYTES = 512 * MIB;

/** The numbers of setpgid, setsid, timer_create, memfd_create and shmget. */
const REFUSED_CALLS: Record<string, { arch: number; calls: number[] }> = {
  x64: { arch: 0xc000003e, calls: [109, 112, 222, 319, 29] },
  arm64: { arch: 0xc00000b7, calls: [154, 157, 107, 279, 194] },
};

/**
 * A seccomp filter. It keeps every process in the group that is paused and measured, and refuses timers that could
 * end a pause, and memory that belongs to no process.
 */
function systemCallFilter(): Buffer {
  const { arch, calls } = REFUSED_CALLS[process.arch];
  const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
  const [ALLOW, REFUSE, FIRST_X32_CALL] = [0x7fff0000, 0x00050001, 0x40000000];
  // Each row is an operation, how many rows to skip if true and if false, and an operand.
  const rows = [
    [LOAD, 0, 0, 4],
    [IF_EQUAL, 0, calls.length + 3, arch],
    [LOAD, 0, 0, 0],
    [IF_AT_LEAST, calls.length + 1, 0, FIRST_X32_CALL],
    ...calls.map((call, at) => [IF_EQUAL, calls.length - at, 0, call]),
    [RETURN, 0, 0, ALLOW],
    [RETURN, 0, 0, REFUSE],
  ];
  return Buffer.from(Uint32Array.from(rows.flatMap(([op, yes, no, k]) => [op | (yes << 16) | (no << 24), k])).buffer);
}

/** It is started in a session of its own, so it has no terminal and its process group holds all its processes. */
export function spawnSandboxed(words: string[], sandbox: Sandbox, memoryBytes: number): ChildProcess {
  const javaSettings = readdirSync("/etc").flatMap((name) => (name.startsWith("java") ? `/etc/${name}` : []));
  const runtime = sandbox.runtime.filter((path) => !/^(\/usr(\/local)?)?(\/(bin|lib|lib64))?\/?$/.test(path));
  const shown = new Set([...SYSTEM, ...javaSettings, ...runtime.filter((path) => !SYSTEM.includes(dirname(path)))]);
  const scratch = (path: string): string[] => ["--size", String(sandbox.scratchBytes), "--tmpfs", path];
  const variables = { PATH: "/usr/local/bin:/usr/bin:/bin", HOME: "/tmp", LANG: "C.UTF-8", C4ARENA_STDIO: "1" };
  const limits = `ulimit -c 0; ulimit -d ${Math.ceil((memoryBytes + RESERVED_BYTES) / 1024)}; ulimit -f ${BUILD.scratchBytes / 512}`;
  const flags = [
    ...["--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--cap-drop", "ALL"],
    ...["--seccomp", "3", "--proc", "/proc", "--dev", "/dev", ...scratch("/tmp"), ...scratch("/dev/shm")],
    ...[...shown].flatMap((path) => ["--ro-bind-try", path, path]),
    ...sandbox.mounts,
    ...["--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"],
    ...Object.entries(variables).flatMap((variable) => ["--setenv", ...variable]),
  ];
  const child = spawn("bwrap", [...flags, "/bin/sh", "-c", `${limits}; exec "$@"`, "sh", ...words], {
    detached: true,
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  (child.stdio[3] as Writable).on("error", () => {}).end(systemCallFilter());
  return child;
}

async function sandboxProblem(): Promise<string | undefined> {
  if (process.platform !== "linux" || !REFUSED_CALLS[process.arch])
    return "It needs Linux on x64 or arm64. Use such a machine or WSL 2";
  const child = spawnSandboxed(["true"], { runtime: [], mounts: [], scratchBytes: MIB }, MIB);
  try {
    const [[status], said] = await Promise.all([once(child, "close"), child.stderr && text(child.stderr)]);
    if (status === 0) return undefined;
    return `bubblewrap fails here (${said?.trim()}). It must be 0.8 or later, and be allowed user namespaces: on Ubuntu by an AppArmor profile for bwrap, and in Docker by the container's options. Mend that`;
  } catch {
    return "bubblewrap is not installed. Install it (apt install bubblewrap)";
  }
}

/** An installed bubblewrap may still be denied its namespaces, so it is tried. */
export async function requireSandbox(): Promise<void> {
  const problem = await sandboxProblem();
  if (!problem) return;
  throw new InputError(
    `Hand-ins run in a sandbox, and there is none. ${problem}, or add --trust-bots to run them with all your own rights.`,
  );
}
