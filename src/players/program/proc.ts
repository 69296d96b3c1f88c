import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/** The state of a listening socket in /proc/PID/net/tcp. */
const LISTENING = "0A";
/** How /proc/PID/syscall starts for a thread that is blocked in wait4 or waitid. */
const WAITS = process.arch === "arm64" ? /^(260|95) / : /^(61|247) /;

/** What Linux says about a process. It is empty if the process has ended. */
export function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields of /proc/PID/stat that follow the command's name, which may hold spaces. */
export const statOf = (pid: string): string[] => procFile(pid, "stat").split(") ").at(-1)?.split(" ") ?? [];

/** The CPU time of a process, in hundredths of a second. */
export function ticksOf(pid: string): number {
  const [user = 0, system = 0] = statOf(pid).slice(11, 13).map(Number);
  return user + system;
}

/** Each thread of a process, in a form that stands for a PID in the functions above. */
function threadsOf(pid: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((thread) => `${pid}/task/${thread}`);
  } catch {
    return [];
  }
}

/** Whether any thread of a process is running, or is waiting only for a core or the disk. */
export const isAtWork = (pid: string): boolean => threadsOf(pid).some((thread) => /[RD]/.test(statOf(thread)[0]));

/** Whether a process only waits for a child to end, as a shell, `go run` or a reloader does. npm shows it only by its name. */
export const isLauncher = (pid: string): boolean =>
  /^np[mx]\b/.test(procFile(pid, "comm")) || threadsOf(pid).some((thread) => WAITS.test(procFile(thread, "syscall")));

function openFilesOf(pid: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  } catch {
    return [];
  }
}

/** Whether a process listens on a TCP port, and has no connection whose answer it may be waiting for. */
export function onlyListens(pid: string): boolean {
  const open = new Set(openFilesOf(pid));
  const sockets = (procFile(pid, "net/tcp") + procFile(pid, "net/tcp6"))
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => open.has(`socket:[${fields[9]}]`));
  return sockets.length > 0 && sockets.every((fields) => fields[3] === LISTENING);
}
