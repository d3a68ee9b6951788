// Ties a parent pi's events, tools and commands to its link with the server.
import { readFileSync } from "node:fs";
import type { ExtensionAPI, ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Command, complete, offerResources } from "./commands.ts";
import { findRival, type Rival } from "./facts.ts";
import { RESULT_TYPE } from "./inbox.ts";
import { type Briefing, Link } from "./link.ts";
import { callRenderer, renderResults } from "./render.ts";
import { Slash } from "./slash.ts";

interface Manifest {
  binary: string;
  agentDir: string;
  surface: {
    tools: Pick<ToolDefinition, "name" | "label" | "description" | "parameters">[];
    commands: Command[];
  };
}

// How long follow-ups are held: while pi is at work, before a prompt's turn starts, and before a queued prompt is sent.
const WORK_MS = 600_000;
const PROMPT_MS = 2000;
const QUEUE_MS = 200;

/** Drops the blanks that models put in optional fields, which would fail pi's check of the schema. */
function withoutBlanks(args: unknown): object {
  const blank = (value: unknown): boolean => value === "" || value === null || (Array.isArray(value) && !value.length);
  const kept = Object.entries(Object(args)).filter(([, value]) => !blank(value));
  return Object.fromEntries(
    kept.map(([key, value]) => {
      if (key === "id") return [key, String(value)];
      if (key === "reduce" && typeof value === "object") return [key, withoutBlanks(value)];
      return [key, Array.isArray(value) ? value.map(withoutBlanks) : value];
    }),
  );
}

export default function (pi: ExtensionAPI, manifestFile: URL): void {
  const manifest: Manifest = JSON.parse(readFileSync(manifestFile, "utf8"));
  let link: Link | undefined;
  let rival: Rival | undefined;
  let briefing: Briefing | undefined;
  let directive: string | undefined;

  const linked = (): Link => {
    if (!link) throw new Error("Pitwall has no open session. Try /reload.");
    return link;
  };

  // The directive is a guideline of the tool, because only that reaches every turn in every version of pi.
  const direct = (text: string): void => {
    if (rival || text === directive) return;
    directive = text;
    for (const tool of manifest.surface.tools) {
      pi.registerTool({
        ...tool,
        promptGuidelines: tool.name === "subagent" && text ? [text] : undefined,
        prepareArguments: withoutBlanks,
        renderCall: callRenderer(tool.name),
        execute: (_, args, signal, onUpdate) =>
          linked().callTool(tool.name, args, signal, (text) =>
            onUpdate?.({ content: [{ type: "text", text }], details: {} }),
          ),
      });
    }
  };

  const slash = new Slash(pi, manifest);
  // A command of an extension would hide the user's own prompt or skill of that name.
  const offerCommands = (): void => {
    const taken = new Set(pi.getCommands().map((command) => command.name));
    for (const command of manifest.surface.commands.filter(({ name }) => !taken.has(name))) {
      pi.registerCommand(command.name, {
        description: command.description,
        getArgumentCompletions: (typed) => complete(typed, command, link?.roles ?? [], link?.models() ?? []),
        handler: (args, ctx) => slash.run(command, args, ctx, linked().introduce()),
      });
    }
  };
  offerResources(pi, manifestFile);
  pi.registerMessageRenderer(RESULT_TYPE, renderResults);

  pi.on("session_start", async (_, ctx) => {
    await link?.close();
    // Tools are registered only now, since two of one name while pi loads would stop it from starting.
    if (directive === undefined) {
      rival = findRival(pi);
      direct("");
      offerCommands();
    }
    link = new Link(pi, ctx, manifest, rival);
    void link.listen((text) => direct(directive || text));
  });

  pi.on("session_shutdown", async (event) => {
    const closing = link;
    link = undefined;
    await closing?.close();
    if (event.reason === "quit" && closing?.farewell) process.once("exit", () => console.error(closing.farewell));
  });

  pi.on("input", async (_, ctx) => {
    if (!link || rival || !ctx.isIdle()) return;
    link.inbox.pause(WORK_MS);
    briefing = await link.briefing();
    if (briefing) direct(briefing.directive);
    link?.inbox.pause(PROMPT_MS);
  });

  pi.on("before_agent_start", async ({ systemPrompt }, ctx) => {
    const [due, records] = [briefing?.due, briefing?.records];
    briefing = undefined;
    // Print mode takes no follow-up, so results that waited for this session go in with its prompt.
    const waited = due && !ctx.hasUI ? await link?.inbox.take(due).catch(() => undefined) : undefined;
    // A custom system prompt has no guidelines.
    const missing = directive && !systemPrompt.includes(directive) && pi.getActiveTools().includes("subagent");
    return {
      systemPrompt: missing ? `${systemPrompt}\n\n${directive}` : undefined,
      message:
        waited?.message ??
        (records && isNew(ctx) ? { customType: "pitwall-records", content: records, display: false } : undefined),
    };
  });

  // Acknowledging can wait until the next request is on its way.
  pi.on("message_end", () => link?.inbox.flushSoon());
  pi.on("agent_settled", () => link?.inbox.settle());
  pi.on("session_before_compact", () => link?.inbox.pause(WORK_MS));
  pi.on("session_compact", () => link?.inbox.pause(QUEUE_MS));
  pi.on("session_compact_failed", () => link?.inbox.pause(QUEUE_MS));
}

function isNew(ctx: ExtensionContext): boolean {
  return !ctx.sessionManager.getEntries().some((entry) => entry.type === "message" && entry.message.role === "user");
}
