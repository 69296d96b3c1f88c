import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts", "test/support/own-config.ts"],
    // These limits only end a test that hangs, so they leave room for a slow and busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 90_000 } },
    // Many tests wait on real clocks, so more files than cores can run at once.
    maxWorkers: 3,
  },
});
