// A host's self-check: children on a model that is only a function here, with none of the user's code, keys or money.
// It also has the runtime compile a child's whole path before the first real one comes.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { type AssistantMessage, createAssistantMessageEventStream } from "@earendil-works/pi-ai";
import type { ExtensionUIContext, ModelRuntime, ProviderConfig } from "@earendil-works/pi-coding-agent";
import { createServer } from "./http.ts";
import { totalUsage } from "./inbox.ts";
import { Orphan } from "./orphan.ts";
import { playRole } from "./role.ts";
import type { Opening, Workshop } from "./sessions.ts";

const NAME = "pitwall-rehearsal";
const ROUNDS = 50;
const REQUESTS = 12;
/** The APIs whose code talks to the model's address and no other. */
const PLAIN_API = /^(openai-completions|openai-responses|anthropic-messages|google-generative-ai)$/;
const path = fileURLToPath(import.meta.url);

const streamSimple: ProviderConfig["streamSimple"] = (_, context) => {
  const first = context.messages.at(-1)?.role !== "toolResult";
  const reason = first ? "toolUse" : "stop";
  const calls = ["read", "ls"].map((name) => ({ type: "toolCall" as const, id: name, name, arguments: { path } }));
  const message: AssistantMessage = {
    role: "assistant",
    content: first ? calls : [{ type: "text", text: "done" }],
    api: NAME,
    provider: NAME,
    model: NAME,
    usage: totalUsage([]),
    stopReason: reason,
    timestamp: Date.now(),
  };
  const stream = createAssistantMessageEventStream();
  stream.push({ type: "start", partial: message });
  stream.push({ type: "done", reason, message });
  stream.end();
  return stream;
};

const provider: ProviderConfig = {
  api: NAME,
  apiKey: "none",
  baseUrl: "none:",
  streamSimple,
  models: [
    {
      id: NAME,
      name: NAME,
      reasoning: false,
      input: ["text"],
      cost: totalUsage([]).cost,
      contextWindow: 1e6,
      maxTokens: 1,
    },
  ],
};

/** Throws unless a child here gets its tools, and only those. It stops early when the host has real work. */
export async function rehearse(
  workshop: Workshop,
  opening: Opening,
  ui: ExtensionUIContext,
  busy: () => boolean,
): Promise<void> {
  const models = await workshop.sharedModels();
  models.registerProvider(NAME, provider);
  await models.refresh({ allowNetwork: false });
  const bare = { ...opening, session: "", trusted: false, extensions: [], discover: false };
  for (let round = 0; round === 0 || (round < ROUNDS && !busy()); round++) {
    const session = await workshop.open(bare, (pi) => playRole(pi, new Orphan()), models.getModel(NAME, NAME));
    if (session.model?.provider !== NAME) throw new Error("the rehearsal is not on its own model");
    await session.bindExtensions({ uiContext: { ...ui, notify: () => {} }, mode: "rpc" });
    await session.prompt(`/pitwall-brief ${JSON.stringify({ prompt: "", tools: ["read"], home: "", fenced: [] })}`);
    await session.prompt("Rehearse.");
    const refused = session.messages.flatMap((m) => (m.role === "toolResult" ? [`${m.toolName} ${m.isError}`] : []));
    session.dispose();
    if (refused.join() !== "read false,ls true") throw new Error(`the rehearsal's tools went wrong: ${refused}`);
    await new Promise(setImmediate);
  }
  await warmProvider(models, opening.model, busy).catch(() => {});
}

/** Has pi load the code for the parent's provider, and its HTTP stack, with requests that this process answers itself. */
async function warmProvider(models: ModelRuntime, parentModel: string, busy: () => boolean): Promise<void> {
  const api = models.getAvailableSnapshot().find((m) => `${m.provider}/${m.id}` === parentModel)?.api ?? "";
  const ours = models.getModel(NAME, NAME);
  const proxied = Object.keys(process.env).some((name) => /^(http|all)_proxy$/i.test(name));
  if (!ours || !PLAIN_API.test(api) || proxied) return;
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream", connection: "close" }).end("data: {}\n\n");
  });
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const messages = [{ role: "user" as const, content: "Rehearse.", timestamp: Date.now() }];
    for (let round = 0; round < REQUESTS && !busy(); round++) {
      await models.completeSimple({ ...ours, api, baseUrl }, { messages }, { signal: AbortSignal.timeout(2000) });
    }
  } finally {
    server.close();
  }
}
