// What a process that outlives one load of the user's extensions keeps of their code.
// pi evaluates TypeScript itself, and can forget it. Libraries and compiled files go to Node, which keeps one copy for ever.
import { statSync } from "node:fs";
import module from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { DefaultResourceLoader, getAgentDir, getPackageDir, SettingsManager } from "@earendil-works/pi-coding-agent";

/** A loader's second load clears pi's cache of modules. */
export async function forgetModules(settingsManager = SettingsManager.inMemory()): Promise<void> {
  const bare = { noExtensions: true, noSkills: true, noPromptTemplates: true, noThemes: true, noContextFiles: true };
  const loader = new DefaultResourceLoader({ ...bare, cwd: process.cwd(), agentDir: getAgentDir(), settingsManager });
  await loader.reload();
  await loader.reload();
}

/** Gives a set that gains each file which Node loads for an extension from now on. */
export function watchKeptFiles(): Set<string> {
  const piFiles = getPackageDir() + path.sep;
  const kept = new Set<string>();
  const fileOf = (name = ""): string => (name.startsWith("file:") ? fileURLToPath(name) : name);
  module.registerHooks({
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      const file = fileOf(found.url);
      // pi names an extension's files by their full path, and its own libraries never so.
      const forExtension = path.isAbsolute(fileOf(specifier)) || kept.has(fileOf(context.parentURL));
      if (forExtension && path.isAbsolute(file) && !file.startsWith(piFiles)) kept.add(file);
      return found;
    },
  });
  return kept;
}

/** Whether the file is gone, or is not as it was when this process began. */
export function hasChanged(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Number.POSITIVE_INFINITY) > performance.timeOrigin;
}
