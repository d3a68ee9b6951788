// When the server dies or parks a run, pi would drop the answer that a child is receiving, and a resume would pay for it again.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

// The last request gets this long in all, and this long before each piece of its answer: a model thinks in silence.
const LIMIT_MS = 30_000;
const SILENCE_SEC = 20;

export class Orphan {
  /** Once set, the child starts no request and no tool. */
  abandoned = false;
  private receiving = false;
  private silence?: NodeJS.Timeout;
  private saved?: () => void;

  watch(pi: ExtensionAPI): void {
    pi.on("before_provider_request", (_, ctx) => {
      if (this.abandoned) ctx.abort();
      this.receiving = !ctx.signal?.aborted;
    });
    pi.on("message_update", () => void this.silence?.refresh());
    pi.on("message_end", ({ message }) => {
      if (message.role !== "assistant") return;
      // Providers report usage last, so the server has to say that some is missing.
      const cut = message.stopReason === "aborted" || (message.stopReason === "error" && message.content.length > 0);
      if (cut && this.receiving) pi.appendEntry("pitwall-cut-off");
      this.receiving = false;
      if (this.saved) setImmediate(this.saved);
    });
  }

  /** Resolves once the answer on its way, if any, is in the session. */
  abandon(): Promise<void> {
    this.abandoned = true;
    const silenceMs = 1000 * (Number(process.env.PITWALL_PARK_SILENCE) || SILENCE_SEC);
    return new Promise((resolve) => {
      this.saved = resolve;
      this.silence = setTimeout(resolve, this.receiving ? silenceMs : 0);
      setTimeout(resolve, LIMIT_MS);
    });
  }
}
