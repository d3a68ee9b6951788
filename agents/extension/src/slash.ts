// Runs the slash commands on the server and shows what they print, which the model never sees.
import {
  type ExtensionAPI,
  type ExtensionCommandContext,
  type ExtensionUIContext,
  keyHint,
} from "@earendil-works/pi-coding-agent";
import { matchesKey, Text, truncateToWidth } from "@earendil-works/pi-tui";
import { type Command, fork, recentConversation } from "./commands.ts";
import { Refusal, Server } from "./server.ts";

interface Question {
  id: string;
  title: string;
  options: string[];
  fork?: boolean;
}

interface Step {
  say?: string;
  error?: string;
  ask?: Question;
  done?: boolean;
}

/** A stretch of output in the chat. All of one that a question follows is shown. */
interface Printed {
  title: string;
  text: string;
  whole: boolean;
}

const KEY = "pitwall-command";
const LIVE_LINES = 10;
const FOLDED_LINES = 60;
const KEPT_CHARS = 256 << 10;

/** Shows output as it comes, above the editor, and then leaves it in the chat. A notice would replace the one before. */
class Screen {
  private text = "";
  private redraw?: () => void;
  private unlisten?: () => void;
  private readonly pi: ExtensionAPI;
  private readonly ui: ExtensionUIContext;
  private readonly title: string;
  private readonly cancel: () => void;

  constructor(pi: ExtensionAPI, ui: ExtensionUIContext, title: string, cancel: () => void) {
    this.pi = pi;
    this.ui = ui;
    this.title = title;
    this.cancel = cancel;
  }

  open(): void {
    this.unlisten = this.ui.onTerminalInput((data) => {
      if (!matchesKey(data, "escape")) return undefined;
      this.cancel();
      return { consume: true };
    });
    this.ui.setWidget(KEY, (tui, theme) => {
      this.redraw = () => tui.requestRender();
      const heading = theme.fg("accent", this.title) + theme.fg("dim", "  Esc cancels");
      const latest = (): string[] =>
        this.text
          .slice(-8192)
          .split("\n")
          .slice(-LIVE_LINES - 1, -1);
      return {
        render: (width) => [heading, ...latest()].map((line) => truncateToWidth(` ${line}`, width, "…")),
        invalidate: () => {},
      };
    });
  }

  add(text: string): void {
    this.text += text.replaceAll("\t", "    ");
    if (this.text.length > 2 * KEPT_CHARS) this.text = `…${this.text.slice(-KEPT_CHARS)}`;
    this.redraw?.();
  }

  close(whole: boolean): void {
    this.unlisten?.();
    this.ui.setWidget(KEY, undefined);
    if (this.text) this.pi.appendEntry<Printed>(KEY, { title: this.title, text: this.text.trimEnd(), whole });
    this.text = "";
  }
}

export class Slash {
  private readonly pi: ExtensionAPI;
  private readonly home: { binary: string; agentDir: string };

  constructor(pi: ExtensionAPI, home: { binary: string; agentDir: string }) {
    this.pi = pi;
    this.home = home;
    pi.registerEntryRenderer<Printed>(KEY, ({ data }, { expanded }, theme) => {
      if (!data) return undefined;
      const lines = data.text.split("\n");
      const cut = expanded || data.whole ? 0 : Math.max(0, lines.length - FOLDED_LINES);
      const more = cut ? [theme.fg("dim", `… ${cut} lines before, `) + keyHint("app.tools.expand", "to expand")] : [];
      return new Text([theme.fg("accent", data.title), ...more, ...lines.slice(cut)].join("\n"), 1, 0);
    });
  }

  async run(command: Command, args: string, ctx: ExtensionCommandContext, identity: object): Promise<void> {
    // After a fork, pi refuses any use of the first context.
    let { ui, hasUI } = ctx;
    const name = `/${command.name}`;
    const finish = `Run ${command.again ?? `${name} again`} to finish.`;
    // It is found anew each time, since a command is never sent twice.
    const server = new Server(this.home.binary, this.home.agentDir);
    const leaving = new AbortController();
    const screen =
      command.prints && ctx.mode === "tui" ? new Screen(this.pi, ui, name, () => leaving.abort()) : undefined;
    const tell = (text: string, level: "info" | "warning" | "error"): void =>
      hasUI ? ui.notify(text.trimEnd(), level) : console.error(text.trimEnd());
    const answer = async (ask: Question, signal: AbortSignal): Promise<string | undefined> => {
      if (!ask.fork) return ui.select(ask.title, ask.options, { signal });
      const forked = await fork(ctx);
      ui = forked?.ui ?? ui;
      return forked?.sessionManager.getSessionId();
    };
    const call = {
      ...identity,
      command: command.name,
      args,
      conversation: command.runs ? recentConversation(ctx) : "",
    };
    // The server is heard while a question is open: whatever it says next withdraws the question.
    let asking = new AbortController();
    let answered = Promise.resolve();
    const put = async (ask: Question, signal: AbortSignal): Promise<void> => {
      screen?.close(true);
      const choice = await answer(ask, signal);
      screen?.open();
      if (!signal.aborted) await server.post("answer", { id: ask.id, choice });
    };
    const withdraw = (): Promise<void> => {
      asking.abort();
      asking = new AbortController();
      return answered;
    };
    // A stream that can be cancelled does not keep pi alive.
    const awake = setInterval(() => {}, 60_000);
    let failure: string | undefined = `The Pitwall server went away. ${finish}`;
    screen?.open();
    try {
      for await (const step of server.stream<Step>("command", call, leaving.signal)) {
        await withdraw();
        if (step.say && screen) screen.add(step.say);
        else if (step.say) tell(step.say, "info");
        if (step.done || step.error) failure = step.error;
        if (step.ask) answered = put(step.ask, asking.signal).catch(() => leaving.abort());
      }
    } catch (error) {
      if (error instanceof Refusal) failure = error.message;
    }
    await withdraw();
    clearInterval(awake);
    screen?.close(false);
    if (leaving.signal.aborted && failure) tell(`Cancelled. ${finish}`, "warning");
    else if (failure) tell(failure, "error");
  }
}
