// What the extension says.

import type { Missing } from "./program.ts";

export const OPEN_SETTINGS = "Open Settings";
export const TRY_AGAIN = "Try Again";

export function missing(reason: Missing): string {
  switch (reason.kind) {
    case "not-on-path":
      return "The rulelint program is not on PATH. Install it, or set rulelint.path to where it is.";
    case "only-in-workspace":
      return `rulelint was not started, because ${reason.path} is inside the workspace. If you trust this program, set rulelint.path to it.`;
    case "bad-setting":
      return `rulelint.path is ${reason.path}, which is not a program. Correct the setting, or clear it to search PATH.`;
  }
}

export function starting(program: string): string {
  return `Starting ${program}`;
}
