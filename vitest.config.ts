import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/seed.ts", "test/support/own-config.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Many tests wait on real clocks, so more files than cores can run at once.
    maxWorkers: 3,
  },
});
