// Pitwall's extension for a parent pi. `pitwall install` writes these files; edits here are overwritten.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default async function (pi: ExtensionAPI): Promise<void> {
  // A child, or a pi that a child started, delegates to nobody and loads none of the rest.
  if (process.env.PITWALL_RUN) return;
  const { default: parent } = await import("./parent.ts");
  parent(pi, new URL("manifest.json", import.meta.url));
}
