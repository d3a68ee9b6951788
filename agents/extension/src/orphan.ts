// What a child in a process of its own does when the server dies.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

// The last request gets this long in all, and this long between two pieces of its answer.
const LIMIT_MS = 30_000;
const SILENCE_MS = 1_000;

/**
 * pi would drop the answer that it is receiving, and a resume would pay for it again.
 * This holds back the end of pi's input until that answer is in the session. It gives whether the server is gone.
 */
export function outliveServer(pi: ExtensionAPI): () => boolean {
  let holding = false;
  let receiving = false;
  let quit: (() => void) | undefined;
  let silence: NodeJS.Timeout | undefined;

  pi.on("before_agent_start", () => {
    const { stdin, stdout } = process;
    if (holding) return;
    holding = true;
    const listeners = stdin.listeners("end");
    stdin.removeAllListeners("end").once("end", () => {
      quit = () => {
        for (const listener of listeners.splice(0)) listener.call(stdin);
      };
      silence = setTimeout(quit, receiving ? SILENCE_MS : 0);
      setTimeout(quit, LIMIT_MS);
    });
    // pi exits at once when a write fails.
    const write = stdout._write.bind(stdout);
    stdout._write = (chunk, encoding, done) => write(chunk, encoding, () => done());
  });
  pi.on("before_provider_request", (_, ctx) => {
    receiving = true;
    if (quit) ctx.abort();
  });
  pi.on("message_update", () => void silence?.refresh());
  pi.on("message_end", (event) => {
    if (event.message.role !== "assistant") return;
    receiving = false;
    if (quit) setImmediate(quit);
  });
  return () => quit !== undefined;
}
