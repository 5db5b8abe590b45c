// Bundles the extension, and gathers the licences of all that the bundle holds.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const packages = new Set();
for (const input of Object.keys(metafile.inputs)) {
  const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
  if (folder) {
    packages.add(folder[0]);
  }
}

const licences = [readFileSync("../../LICENSE", "utf8")];
for (const folder of [...packages].sort()) {
  const name = folder.split("node_modules/").at(-1);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  licences.push(`${name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`);
}
writeFileSync("LICENSE.txt", licences.join("\n---\n\n"));
