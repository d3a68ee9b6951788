// How calls and results look in pi's terminal: short until expanded, and never as Markdown, since a child wrote them.
import { stripVTControlCharacters } from "node:util";
import { keyHint, type MessageRenderer, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { Box, Text, TruncatedText } from "@earendil-works/pi-tui";

const SEPARATOR = "\n\n---\n\n";
const SHOWN_LINES = 5;
const SHOWN_ITEMS = 8;

const line = (...parts: unknown[]): string =>
  stripVTControlCharacters(parts.filter((part) => part !== undefined).join(" ")).replace(/[\p{Cc}\s]+/gu, " ");

/** Draws a call whose arguments may still be streaming in, and so be of any shape. */
export function callRenderer(name: string): ToolDefinition["renderCall"] {
  return (given, theme) => {
    const args = Object(given);
    const items: unknown[] = [args.tasks, args.chain].flatMap((list) => (Array.isArray(list) ? list : []));
    const box = new Box(0, 0);
    const add = (text: string): void => box.addChild(new TruncatedText(text, 0, 0));
    const subject = line(args.action, args.id, args.all ? "all" : undefined, args.agent, args.task, args.objective);
    add(`${theme.fg("toolTitle", theme.bold(name))} ${subject}`);
    for (const { agent, task } of items.slice(0, SHOWN_ITEMS).map(Object)) {
      add(`  ${theme.fg("accent", line(agent))} ${theme.fg("muted", line(task))}`);
    }
    if (items.length > SHOWN_ITEMS) add(theme.fg("dim", `  … and ${items.length - SHOWN_ITEMS} more`));
    return box;
  };
}

export const renderResults: MessageRenderer = ({ content }, { expanded }, theme) => {
  let hidden = 0;
  const results = String(content)
    .split(SEPARATOR)
    .map((result) => {
      const [title = "", ...lines] = result.split("\n");
      const shown = expanded ? lines : lines.slice(0, SHOWN_LINES);
      hidden += lines.length - shown.length;
      return [theme.fg("accent", title), ...shown].join("\n");
    });
  const more = `… ${hidden} more ${hidden === 1 ? "line" : "lines"}, `;
  if (hidden > 0) results.push(theme.fg("dim", more) + keyHint("app.tools.expand", "to expand"));
  const box = new Box(1, 1, (text) => theme.bg("customMessageBg", text));
  box.addChild(new Text(results.join("\n\n"), 0, 0));
  return box;
};
