import { preloading } from "./cli.js";

/** The environment of a child process for which every name under .test is this loopback address. */
export const testNamesAt = (address) => ({ ...preloading("resolve-test-names.cjs"), TEST_NAMES_ADDRESS: address });
