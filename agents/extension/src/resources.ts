// Loads what a child in a host has of the user's: extensions, skills and instructions.
import { realpathSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentSessionServices,
  createAgentSessionServices,
  DefaultPackageManager,
  DefaultResourceLoader,
  type ExtensionFactory,
  getAgentDir,
  ModelRuntime,
  type ResolvedPaths,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { forgetModules } from "./modules.ts";
import { checkNothingIsShared } from "./sharing.ts";

/** Where a child works, and which of the user's extensions it has. */
export interface Wanted {
  dir: string;
  extensions: string[];
  discover: boolean;
}

/** How long a slow extension keeps the next child waiting. A load that has begun stops using a cache that is cleared. */
const TURN_MS = 1000;

const agentDir = getAgentDir();
const ownExtension = path.join(agentDir, "extensions", "pitwall", "index.ts");

// Each loader would look for the packages again. This is only a saving, and harmless if pi renames the field.
const resolved = new WeakMap<SettingsManager, ResolvedPaths>();
const { resolve } = DefaultPackageManager.prototype;
DefaultPackageManager.prototype.resolve = async function (...args) {
  return resolved.get(Object(this).settingsManager) ?? resolve.apply(this, args);
};

/** Throws for a child that could behave otherwise here than in a process of its own. */
export async function loadServices(
  { dir: cwd, extensions, discover }: Wanted,
  settingsManager: SettingsManager,
  role: ExtensionFactory,
  sharedModels: () => Promise<ModelRuntime>,
): Promise<AgentSessionServices> {
  const place = { cwd, agentDir, settingsManager };
  const options = { extensionFactories: [role], noPromptTemplates: true, noThemes: true };
  const found = await new DefaultPackageManager(place).resolve();
  resolved.set(settingsManager, found);
  settingsManager.reload = async () => {}; // they have just been read

  if (extensions.length === 0 && !(discover && found.extensions.some((e) => e.enabled && e.path !== ownExtension))) {
    const resourceLoader = new DefaultResourceLoader({ ...options, ...place, noExtensions: true });
    await resourceLoader.reload();
    return { ...place, resourceLoader, modelRuntime: await sharedModels(), diagnostics: [] };
  }
  if (realpathSync(cwd) !== process.cwd()) throw new Error("the user's extensions may lean on the process's directory");
  const resourceLoaderOptions = { ...options, additionalExtensionPaths: extensions, noExtensions: !discover };
  const modelRuntime = await ModelRuntime.create(); // its own, since an extension may add providers
  return withOwnModules(async () => {
    checkNothingIsShared();
    const services = await createAgentSessionServices({ ...place, modelRuntime, resourceLoaderOptions });
    checkNothingIsShared();
    return services;
  });
}

let turn: Promise<unknown> = Promise.resolve();
const noPackages = SettingsManager.inMemory();
resolved.set(noPackages, { extensions: [], skills: [], prompts: [], themes: [] });

/** Gives a child its own copy of each extension's module. Two that began to load together would share pi's cache. */
function withOwnModules<T>(load: () => Promise<T>): Promise<T> {
  const begun = turn.then(() => forgetModules(noPackages));
  const loaded = begun.then(load);
  turn = Promise.race([loaded, begun.then(() => sleep(TURN_MS))]).catch(() => {});
  return loaded;
}
