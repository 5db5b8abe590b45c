// Starts `rulelint server` when the first rule file is opened. All else is the server's work.
// The manifest keeps the extension off in an untrusted workspace.

import { commands, type ExtensionContext, languages, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { FOLLOWED_FILES, RULE_FILES } from "./files.ts";
import { findProgram, type Missing } from "./program.ts";
import * as words from "./words.ts";

const NAME = "rulelint";
const RESTART = "rulelint.restart";

class Server {
  readonly #log = window.createOutputChannel(NAME, { log: true });
  readonly #idleFolder: string;
  #client: LanguageClient | undefined;
  #isWanted = false;
  /** The latest start or stop. Each waits for the one before, so that no two servers run. */
  #work: Promise<void> = Promise.resolve();

  /** A server that is given no folder examines the one that it runs in: `idleFolder`. */
  constructor(idleFolder: string) {
    this.#idleFolder = idleFolder;
  }

  startIfNeeded(): void {
    if (
      !this.#isWanted &&
      workspace.textDocuments.some((open) => languages.match(RULE_FILES, open))
    ) {
      this.restart();
    }
  }

  restartIfWanted(): void {
    if (this.#isWanted) {
      this.restart();
    }
  }

  restart(): void {
    this.#isWanted = true;
    this.stop();
    this.#enqueue(() => this.#start());
  }

  stop(): Promise<void> {
    return this.#enqueue(async () => {
      const client = this.#client;
      this.#client = undefined;
      await client?.dispose();
    });
  }

  #enqueue(step: () => Promise<void>): Promise<void> {
    // The client has already told the user of a server that fails to start.
    this.#work = this.#work.then(step).catch((error) => this.#log.error(error));
    return this.#work;
  }

  async #start(): Promise<void> {
    const settings = workspace.getConfiguration(NAME);
    const folders = (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
    const program = findProgram(settings.get("path", "").trim(), folders);
    if (program.kind !== "found") {
      // Not awaited: the user may never answer.
      void explain(program);
      return;
    }
    this.#log.info(words.starting(program.path));
    const server = {
      command: program.path,
      args: ["server", ...settings.get<string[]>("arguments", [])],
      options: { cwd: folders[0] ?? this.#idleFolder },
    };
    const options = { documentSelector: FOLLOWED_FILES, outputChannel: this.#log };
    this.#client = new LanguageClient(NAME, NAME, server, options);
    await this.#client.start();
  }
}

async function explain(reason: Missing): Promise<void> {
  const message = words.missing(reason);
  const choice = await window.showWarningMessage(message, words.OPEN_SETTINGS, words.TRY_AGAIN);
  if (choice === words.OPEN_SETTINGS) {
    await commands.executeCommand("workbench.action.openSettings", `${NAME}.path`);
  } else if (choice === words.TRY_AGAIN) {
    await commands.executeCommand(RESTART);
  }
}

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server = new Server(context.extensionPath);
  running = server;
  context.subscriptions.push(
    commands.registerCommand(RESTART, () => server.restart()),
    workspace.onDidOpenTextDocument(() => server.startIfNeeded()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(NAME)) {
        server.restartIfWanted();
      }
    }),
  );
  server.startIfNeeded();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
