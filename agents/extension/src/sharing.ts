// Notices state that the user's extensions would share among a host's children.
import { watchKeptFiles } from "./modules.ts";

/** The globals that pi's own libraries set as they load. One that is missing here only costs children the host. */
const PI_GLOBAL = /^awslambda$|^Symbol\((undici\.|openai\.|graceful-fs\.|@.*pi-coding-agent:)/;

/** Starts to watch, and gives a function that names what has been shared since. */
function watch(): () => PropertyKey | undefined {
  const kept = watchKeptFiles();
  const piFetch = fetch;
  const globals = new Set(Reflect.ownKeys(globalThis));
  const isNew = (key: string | symbol): boolean => !globals.has(key) && !PI_GLOBAL.test(String(key));
  return () => [...kept][0] ?? (fetch === piFetch ? Reflect.ownKeys(globalThis).find(isNew) : "fetch");
}

let findShared: ReturnType<typeof watch> | undefined;

/** Throws once any extension in this host has had Node load a file, has set a global or has wrapped fetch. */
export function checkNothingIsShared(): void {
  findShared ??= watch();
  const shared = findShared();
  if (shared) throw new Error(`the children's extensions would share ${String(shared)}`);
}
