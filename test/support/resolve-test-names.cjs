// Loaded into a child process, this resolves every name under .test to the loopback address in TEST_NAMES_ADDRESS.
const dns = require("node:dns");

const { lookup } = dns;
const lookupAsync = dns.promises.lookup;
const target = (name) => (name.endsWith(".test") ? process.env.TEST_NAMES_ADDRESS : name);
dns.lookup = (name, ...rest) => lookup(target(name), ...rest);
dns.promises.lookup = (name, ...rest) => lookupAsync(target(name), ...rest);
require("node:module").syncBuiltinESMExports();
