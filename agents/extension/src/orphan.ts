// When the server dies or parks a run, pi would drop the answer that a child is receiving, and a resume would pay for it again.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

// The last request gets this long in all, and this long between two pieces of its answer.
const LIMIT_MS = 30_000;
const SILENCE_MS = 1_000;

export class Orphan {
  /** Once set, the child starts no request and no tool. */
  abandoned = false;
  private receiving = false;
  private silence?: NodeJS.Timeout;
  private saved?: () => void;

  watch(pi: ExtensionAPI): void {
    pi.on("before_provider_request", (_, ctx) => {
      this.receiving = true;
      if (this.abandoned) ctx.abort();
    });
    pi.on("message_update", () => void this.silence?.refresh());
    pi.on("message_end", (event) => {
      if (event.message.role !== "assistant") return;
      this.receiving = false;
      if (this.saved) setImmediate(this.saved);
    });
  }

  /** Resolves once the answer on its way, if any, is in the session. */
  abandon(): Promise<void> {
    this.abandoned = true;
    return new Promise((resolve) => {
      this.saved = resolve;
      this.silence = setTimeout(resolve, this.receiving ? SILENCE_MS : 0);
      setTimeout(resolve, LIMIT_MS);
    });
  }
}
