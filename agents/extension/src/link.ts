// One open session's tie to the server: who it is, its stream of news, and the calls made for it.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentToolResult, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { gatherFacts, type Rival } from "./facts.ts";
import { type Delivery, Inbox, type Mail, totalUsage } from "./inbox.ts";
import { Refusal, Server } from "./server.ts";
import { type Board, Widget } from "./widget.ts";

interface News {
  board?: Board;
  mail?: Mail;
  notice?: string;
  warnings?: string[];
  directive?: string;
  roles?: string[];
  farewell?: string;
  /** The server was shut down on purpose. */
  closed?: boolean;
}

/** A tool's answer. With `await`, the results of those runs, or of that workflow, are still to be fetched. */
interface Outcome extends Delivery {
  await?: { runs: number[]; workflow?: number };
  problems?: string;
}

export interface Briefing {
  directive: string;
  roles: string[] | null;
  records: string;
  due: string[];
}

const START_MS = 10;

// The same across /reload, which is the same pi.
const PI = `${process.pid}-${Math.round(performance.timeOrigin)}`;

export class Link {
  readonly inbox: Inbox;
  farewell = "";
  roles: string[] = [];
  private readonly server: Server;
  private readonly widget: Widget;
  private readonly closing = new AbortController();
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;
  private readonly agentDir: string;
  private readonly rival?: Rival;
  /** While set, nothing but a tool call or a command starts a server. */
  private dormant = false;
  private waking = new AbortController();

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, home: { binary: string; agentDir: string }, rival?: Rival) {
    this.pi = pi;
    this.ctx = ctx;
    this.agentDir = home.agentDir;
    this.rival = rival;
    this.server = new Server(home.binary, home.agentDir);
    this.widget = new Widget(ctx);
    this.inbox = new Inbox(pi, ctx, (path, body) => this.quietly(path, { reader: this.reader(), ...body }));
  }

  private reader(): object {
    const sessions = this.ctx.sessionManager;
    return { session: sessions.getSessionId(), pi: PI, file: sessions.getSessionFile() };
  }

  private identity(): object {
    const env = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
    return { reader: this.reader(), env, hasUI: this.ctx.hasUI, facts: gatherFacts(this.pi, this.ctx, this.rival) };
  }

  /** Posts something that pi should neither wait long for nor wake a server for. */
  private async quietly<T>(path: string, body: object): Promise<T> {
    if (this.dormant) throw new Error("the server is shut down");
    return this.server.post(path, body, AbortSignal.timeout(3000));
  }

  private wake(): void {
    this.dormant = false;
    this.waking.abort();
    this.waking = new AbortController();
  }

  /** Follows the server's news until the session closes. It never rejects. */
  async listen(direct: (directive: string) => void): Promise<void> {
    const { signal } = this.closing;
    const told = new Set<string>();
    const tell = (text: string): void => {
      if (!told.has(text)) this.ctx.ui.notify(text, "warning");
      told.add(text);
    };
    await sleep(START_MS, undefined, { ref: false }); // after pi's own start
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        if (this.dormant && existsSync(path.join(this.agentDir, "pitwall", "server.json"))) this.dormant = false;
        if (!this.dormant) {
          for await (const news of this.server.stream<News>("listen", this.identity(), signal)) {
            if (signal.aborted) return;
            failures = 0;
            this.farewell = news.farewell ?? this.farewell;
            this.dormant = news.closed === true;
            if (news.directive) direct(news.directive);
            if (news.notice) tell(news.notice);
            for (const warning of news.warnings ?? []) tell(warning);
            this.roles = news.roles ?? this.roles;
            if (news.board) this.widget.show(news.board);
            if (news.mail) this.inbox.receive(news.mail);
          }
        }
      } catch (error) {
        if (error instanceof Refusal && !signal.aborted) tell(error.message);
      }
      if (signal.aborted) return;
      this.server.forget();
      this.widget.show();
      this.inbox.receive({ pending: [], due: [] });
      const pause = this.dormant ? 1000 : Math.min(30_000, 25 * 2 ** failures);
      await sleep(pause, undefined, { ref: false, signal: this.waking.signal }).catch(() => {});
    }
  }

  async close(): Promise<void> {
    this.inbox.pause(60_000);
    await this.inbox.flush();
    this.inbox.receive({ pending: [], due: [] });
    this.closing.abort();
    this.dormant = true;
    this.widget.show();
  }

  /** Asks what the model should be told before a turn. */
  async briefing(): Promise<Briefing | undefined> {
    const asked = { reader: this.reader(), cwd: this.ctx.cwd };
    const briefing = await this.quietly<Briefing>("briefing", asked).catch(() => undefined);
    if (briefing) this.roles = briefing.roles ?? [];
    return briefing;
  }

  models(): string[] {
    return this.ctx.modelRegistry.getAvailable().map((model) => `${model.provider}/${model.id}`);
  }

  async callTool(
    tool: string,
    args: unknown,
    signal: AbortSignal | undefined,
    progress: (text: string) => void,
  ): Promise<AgentToolResult<unknown>> {
    this.wake();
    const call = { ...this.identity(), tool, args, key: randomUUID() };
    let outcome = await this.server.insist<Outcome>("tool", call, signal).catch((error: Error) => {
      if (!signal?.aborted) throw error;
      throw new Error("Interrupted before Pitwall answered. If the call took effect, its results will follow.");
    });
    const { problems } = outcome;
    if (outcome.await) {
      const receipt = outcome.text;
      progress(receipt);
      const wait = { reader: this.reader(), ...outcome.await };
      outcome = await this.server.insist<Outcome>("await", wait, signal).catch((error: Error) => {
        const cause = signal?.aborted ? "The wait was interrupted" : `The wait failed (${error.message})`;
        return { text: `${receipt}\n${cause}. The runs go on; their results will follow.`, results: [], wake: false };
      });
    }
    const { text, results } = outcome;
    this.inbox.expect(results.map((result) => result.id));
    const riders = this.inbox.uncounted();
    const paid = [...results, ...riders];
    return {
      content: [{ type: "text", text: [text, problems].filter(Boolean).join("\n\n") }],
      details: { pitwall: results, pitwallCounted: riders },
      ...(paid.length > 0 && { usage: totalUsage(paid) }),
    };
  }

  /** Gives who asks, for a slash command, which may start a server that was shut down. */
  introduce(): object {
    this.wake();
    return this.identity();
  }
}
