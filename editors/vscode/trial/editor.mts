// A fresh code-server with the packaged extension, seen through Chromium.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import type { Browser, Locator, Page } from "playwright-core";

const PATIENCE_MS = 120_000;
/** Always free, since the trial has a network of its own. */
const ADDRESS = "127.0.0.1:8080";
const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.hover.above": false,
  "editor.minimap.enabled": false,
  "editor.unicodeHighlight.ambiguousCharacters": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "window.commandCenter": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function variable(name: string): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set; start the trial with scripts/extension-trial`);
  }
  return value;
}

export class Editor {
  readonly home = mkdtempSync(path.join(tmpdir(), "home-"));
  readonly project = path.join(this.home, "shop");
  readonly page: Page;
  #server: ChildProcess | undefined;

  private constructor(page: Page) {
    this.page = page;
  }

  static async create(browser: Browser): Promise<Editor> {
    const page = await browser.newPage({ viewport: { width: 1140, height: 400 } });
    page.setDefaultTimeout(PATIENCE_MS);
    const editor = new Editor(page);
    editor.configure({});
    return editor;
  }

  /** Writes a file, at a path from the project. */
  write(file: string, text: string, mode = 0o644): void {
    const target = path.resolve(this.project, file);
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, text, { mode });
  }

  configure(settings: object): void {
    const text = JSON.stringify({ ...SETTINGS, ...settings });
    this.write("../profile/User/settings.json", text);
    // A server reads the settings that belong to a machine from here.
    this.write("../profile/Machine/settings.json", JSON.stringify(settings));
  }

  async start(options: { onPath: string; isTrusted: boolean }): Promise<void> {
    // The editor asks a login shell for PATH.
    this.write("../.profile", `export PATH='${options.onPath}':$PATH\n`);
    const env = {
      HOME: this.home,
      TMPDIR: tmpdir(),
      PATH: "/usr/bin:/bin",
      SHELL: "/bin/sh",
      // Otherwise it asks a marketplace for updates.
      EXTENSIONS_GALLERY: "{}",
    };
    const common = [variable("CODE_SERVER"), `--user-data-dir=${this.home}/profile`];
    execFileSync(process.execPath, [...common, "--install-extension", variable("VSIX")], { env });

    const flags = ["--auth=none", `--bind-addr=${ADDRESS}`];
    flags.push("--disable-telemetry", "--disable-update-check");
    if (options.isTrusted) {
      flags.push("--disable-workspace-trust");
    }
    const server = spawn(process.execPath, [...common, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#server = server;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for await (const line of createInterface({ input: server.stdout, signal })) {
      if (line.includes("HTTP server listening")) {
        break;
      }
    }
    server.stdout.resume();
    await this.page.goto(`http://${ADDRESS}/?folder=${encodeURIComponent(this.project)}`);
  }

  async keepEvidence(folder: string): Promise<void> {
    rmSync(folder, { recursive: true, force: true });
    await this.page.screenshot({ path: path.join(folder, "screen.png") });
    cpSync(path.join(this.home, "profile/logs"), folder, { recursive: true });
  }

  async close(): Promise<void> {
    await this.page.close();
    const server = this.#server;
    if (server?.pid && server.exitCode === null) {
      process.kill(-server.pid, "SIGKILL");
      await once(server, "exit");
    }
  }

  /** Waits until an element shows this text. */
  async sees(selector: string, hasText: string | RegExp): Promise<Locator> {
    const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  async open(name: string): Promise<void> {
    await (await this.sees(".explorer-folders-view .monaco-list-row", name)).dblclick();
    await this.sees(".tab.active", name);
    await this.page.locator(".editor-instance .view-line").first().click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async run(command: string): Promise<void> {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await (await this.sees(".quick-input-list .monaco-list-row", command)).click();
  }
}
