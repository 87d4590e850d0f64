import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** The Chromium that $CHROMIUM names, or else the one on the PATH. */
export const launchChromium = () => chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync"],
});
