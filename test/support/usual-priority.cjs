// Loaded into a child process, this keeps its background threads at the usual priority. At the lowest they get about a
// hundredth of a core while other tests run, and a test that waits for an analysis would run out of time.
require("node:module").createRequire(require.resolve("piscina"))("@napi-rs/nice").nice = () => 0;
