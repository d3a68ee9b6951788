// One child in a host. It answers the RPC commands that the server uses, as a pi of its own would.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentSession, AgentSessionEvent, ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { Orphan } from "./orphan.ts";
import { playRole } from "./role.ts";
import type { Opening, Workshop } from "./sessions.ts";

export interface Command {
  type: string;
  id?: string;
  message: string;
  provider: string;
  modelId: string;
  level: Parameters<AgentSession["setThinkingLevel"]>[0];
  cancelled?: boolean;
  confirmed?: boolean;
  value?: string;
}

interface DialogOptions {
  signal?: AbortSignal;
  timeout?: number;
}

/** How long an abort, and then the extensions' shutdown, may each take. */
const GRACE_MS = 700;

export class Guest {
  readonly env: NodeJS.ProcessEnv;
  private readonly end = Promise.withResolvers<void>();
  readonly closed = this.end.promise;
  private readonly hostUI: ExtensionUIContext;
  private readonly emit: (record: object) => void;
  private readonly orphan = new Orphan();
  private readonly dialogs = new Map<string, (answer?: Command) => void>();
  private session?: AgentSession;
  private opened = false;
  private closing = false;

  constructor(env: NodeJS.ProcessEnv, hostUI: ExtensionUIContext, emit: (record: object) => void) {
    this.env = env;
    this.hostUI = hostUI;
    this.emit = emit;
  }

  async open(workshop: Workshop, opening: Opening): Promise<void> {
    try {
      const session = await workshop.open(opening, (pi) => playRole(pi, this.orphan));
      if (this.closing) return session.dispose();
      this.session = session;
      session.subscribe((event) => {
        // The abort of a child that is being closed is not its outcome.
        if (!this.closing) this.emit(slim(event));
      });
      await session.bindExtensions({
        uiContext: this.ui(),
        mode: "rpc",
        onError: ({ error }) => this.emit({ type: "extension_error", error }),
      });
      this.opened = true;
      if (!this.closing) this.emit({ host: "opened" });
    } catch (error) {
      await this.close(String(error));
    }
  }

  async take(command: Command): Promise<void> {
    if (command.type === "close") return this.close("");
    if (command.type === "extension_ui_response") return this.dialogs.get(command.id ?? "")?.(command);
    let answered = false;
    const respond = (fields: object): void => {
      if (!answered && !this.closing) this.emit({ type: "response", id: command.id, command: command.type, ...fields });
      answered = true;
    };
    try {
      if (!this.session) throw new Error("The session is not open.");
      respond({
        success: true,
        data: await this.run(this.session, command, (data) => respond({ success: true, data })),
      });
    } catch (error) {
      respond({ success: false, error: (error as Error).message });
    }
  }

  private run(session: AgentSession, command: Command, accept: (data: object) => void): unknown {
    switch (command.type) {
      case "prompt":
        // Before 0.99 pi gives a boolean here, and throws after false.
        return session.prompt(command.message, {
          source: "rpc",
          preflightResult: (disposition) => disposition && accept({ disposition }),
        });
      case "steer":
        return session.steer(command.message);
      case "abort":
        return session.abort();
      case "abort_retry":
        return session.abortRetry();
      case "clear_queue":
        return session.clearQueue();
      case "set_model": {
        const available = session.modelRuntime.getAvailableSnapshot();
        const model = available.find((m) => m.provider === command.provider && m.id === command.modelId);
        // A whole pi may have it, from a provider that is built into its command line.
        return model ? session.setModel(model) : this.close("the host lacks the model");
      }
      case "set_thinking_level":
        return session.setThinkingLevel(command.level);
      case "get_state":
        return { thinkingLevel: session.thinkingLevel, model: { contextWindow: session.model?.contextWindow } };
      case "get_commands":
        return { commands: session.extensionRunner.getRegisteredCommands().map((c) => ({ name: c.invocationName })) };
    }
    throw new Error(`Unknown command: ${command.type}`);
  }

  /** The host's own interface ignores what a terminal would show. Only questions and notices are the child's. */
  private ui(): ExtensionUIContext {
    const ask = (request: object, { signal, timeout }: DialogOptions = {}): Promise<Command | undefined> =>
      new Promise((resolve) => {
        if (!this.opened || signal?.aborted || this.orphan.abandoned) return resolve(undefined);
        const id = randomUUID();
        const settle = (answer?: Command): void => {
          this.dialogs.delete(id);
          resolve(answer?.cancelled ? undefined : answer);
        };
        this.dialogs.set(id, settle);
        signal?.addEventListener("abort", () => settle(), { once: true });
        this.emit({ type: "extension_ui_request", id, timeout, ...request });
      });
    const ignore = (): void => {};
    return {
      ...this.hostUI,
      select: async (title, options, o) => (await ask({ method: "select", title, options }, o))?.value,
      confirm: async (title, message, o) => (await ask({ method: "confirm", title, message }, o))?.confirmed === true,
      input: async (title, placeholder, o) => (await ask({ method: "input", title, placeholder }, o))?.value,
      editor: async (title, prefill) => (await ask({ method: "editor", title, prefill }))?.value,
      notify: (message) => this.emit({ type: "extension_ui_request", method: "notify", message }),
      setStatus: ignore,
      setWidget: ignore,
      setTitle: ignore,
      setEditorText: ignore,
      pasteToEditor: ignore,
    };
  }

  async abandon(): Promise<void> {
    await this.orphan.abandon();
    await this.close("");
  }

  /** With a reason, the server moves the run to a process of its own. */
  async close(reason: string): Promise<void> {
    if (this.closing) return this.closed;
    this.closing = true;
    this.orphan.abandoned = true;
    const { session } = this;
    const briefly = (work?: Promise<unknown>): Promise<unknown> =>
      Promise.race([work?.catch(() => {}), sleep(GRACE_MS)]);
    session?.clearQueue();
    const aborted = session?.abort();
    for (const settle of this.dialogs.values()) settle();
    await briefly(aborted);
    await briefly(session?.extensionRunner.emit({ type: "session_shutdown", reason: "quit" }));
    session?.dispose();
    this.emit({ host: "closed", reason });
    this.end.resolve();
  }
}

/** Leaves out the messages and tool output, which the server reads from the session file. */
function slim(event: AgentSessionEvent): object {
  switch (event.type) {
    case "message_update": {
      const update = event.assistantMessageEvent;
      const delta = update.type === "text_delta" ? update.delta : undefined;
      return { type: event.type, assistantMessageEvent: { type: update.type, delta } };
    }
    case "tool_execution_start":
    case "auto_retry_start":
      return event;
    case "tool_execution_end":
      return { type: event.type, toolCallId: event.toolCallId, toolName: event.toolName };
    default:
      return { type: event.type };
  }
}
