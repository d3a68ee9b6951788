// Opens pi sessions inside a host, from the user's files as they are at that moment.
import { statSync } from "node:fs";
import path from "node:path";
import {
  type AgentSession,
  createAgentSessionFromServices,
  type ExtensionFactory,
  getAgentDir,
  hasTrustRequiringProjectResources,
  ModelRuntime,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { loadServices, type Wanted } from "./resources.ts";

export interface Opening extends Wanted {
  session: string;
  tag: string;
  shellPrefix: string;
  /** Null where the parent has no verdict to pass on. */
  trusted: boolean | null;
  /** The parent's, as provider/id. */
  model: string;
}

const agentDir = getAgentDir();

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
    const services = await loadServices(opening, settingsManager, role, () => this.sharedModels());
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
