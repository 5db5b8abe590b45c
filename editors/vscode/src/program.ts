// Finds the program. A workspace's author must not get to choose it.

import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const NAME = process.platform === "win32" ? "rulelint.exe" : "rulelint";

export type Missing =
  | { kind: "bad-setting"; path: string }
  | { kind: "only-in-workspace"; path: string }
  | { kind: "not-on-path" };

export type Search = { kind: "found"; path: string } | Missing;

export function findProgram(setting: string, folders: string[]): Search {
  if (setting === "" || setting === "rulelint") {
    return searchPath(folders);
  }
  const named = /^~[\\/]/.test(setting)
    ? path.join(homedir(), setting.slice(2))
    : path.resolve(folders[0] ?? homedir(), setting);
  return { kind: isProgram(named) ? "found" : "bad-setting", path: named };
}

function searchPath(folders: string[]): Search {
  let missing: Missing = { kind: "not-on-path" };
  for (const entry of (process.env.PATH ?? "").split(path.delimiter)) {
    const program = path.join(entry, NAME);
    if (!path.isAbsolute(entry) || !isProgram(program)) {
      continue;
    }
    // Tools such as direnv put a project's own folders on PATH.
    const places = [program, path.join(real(entry), NAME), real(program)];
    if (!places.some((place) => liesIn(place, folders))) {
      return { kind: "found", path: program };
    }
    missing = { kind: "only-in-workspace", path: program };
  }
  return missing;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function real(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

function liesIn(file: string, folders: string[]): boolean {
  return [...folders, ...folders.map(real)].some((folder) => {
    const way = path.relative(folder, file);
    return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
  });
}
