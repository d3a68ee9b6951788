// What a pi says about itself, so that the server can make children in its image.
import { getSupportedThinkingLevels } from "@earendil-works/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionContext,
  hasTrustRequiringProjectResources,
  VERSION,
} from "@earendil-works/pi-coding-agent";

export interface Rival {
  path: string;
  package: string;
}

export function findRival(pi: ExtensionAPI): Rival | undefined {
  const source = pi.getAllTools().find((tool) => tool.name === "subagent")?.sourceInfo;
  return source && { path: source.path, package: source.origin === "package" ? source.source : "" };
}

/** Tools that the model is not shown, but reaches through codemode or tool_search. */
export function indirectTools(pi: ExtensionAPI): string[] {
  return pi
    .getAllTools()
    .filter((tool) => tool.exposure === "codemode" || tool.exposure === "deferred")
    .map((tool) => tool.name);
}

export function gatherFacts(pi: ExtensionAPI, ctx: ExtensionContext, rival?: Rival): object {
  const active = pi.getActiveTools();
  const reachesMore = active.includes("codemode") || active.includes("tool_search");
  return {
    argv: process.argv,
    version: VERSION,
    cwd: ctx.cwd,
    model: ctx.model ? `${ctx.model.provider}/${ctx.model.id}` : "",
    thinking: pi.getThinkingLevel(),
    models: ctx.modelRegistry
      .getAvailable()
      .map((model) => ({ id: `${model.provider}/${model.id}`, levels: getSupportedThinkingLevels(model) })),
    tools: [...new Set([...active, ...(reachesMore ? indirectTools(pi) : [])])],
    // pi also says yes where there is nothing to gate, and that must not cover what a child adds.
    trusted: hasTrustRequiringProjectResources(ctx.cwd) ? ctx.isProjectTrusted() : null,
    rival,
  };
}
