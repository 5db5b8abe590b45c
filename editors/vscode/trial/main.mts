// Uses the extension as a person would. scripts/extension-trial sets this up.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Editor, variable } from "./editor.mts";

const RULE = "# Shop\n\nBuild with `make`, and test with `make check`.\nKeep each commit small.\n";
const SQUIGGLE = ".squiggly-error, .squiggly-warning";
const PROBLEM = ".markers-panel .monaco-list-row";
const NOTICE = ".notification-toast";

/** Writes a `rulelint` that leaves a trace and then runs the real one. */
function plantProgram(editor: Editor, folder: string): { folder: string; hasRun(): boolean } {
  const program = path.resolve(editor.project, folder, "rulelint");
  editor.write(program, `#!/bin/sh\n: >"$0.ran"\nexec '${variable("RULELINT")}' "$@"\n`, 0o755);
  return { folder: path.dirname(program), hasRun: () => existsSync(`${program}.ran`) };
}

async function editsAreCheckedAndFixed(editor: Editor): Promise<void> {
  editor.write("CLAUDE.md", RULE);
  editor.write("docs/style.md", "Prefer short functions.\n");
  await editor.start({ onPath: plantProgram(editor, "../bin").folder, isTrusted: true });
  await editor.open("CLAUDE.md");

  await editor.press("Control+End");
  await editor.page.keyboard.insertText("Style:@docs/style.md");
  await editor.page.locator(SQUIGGLE).first().waitFor();
  assert.equal(readFileSync(path.join(editor.project, "CLAUDE.md"), "utf8"), RULE);

  await editor.press("Escape", "ArrowLeft", "ArrowLeft", "Control+K", "Control+I");
  await editor.sees(".monaco-hover", "broken-import");
  await editor.sees(".monaco-hover", /Claude Code.*at launch/);
  await editor.sees(".monaco-hover", /Quick Fix/);
  await editor.page.screenshot({ path: variable("SCREENSHOT") });

  await editor.press("Escape", "Control+.");
  await editor.sees(".action-widget .monaco-list-row.focused", "rulelint");
  await editor.press("Enter");
  await editor.sees(".view-line", /Style:\s@docs\/style\.md/);
  await editor.page.locator(SQUIGGLE).first().waitFor({ state: "detached" });
}

async function aFixRenamesAFile(editor: Editor): Promise<void> {
  editor.write(".claude/rules/style.mdc", "Prefer short functions.\n");
  await editor.start({ onPath: plantProgram(editor, "../bin").folder, isTrusted: true });
  await (await editor.sees(".explorer-folders-view .monaco-list-row", ".claude")).click();
  await editor.open("style.mdc");
  await editor.page.locator(SQUIGGLE).first().waitFor();

  await editor.press("Control+.");
  await editor.sees(".action-widget .monaco-list-row.focused", "rulelint");
  await editor.press("Enter");
  await editor.sees(".tab.active", /style\.md$/);
  await editor.page.locator(SQUIGGLE).first().waitFor({ state: "detached" });
  assert(existsSync(path.join(editor.project, ".claude/rules/style.md")));
}

async function aMissingProgramIsExplained(editor: Editor): Promise<void> {
  editor.write("CLAUDE.md", "@docs/gone.md\n");
  await editor.start({ onPath: path.join(editor.home, "bin"), isTrusted: true });
  await editor.open("CLAUDE.md");
  await editor.sees(NOTICE, "rulelint.path");

  plantProgram(editor, "../bin");
  await editor.run("rulelint: Restart Server");
  await editor.press("Control+Shift+M");
  await editor.sees(PROBLEM, "broken-import");
}

async function onlyTheUserPicksAWorkspaceProgram(editor: Editor): Promise<void> {
  const program = plantProgram(editor, "bin");
  editor.write("CLAUDE.md", "@docs/gone.md\n");
  editor.write(".vscode/settings.json", JSON.stringify({ "rulelint.path": "bin/rulelint" }));
  await editor.start({ onPath: program.folder, isTrusted: true });
  await editor.open("CLAUDE.md");
  await editor.sees(NOTICE, "rulelint.path");
  assert(!program.hasRun());

  editor.configure({ "rulelint.path": "./bin/rulelint" });
  await editor.page.locator(SQUIGGLE).first().waitFor();
}

async function anUntrustedWorkspaceStartsNothing(editor: Editor): Promise<void> {
  const program = plantProgram(editor, "../bin");
  editor.write("CLAUDE.md", "@docs/gone.md\n");
  await editor.start({ onPath: program.folder, isTrusted: false });
  await editor.open("CLAUDE.md");
  const status = await editor.sees(".statusbar-item", "Restricted Mode");
  await setTimeout(10_000);
  assert(!program.hasRun());

  // That trust alone starts it shows that nothing else kept it off.
  await status.click();
  await (await editor.sees(".workspace-trust-editor .monaco-button", /^Trust/)).click();
  await editor.press("Control+Shift+M");
  await editor.sees(PROBLEM, "broken-import");
}

const CHECKS = [
  editsAreCheckedAndFixed,
  aFixRenamesAFile,
  aMissingProgramIsExplained,
  onlyTheUserPicksAWorkspaceProgram,
  anUntrustedWorkspaceStartsNothing,
];

const wanted = process.argv.slice(2);
const checks = CHECKS.filter((check) => wanted.length === 0 || wanted.includes(check.name));
assert(checks.length > 0, `the checks are ${CHECKS.map((check) => check.name).join(", ")}`);

const browser = await chromium.launch({
  executablePath: variable("CHROMIUM"),
  env: { ...process.env, LD_LIBRARY_PATH: variable("CHROMIUM_LIBRARIES") },
});
for (const check of checks) {
  const editor = await Editor.create(browser);
  try {
    await check(editor);
    console.log(`PASS ${check.name}`);
  } catch (error) {
    const evidence = path.join(variable("FAILURES"), check.name);
    console.log(`FAIL ${check.name}: see ${evidence}`, error);
    await editor.keepEvidence(evidence);
    process.exitCode = 1;
  } finally {
    await editor.close();
  }
}
await browser.close();
