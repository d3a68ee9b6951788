// Puts each result into the parent's session exactly once. The session is the only record of what was delivered.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

export const RESULT_TYPE = "pitwall-result";
const SOON_MS = 250;

interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cost: number;
}

export interface Receipt {
  id: string;
  run: number;
  model: string;
  usage: Tokens;
}

export interface Delivery {
  text: string;
  results: Receipt[];
  wake: boolean;
}

export interface Mail {
  pending: string[];
  due: string[];
}

type Post = <T>(path: string, body: object) => Promise<T>;
type Message = Parameters<ExtensionAPI["sendMessage"]>[0];
type Usage = Parameters<ExtensionAPI["appendUsage"]>[0]["usage"];

/** Gives the sum of the results' usage in pi's form. */
export function totalUsage(results: Receipt[]): Usage {
  const sum = (key: keyof Tokens): number => results.reduce((total, result) => total + result.usage[key], 0);
  const tokens = {
    input: sum("input"),
    output: sum("output"),
    cacheRead: sum("cacheRead"),
    cacheWrite: sum("cacheWrite"),
  };
  const totalTokens = tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite;
  return { ...tokens, totalTokens, cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: sum("cost") } };
}

export class Inbox {
  private paused = false;
  private pauseTimer?: NodeJS.Timeout;
  private mail: Mail = { pending: [], due: [] };
  private readonly unacknowledged = new Set<string>();
  private readonly sent = new Set<string>();
  private readonly soon = setTimeout(() => this.flush(), SOON_MS).unref();
  private work: Promise<void> = Promise.resolve();
  private readonly pi: ExtensionAPI;
  private readonly ctx: ExtensionContext;
  private readonly post: Post;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, post: Post) {
    this.pi = pi;
    this.ctx = ctx;
    this.post = post;
  }

  receive(mail: Mail): void {
    if (JSON.stringify(mail) === JSON.stringify(this.mail)) return;
    this.mail = mail;
    this.expect(mail.pending);
    if (this.ctx.isIdle()) void this.flush();
    else this.flushSoon();
  }

  /** Watches for results that are on their way into the session. */
  expect(ids: string[]): void {
    for (const id of ids) this.unacknowledged.add(id);
  }

  /** Holds follow-ups while pi calls itself idle but is not: before a prompt's turn, and in some versions while compacting. */
  pause(limitMs: number): void {
    this.paused = true;
    clearTimeout(this.pauseTimer);
    this.pauseTimer = setTimeout(() => this.proceed(), limitMs).unref();
  }

  proceed(): void {
    this.paused = false;
    clearTimeout(this.pauseTimer);
    void this.flush();
  }

  /** After a turn, whatever was sent and is not in the session has been dropped. */
  settle(): void {
    this.sent.clear();
    this.proceed();
  }

  flushSoon(): void {
    this.soon.refresh();
  }

  /** Never rejects: without a server or a session, the results stay pending. */
  flush(): Promise<void> {
    this.work = this.work
      // pi stores a message just after it announces it.
      .then(() => new Promise((resolve) => setImmediate(resolve)))
      .then(() => this.acknowledge())
      .then(() => this.deliver())
      .catch(() => {})
      // Not every busy spell of pi ends with an event.
      .then(() => void (this.mail.due.length > 0 && this.flushSoon()));
    return this.work;
  }

  /** Reads from the session which results it holds, and which of those are not in its totals yet. */
  private scan(): { held: Set<string>; uncounted: Receipt[] } {
    const receipts = (details: unknown, key: string): Receipt[] => Object(details)[key] ?? [];
    const held = new Set<string>();
    const uncounted = new Map<string, Receipt>();
    for (const entry of this.ctx.sessionManager.getEntries()) {
      if (entry.type === "custom_message" && entry.customType === RESULT_TYPE) {
        for (const result of receipts(entry.details, "pitwall")) {
          held.add(result.id);
          uncounted.set(result.id, result);
        }
      } else if (entry.type === "message" && entry.message.role === "toolResult") {
        for (const result of receipts(entry.message.details, "pitwall")) held.add(result.id);
        for (const result of receipts(entry.message.details, "pitwallCounted")) uncounted.delete(result.id);
      } else if (entry.type === "usage") {
        uncounted.delete(entry.note?.split(" ")[1] ?? "");
      }
    }
    return { held, uncounted: [...uncounted.values()] };
  }

  /** Before pi 1.8 only a tool result can carry usage, so follow-ups' usage rides on the next one. */
  uncounted(): Receipt[] {
    if (typeof this.pi.appendUsage === "function") return [];
    const riders = this.scan().uncounted.filter((result) => !this.sent.has(`usage ${result.id}`));
    for (const result of riders) this.sent.add(`usage ${result.id}`);
    return riders;
  }

  private async acknowledge(): Promise<void> {
    if (this.unacknowledged.size === 0) return;
    const { held, uncounted } = this.scan();
    for (const result of uncounted) {
      const [provider = "", ...model] = result.model.split("/");
      const [usage, note] = [totalUsage([result]), `#${result.run} ${result.id}`];
      this.pi.appendUsage?.({ kind: "subagent", provider, model: model.join("/"), usage, note });
    }
    const ids = [...this.unacknowledged.intersection(held)];
    if (ids.length > 0) await this.post("acknowledge", { ids });
    for (const id of ids) this.unacknowledged.delete(id);
  }

  // Only an idle pi stores a message at once. A queued one is dropped by Esc, and nothing says so.
  private async deliver(): Promise<void> {
    const idle = (): boolean => this.ctx.hasUI && !this.paused && this.ctx.isIdle();
    const taken = idle() && (await this.take());
    if (!taken) return;
    if (idle()) this.pi.sendMessage(taken.message, { triggerTurn: taken.wake, deliverAs: "followUp" });
    else for (const { id } of taken.results) this.sent.delete(id);
    if (!taken.wake) void this.flush();
  }

  /** Fetches the results that are due and that the session lacks, as one message. */
  async take(due = this.mail.due): Promise<(Delivery & { message: Message }) | undefined> {
    if (due.length === 0) return undefined;
    const { held } = this.scan();
    const ids = due.filter((id) => !held.has(id) && !this.sent.has(id));
    if (ids.length === 0) return undefined;
    const { text, results, wake } = await this.post<Delivery>("take", { ids });
    if (results.length === 0) return undefined;
    for (const { id } of results) this.sent.add(id);
    this.expect(ids);
    const message = { customType: RESULT_TYPE, content: text, display: true, details: { pitwall: results } };
    return { text, results, wake, message };
  }
}
