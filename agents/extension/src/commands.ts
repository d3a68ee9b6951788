// What the slash commands need of pi: completion, the recent conversation, a fork, and our prompts and skills.
import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";

export interface Command {
  name: string;
  description: string;
  words: string[];
  /** It takes a role, and passes the conversation on. */
  runs?: boolean;
  /** Its output is shown as it comes, and stays in the chat. */
  prints?: boolean;
  /** What finishes it once it is cut off, if not the command itself. */
  again?: string;
}

const RECENT_MESSAGES = 12;
const MESSAGE_CHARS = 6000;
const VALUES: Record<string, string[]> = {
  "--thinking": ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  "--scope": ["user", "project", "both"],
};

/** Completes the last word. pi replaces all the arguments with a value. */
export function complete(
  typed: string,
  command: Command,
  roles: string[],
  models: string[],
): { value: string; label: string }[] {
  const before = typed.split(/\s+/);
  const word = before.pop() ?? "";
  const option = before.at(-1) ?? "";
  const named = before.some((w, i) => w !== "" && !w.startsWith("--") && !command.words.includes(before[i - 1] ?? ""));
  let choices = named ? [] : [...(command.runs ? roles : []), ...command.words];
  if (!command.runs && word.startsWith("-")) choices = command.words.filter((w) => !before.includes(w));
  if (command.runs && command.words.includes(option)) choices = VALUES[option] ?? models;
  // While a choice is offered, Enter takes it and sends nothing. So a line that is whole gets none.
  if (choices.includes(word) || (word === "" && !command.runs)) return [];
  const head = typed.slice(0, typed.length - word.length);
  return choices.filter((choice) => choice.startsWith(word)).map((label) => ({ value: head + label, label }));
}

/** Gives what was said lately on this branch, without thinking and tool output. */
export function recentConversation(ctx: ExtensionContext): string {
  const said: string[] = [];
  const add = (who: string, content: string | { type: string; text?: string }[]): void => {
    const text = (typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n")).trim();
    if (text) said.push(`${who}: ${text.length > MESSAGE_CHARS ? `${text.slice(0, MESSAGE_CHARS)} […]` : text}`);
  };
  for (const entry of ctx.sessionManager.getBranch()) {
    if (entry.type === "compaction") add("Summary", entry.summary);
    else if (entry.type === "custom_message" && entry.display) add("Notice", entry.content);
    else if (entry.type === "message" && entry.message.role === "user") add("User", entry.message.content);
    else if (entry.type === "message" && entry.message.role === "assistant") add("Assistant", entry.message.content);
  }
  return said.slice(-RECENT_MESSAGES).join("\n\n");
}

/** Moves pi to a fork of its session, and gives the fork's context; nothing if an extension cancelled that. */
export async function fork(ctx: ExtensionCommandContext): Promise<ExtensionCommandContext | undefined> {
  await ctx.waitForIdle();
  let forked: ExtensionCommandContext | undefined;
  const withSession = async (fresh: ExtensionCommandContext): Promise<void> => {
    forked = fresh;
  };
  await ctx.fork(ctx.sessionManager.getLeafId() ?? "", { position: "at", withSession });
  return forked;
}

/** Offers the prompts and skills beside the manifest, except where the user has one of that name. */
export function offerResources(pi: ExtensionAPI, manifestFile: URL): void {
  pi.on("resources_discover", () => {
    const taken = new Set(pi.getCommands().map((command) => command.name));
    const free = (folder: string, prefix: string): string[] => {
      const dir = fileURLToPath(new URL(folder, manifestFile));
      return readdirSync(dir)
        .filter((name) => !taken.has(prefix + path.basename(name, ".md")))
        .map((name) => path.join(dir, name));
    };
    return { promptPaths: free("prompts", ""), skillPaths: free("skills", "skill:") };
  });
}
