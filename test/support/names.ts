import { packagePath } from "../../src/support/package-path.js";

/** The environment of a child process for which every name under .test is this loopback address. */
export const testNamesAt = (address) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(packagePath("test/support/resolve-test-names.cjs"))}`,
  TEST_NAMES_ADDRESS: address,
});
