// The live runs above the editor, and their counts in the footer. The server words them; this fits them to the terminal.
import { stripVTControlCharacters } from "node:util";
import type { ExtensionContext, Theme } from "@earendil-works/pi-coding-agent";
import { truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";

interface Row {
  title: string;
  task: string;
  worktree: boolean;
  tokens: string;
  cost: string;
  model: string;
  /** The wait reason, or else when the run started. */
  wait: string;
  since: number;
  activity: string;
  alert: boolean;
}

export interface Board {
  rows: Row[];
  live: number;
  footer: string;
}

const KEY = "pitwall";
const MIN_TASK = 18;
const RPC_WIDTH = 120;

type Paint = Pick<Theme, "fg">;

function clock(since: number): string {
  const seconds = Math.max(0, Math.floor((Date.now() - since) / 1000));
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, "0")}s`;
}

function spread(left: string, right: string, width: number): string {
  const shown = truncateToWidth(left, Math.max(0, width - visibleWidth(right) - (right ? 2 : 0)), "…");
  const gap = " ".repeat(Math.max(0, width - visibleWidth(shown) - visibleWidth(right)));
  return truncateToWidth(right ? shown + gap + right : shown, width, "…");
}

function drawRow(row: Row, width: number, theme: Paint): string[] {
  const title = theme.fg("accent", row.title) + (row.worktree ? theme.fg("muted", " ⎇") : "");
  const state = row.wait ? theme.fg("warning", row.wait) : clock(row.since);
  // What does not fit beside the task moves down a line, and what does not fit there either is left out.
  const upper = [row.tokens, row.cost, row.model].filter(Boolean);
  const lower: string[] = [];
  const fits = (parts: string[], beside: string): boolean =>
    visibleWidth([beside, ...parts].join("  ")) + MIN_TASK <= width;
  for (const part of [row.model, row.tokens, row.cost].filter(Boolean)) {
    if (fits([...upper, state], title)) break;
    upper.splice(upper.indexOf(part), 1);
    lower.unshift(part);
  }
  while (lower.length > 0 && (row.alert || row.wait || !fits(lower, "  "))) lower.pop();
  return [
    spread(`${title} ${row.task}`, [...upper.map((part) => theme.fg("dim", part)), state].join("  "), width),
    spread(
      theme.fg(row.alert ? "warning" : "muted", `  ${row.activity}`),
      lower.length ? theme.fg("dim", lower.join("  ")) : "",
      width,
    ),
  ];
}

function draw(board: Board, width: number, maxRows: number, theme: Paint): string[] {
  const rows = board.rows.slice(0, maxRows);
  const lines = rows.flatMap((row) => drawRow(row, width, theme));
  if (board.live > rows.length)
    lines.push(spread(theme.fg("dim", `… and ${board.live - rows.length} more`), "", width));
  return lines;
}

export class Widget {
  board: Board = { rows: [], live: 0, footer: "" };
  private redraw?: () => void;
  private readonly ctx: ExtensionContext;

  constructor(ctx: ExtensionContext) {
    this.ctx = ctx;
  }

  show(board: Board = { rows: [], live: 0, footer: "" }): void {
    const [before, { ui, mode }] = [this.board, this.ctx];
    this.board = board;
    if (board.footer !== before.footer) ui.setStatus(KEY, board.footer || undefined);
    if (board.live === 0) {
      if (before.live > 0) ui.setWidget(KEY, undefined);
    } else if (mode !== "tui") {
      const lines = draw(board, RPC_WIDTH, board.rows.length, { fg: (_, text) => text });
      ui.setWidget(KEY, lines.map(stripVTControlCharacters));
    } else if (before.live > 0) {
      this.redraw?.();
    } else {
      ui.setWidget(KEY, (tui, theme) => {
        this.redraw = () => tui.requestRender();
        const ticking = setInterval(this.redraw, 1000).unref();
        return {
          render: (width) => draw(this.board, width, Math.max(2, Math.floor(tui.terminal.rows / 5)), theme),
          invalidate: () => {},
          dispose: () => clearInterval(ticking),
        };
      });
    }
  }
}
