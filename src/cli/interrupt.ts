/** Aborts at the first Ctrl-C or SIGTERM. A second one ends the process at once, as it would have without this. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM"];
  const abort = (): void => {
    controller.abort();
    // `npm start` and `npx` pass on the Ctrl-C that the terminal has already delivered.
    setTimeout(() => {
      for (const name of signals) process.off(name, abort);
    }, 500).unref();
  };
  for (const name of signals) process.on(name, abort);
  return controller.signal;
}
