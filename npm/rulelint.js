#!/usr/bin/env node
// Runs the program from this platform's package, which is an optional dependency of this one.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const PACKAGE = `rulelint-${process.platform}-${process.arch}`;
const IS_WINDOWS = process.platform === "win32";
/** @type {NodeJS.Signals[]} */
const SIGNALS = IS_WINDOWS ? ["SIGINT"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/**
 * Exits with 2, which rulelint uses for a run that could not be done.
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  console.error(`error: ${problem}`);
  process.exit(2);
}

/** @returns {string} */
function findProgram() {
  const name = IS_WINDOWS ? "rulelint.exe" : "rulelint";
  try {
    return createRequire(import.meta.url).resolve(`${PACKAGE}/${name}`);
  } catch {
    fail(
      `the package ${PACKAGE} is not installed\n` +
        "help: install rulelint with its optional dependencies, or build it with cargo",
    );
  }
}

/**
 * Ends in the way that the program did.
 * @param {number | null} code
 * @param {NodeJS.Signals | null} signal
 * @returns {void}
 */
function end(code, signal) {
  if (signal === null) {
    process.exit(code);
  }
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  // Node ignores some signals. This is how a shell would report one.
  process.exit(128 + constants.signals[signal]);
}

const program = findProgram();
for (const signal of SIGNALS) {
  // On Windows the console tells the program of Ctrl-C, and `kill` would leave it no time to tidy up.
  process.on(signal, () => IS_WINDOWS || child.kill(signal));
}
const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`cannot run ${program}: ${error.message}`));
child.on("exit", end);
