// Pitwall's extension for a child in a process of its own.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { forgetModules, hasChanged, watchKeptFiles } from "./modules.ts";
import { Orphan } from "./orphan.ts";
import { playRole } from "./role.ts";

export default function (pi: ExtensionAPI): void {
  const orphan = new Orphan();
  playRole(pi, orphan);

  offerMove(pi);

  // pi reads no input until it has started, so a question asked as it starts would hang it. The answer is no.
  let started = false;
  pi.on("session_start", (_, { ui }) => {
    for (const method of ["confirm", "select", "input", "editor"] as const) {
      const ask: (...args: never[]) => Promise<unknown> = ui[method];
      const refusal = method === "confirm" ? false : undefined;
      Object.assign(ui, { [method]: async (...args: never[]) => (started ? ask(...args) : refusal) });
    }
  });
  pi.on("before_agent_start", () => {
    if (!started) holdBackEnd(orphan);
    started = true;
  });
}

/** A spare boots before its run is known, and the user may edit an extension meanwhile. */
function offerMove(pi: ExtensionAPI): void {
  const kept = process.env.PITWALL_RUN?.includes("-spare") ? watchKeptFiles() : [];
  pi.registerCommand("pitwall-move", {
    handler: async (args) => {
      const space = args.indexOf(" ");
      process.env.PITWALL_RUN = args.slice(0, space);
      try {
        if ([...kept].some(hasChanged)) throw new Error("its code is out of date");
        await forgetModules();
        process.chdir(args.slice(space + 1));
      } catch {
        process.exit(1); // pi would report success
      }
    },
  });
}

/** pi exits at once when its input ends or a write fails. This gives the orphan its time first. */
function holdBackEnd(orphan: Orphan): void {
  const { stdin, stdout } = process;
  const listeners = stdin.listeners("end");
  stdin.removeAllListeners("end").once("end", async () => {
    await orphan.abandon();
    for (const listener of listeners) listener.call(stdin);
  });
  const write = stdout._write.bind(stdout);
  stdout._write = (chunk, encoding, done) => write(chunk, encoding, () => done());
}
