import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { HOME_NAME } from "./support/proxy";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  projects: [
    { name: "standalone", testMatch: ["api/*.spec.ts", "browser/*.spec.ts", "command/*.spec.ts"], workers: 1 },
    { name: "cluster", testMatch: "cluster/*.spec.ts", workers: 1, timeout: 600_000, expect: { timeout: 60_000 } },
  ],
  // One worker for each project, so that all its tests share one running server. Both mostly wait, so they run together.
  workers: 2,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  outputDir: "test-results",
  use: {
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: [
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        `--host-resolver-rules=MAP ${HOME_NAME} 127.0.0.1`,
      ],
    },
  },
});
