// What makes a pi session a child, wherever it runs: its role, held to its tools and its worktree.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { findRival, gatherFacts, indirectTools } from "./facts.ts";
import { type Fences, fenceAround } from "./fence.ts";
import type { Orphan } from "./orphan.ts";
import { meter, offerConsults } from "./plea.ts";

interface Brief extends Fences {
  prompt: string;
  tools: string[];
  metered?: boolean;
  consults?: string;
}

const COMMAND = "pitwall-brief";

export function playRole(pi: ExtensionAPI, orphan: Orphan): void {
  orphan.watch(pi);
  pi.registerCommand("pitwall-finish", { handler: () => orphan.abandon() });
  let brief: Brief = { prompt: "", tools: [], home: "", fenced: [] };

  // MCP servers switch their tools on whenever they connect, so this is done again before each turn.
  const showTools = (): void => {
    const active = pi.getActiveTools();
    const hidden = indirectTools(pi).filter((name) => !active.includes(name));
    const wanted = brief.tools.filter((name) => !hidden.includes(name));
    if (wanted.length !== active.length || wanted.some((name) => !active.includes(name))) pi.setActiveTools(wanted);
  };

  pi.registerCommand(COMMAND, {
    handler: async (args, ctx) => {
      const given = JSON.parse(args);
      const facts = given ? {} : gatherFacts(pi, ctx, findRival(pi));
      brief = given ?? brief;
      if (brief.metered) meter(pi);
      if (brief.consults && !findRival(pi)) {
        offerConsults(pi, brief.consults);
        brief.tools.push("subagent");
      }
      showTools();
      ctx.ui.notify(`${COMMAND} ${JSON.stringify(facts)}`);
    },
  });
  pi.on("before_agent_start", (event) => {
    showTools();
    return { systemPrompt: `${event.systemPrompt}\n\n${brief.prompt}` };
  });
  pi.on("turn_end", showTools);

  // pi asks this for every call, those nested in codemode included.
  pi.on("tool_call", (event, ctx) => {
    const refuse = (reason: string) => ({ block: true, reason });
    if (orphan.abandoned) return refuse("Not run: you were interrupted.");
    if (!brief.tools.includes(event.toolName)) return refuse(`Your role has no ${event.toolName} tool.`);
    if (event.toolName !== "edit" && event.toolName !== "write") return undefined;
    const fence = fenceAround(String(event.input.path), ctx.cwd, brief);
    if (!fence) return undefined;
    return refuse(`You may not change files in ${fence}. Work below ${brief.home || ctx.cwd}.`);
  });
}
