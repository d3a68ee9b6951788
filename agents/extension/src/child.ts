// Pitwall's extension for a child in a process of its own.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { outliveServer } from "./orphan.ts";
import { playRole } from "./role.ts";

export default function (pi: ExtensionAPI): void {
  playRole(pi, outliveServer(pi));
}
