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
  local: boolean;
}

export function findRival(pi: ExtensionAPI): Rival | undefined {
  const source = pi.getAllTools().find((tool) => tool.name === "subagent")?.sourceInfo;
  if (!source) return undefined;
  // pi stores a local package relative to its settings, but removes one relative to the shell.
  const name = source.source.startsWith(".") ? source.baseDir : source.source;
  return {
    path: source.path,
    package: source.origin === "package" ? (name ?? "") : "",
    local: source.scope === "project",
  };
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
    added: pi
      .getAllTools()
      .filter((tool) => !/^<?builtin:(read|bash|powershell|edit|write|grep|find|ls)>?$/.test(tool.sourceInfo.path))
      .map((tool) => tool.name),
    // pi also says yes where there is nothing to gate, and that must not cover what a child adds.
    trusted: hasTrustRequiringProjectResources(ctx.cwd) ? ctx.isProjectTrusted() : null,
    rival,
  };
}
