// What a child asks of the server. It has no token, so it asks in a dialog that the server answers and nobody sees.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

/** Anything but a grant, such as an abort or a server that has gone, is a refusal. */
async function plead(
  ctx: ExtensionContext,
  plea: object,
  signal?: AbortSignal,
): Promise<{ granted: boolean; text: string }> {
  const answer =
    (await ctx.ui.input(`pitwall-plea ${JSON.stringify(plea)}`, undefined, { signal })) ?? "-You were interrupted.";
  return { granted: answer.startsWith("+"), text: answer.slice(1) };
}

/** Has each model request wait for the server's word that the budget allows it. */
export function meter(pi: ExtensionAPI): void {
  // Unlike before_provider_request, this does not depend on the provider.
  pi.on("context", async (_, ctx) => {
    if (!(await plead(ctx, { for: "request" }, ctx.signal)).granted) ctx.abort();
  });
  pi.on("session_before_compact", async ({ signal }, ctx) =>
    (await plead(ctx, { for: "compaction" }, signal)).granted ? undefined : { cancel: true },
  );
}

export function offerConsults(pi: ExtensionAPI, roles: string): void {
  pi.registerTool({
    name: "subagent",
    label: "Consult",
    description: `Give one task to another role and wait for its answer. It works in your directory, at your cost, and you stay the owner. Roles:\n${roles}`,
    parameters: {
      type: "object",
      properties: {
        agent: { type: "string", description: "Role" },
        task: {
          type: "string",
          description: "It sees only this: your role, the exact question, the files and what you tried",
        },
      },
      required: ["agent", "task"],
    },
    // A consult takes the caller's place, so nothing of the caller's may run beside it.
    executionMode: "sequential",
    execute: async (_, args, signal, __, ctx) => {
      const { agent, task } = Object(args);
      const { granted, text } = await plead(ctx, { for: "consult", agent, task }, signal);
      if (!granted) throw new Error(text);
      return { content: [{ type: "text", text }], details: {} };
    },
  });
}
