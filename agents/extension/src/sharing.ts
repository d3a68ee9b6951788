// Notices state that the user's extensions would share among a host's children.
import module from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { getPackageDir } from "@earendil-works/pi-coding-agent";

/** The globals that pi's own libraries set as they load. One that is missing here only costs children the host. */
const PI_GLOBAL = /^awslambda$|^Symbol\((undici\.|openai\.|graceful-fs\.|@.*pi-coding-agent:)/;

/** Starts to watch, and gives a function that names what has been shared since. */
function watch(): () => PropertyKey | undefined {
  const piFiles = getPackageDir() + path.sep;
  const piFetch = fetch;
  const globals = new Set(Reflect.ownKeys(globalThis));
  let sharedFile: string | undefined;
  // pi evaluates TypeScript anew for each child. Libraries and compiled files go to Node by their full path, and it keeps one copy.
  module.registerHooks({
    resolve(specifier, context, next) {
      const file = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
      if (path.isAbsolute(file) && !file.startsWith(piFiles)) sharedFile ??= file;
      return next(specifier, context);
    },
  });
  const isNew = (key: string | symbol): boolean => !globals.has(key) && !PI_GLOBAL.test(String(key));
  return () => sharedFile ?? (fetch === piFetch ? Reflect.ownKeys(globalThis).find(isNew) : "fetch");
}

let findShared: ReturnType<typeof watch> | undefined;

/** Throws once any extension in this host has loaded such a file, set a global or wrapped fetch. */
export function checkNothingIsShared(): void {
  findShared ??= watch();
  const shared = findShared();
  if (shared) throw new Error(`the children's extensions would share ${String(shared)}`);
}
