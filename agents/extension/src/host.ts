// Turns a pi into a host for many children. Each line in and out names a child by a number; 0 is the host itself.
import { AsyncLocalStorage } from "node:async_hooks";
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import type { ExtensionAPI, ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { type Command, Guest } from "./guest.ts";
import { rehearse } from "./rehearsal.ts";
import { type Opening, Workshop } from "./sessions.ts";

export default function (pi: ExtensionAPI): void {
  // pi attaches its own reader just after this event.
  pi.on("session_start", (_, ctx) => void setImmediate(() => takeOver(ctx.ui)));
}

function takeOver(ui: ExtensionUIContext): void {
  const { stdin, stdout, env } = process;
  if (stdin.listenerCount("end") === 0) {
    setImmediate(() => takeOver(ui));
    return;
  }
  const guests = new Map<number, Guest>();
  const current = new AsyncLocalStorage<Guest>();
  const workshop = new Workshop();

  env.NODE_OPTIONS = env.PITWALL_NODE_OPTIONS;
  if (!env.NODE_OPTIONS) delete env.NODE_OPTIONS;
  delete env.PITWALL_NODE_OPTIONS;
  // Each child has an environment of its own, which the programs that it starts inherit.
  Object.defineProperty(process, "env", { get: () => current.getStore()?.env ?? env });

  let output = "";
  const flush = (): void => {
    // pi has pointed stdout.write at stderr, to keep extensions' prints out of this stream.
    if (output) Writable.prototype.write.call(stdout, output, "utf8");
    output = "";
  };
  const emit = (child: number, record: object): void => {
    if (!output) setImmediate(flush);
    output += `${child} ${JSON.stringify(record)}\n`;
  };
  stdout.on("error", () => {});

  const taint = (error: unknown): void => emit(0, { host: "tainted", reason: String(error) });
  let rehearsed = false;
  const take = (child: number, command: Command): void => {
    if (command.type === "ping") {
      emit(0, { host: "pong" });
    } else if (command.type === "warm") {
      if (!rehearsed) rehearse(workshop, command as Command & Opening, ui, () => guests.size > 0).catch(taint);
      rehearsed = true;
    } else if (command.type === "open") {
      const opening = command as Command & Opening;
      const guest = new Guest({ ...env, PITWALL_RUN: opening.tag }, ui, (record) => emit(child, record));
      guests.set(child, guest);
      void guest.closed.then(() => guests.delete(child));
      current.run(guest, () => guest.open(workshop, opening));
    } else {
      const guest = guests.get(child);
      if (guest) current.run(guest, () => guest.take(command));
    }
  };

  stdin.removeAllListeners("data").removeAllListeners("end");
  stdin.on("end", async () => {
    await Promise.all(guests.values().map((guest) => current.run(guest, () => guest.abandon())));
    await workshop.finish();
    process.exit(0);
  });
  // Go escapes every character that readline takes for the end of a line.
  createInterface(stdin).on("line", (line) => {
    if (stdin.readableEnded) return; // half a line from a server that died
    const { child, command } = JSON.parse(line);
    take(child, command);
  });

  // In a process of its own this would end only the child whose extension threw.
  process.on("uncaughtException", (error) => {
    taint(error);
    void current.getStore()?.close(`an extension threw: ${error}`);
  });
  emit(0, { host: "ready" });
}
