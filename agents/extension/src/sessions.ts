// Opens pi sessions inside a host, from the user's files as they are at that moment.
import { realpathSync, statSync } from "node:fs";
import path from "node:path";
import {
  type AgentSession,
  createAgentSessionFromServices,
  createAgentSessionServices,
  DefaultPackageManager,
  DefaultResourceLoader,
  type ExtensionFactory,
  getAgentDir,
  hasTrustRequiringProjectResources,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";

export interface Opening {
  dir: string;
  session: string;
  tag: string;
  shellPrefix: string;
  /** Null where the parent has no verdict to pass on. */
  trusted: boolean | null;
  extensions: string[];
  discover: boolean;
}

const agentDir = getAgentDir();
const ownExtension = path.join(agentDir, "extensions", "pitwall", "index.ts");

function stamp(name: string): string {
  const stat = statSync(path.join(agentDir, name), { bigint: true, throwIfNoEntry: false });
  return `${stat?.ino} ${stat?.size} ${stat?.ctimeNs}`;
}

/** The settings that pi applies once, to its whole process. */
function networkSettings(settings: SettingsManager): string {
  return JSON.stringify([settings.getGlobalSettings().httpProxy, settings.getGlobalSettings().httpIdleTimeoutMs]);
}

export class Workshop {
  private readonly network = networkSettings(
    SettingsManager.create(process.cwd(), agentDir, { projectTrusted: false }),
  );
  private userSettings?: { stamp: string; values: ReturnType<SettingsManager["getGlobalSettings"]> };
  private models?: { stamp: string; runtime: Promise<ModelRuntime> };

  /** The models and credentials, shared by the children that have no extension to change them. */
  sharedModels(): Promise<ModelRuntime> {
    const now = ["auth.json", "models.json", "models-store.json"].map(stamp).join();
    if (this.models?.stamp !== now) this.models = { stamp: now, runtime: ModelRuntime.create() };
    return this.models.runtime;
  }

  /** Where the project has no settings of its own, this spares each child pi's lock on the user's. */
  private settings(cwd: string, trusted: boolean | null): SettingsManager {
    const read = (): SettingsManager => SettingsManager.create(cwd, agentDir, { projectTrusted: trusted ?? true });
    if (trusted) return read();
    const now = stamp("settings.json");
    if (this.userSettings?.stamp !== now) this.userSettings = { stamp: now, values: read().getGlobalSettings() };
    const settings = SettingsManager.inMemory(this.userSettings.values);
    if (trusted === false) settings.setProjectTrusted(false);
    return settings;
  }

  async finish(): Promise<void> {
    await (await this.models?.runtime)?.settleCredentialWrites?.();
  }

  /** Throws for a child that could behave otherwise here than in a process of its own. */
  async open(opening: Opening, role: ExtensionFactory, model?: AgentSession["model"]): Promise<AgentSession> {
    const cwd = opening.dir;
    if (opening.trusted === null && hasTrustRequiringProjectResources(cwd)) throw new Error("pi must decide on trust");
    const settingsManager = this.settings(cwd, opening.trusted);
    if (networkSettings(settingsManager) !== this.network) throw new Error("the network settings have changed");
    const options = { extensionFactories: [role], noPromptTemplates: true, noThemes: true };
    const found = opening.discover
      ? await new DefaultPackageManager({ cwd, agentDir, settingsManager }).resolve()
      : undefined;
    const extended =
      opening.extensions.length > 0 || found?.extensions.some((e) => e.enabled && e.path !== ownExtension);
    let services: Awaited<ReturnType<typeof createAgentSessionServices>>;
    if (extended) {
      if (realpathSync(cwd) !== process.cwd())
        throw new Error("the user's extensions may lean on the process's directory");
      await forgetModules(settingsManager);
      const resourceLoaderOptions = {
        ...options,
        additionalExtensionPaths: opening.extensions,
        noExtensions: !opening.discover,
      };
      services = await createAgentSessionServices({ cwd, agentDir, settingsManager, resourceLoaderOptions });
    } else {
      const resourceLoader = new DefaultResourceLoader({
        ...options,
        cwd,
        agentDir,
        settingsManager,
        noExtensions: true,
      });
      // The loader would read the same files again. This is only a saving, and harmless if pi renames the field.
      settingsManager.reload = async () => {};
      if (found) Object(Object(resourceLoader).packageManager).resolve = async () => found;
      await resourceLoader.reload();
      services = {
        cwd,
        agentDir,
        settingsManager,
        resourceLoader,
        modelRuntime: await this.sharedModels(),
        diagnostics: [],
      };
    }
    // A child must never run without a guard that failed to load.
    const [problem] = [
      ...services.resourceLoader.getExtensions().errors,
      ...services.diagnostics.filter((d) => d.type === "error"),
    ];
    if (problem) throw new Error(JSON.stringify(problem));

    const shellCommandPrefix = [opening.shellPrefix, settingsManager.getShellCommandPrefix()]
      .filter(Boolean)
      .join("\n");
    settingsManager.applyOverrides({ shellCommandPrefix });
    const sessionManager = opening.session ? SessionManager.open(opening.session) : SessionManager.inMemory(cwd);
    return (await createAgentSessionFromServices({ services, sessionManager, model })).session;
  }
}

/** Gives the next child its own copy of each extension's module, as it is on disk now. A second load clears pi's cache. */
async function forgetModules(settingsManager: SettingsManager): Promise<void> {
  const bare = { noExtensions: true, noSkills: true, noPromptTemplates: true, noThemes: true, noContextFiles: true };
  const loader = new DefaultResourceLoader({ ...bare, cwd: process.cwd(), agentDir, settingsManager });
  await loader.reload();
  await loader.reload();
}
