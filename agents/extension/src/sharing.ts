// Notices state that the user's extensions would share among a host's children.
import module from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { getPackageDir } from "@earendil-works/pi-coding-agent";

/** The globals that pi's own libraries set as they load. One that is missing here only costs children the host. */
const PI_GLOBAL = /^awslambda$|^Symbol\((undici\.|openai\.|graceful-fs\.|@.*pi-coding-agent:)/;

let globals: Set<PropertyKey> | undefined;
let sharedFile: string | undefined;

/** pi evaluates TypeScript anew for each child. Libraries and compiled files it hands to Node by their full path, and Node keeps one copy. */
function watch(): Set<PropertyKey> {
  const piFiles = getPackageDir() + path.sep;
  module.registerHooks({
    resolve(specifier, context, next) {
      const file = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
      if (path.isAbsolute(file) && !file.startsWith(piFiles)) sharedFile ??= file;
      return next(specifier, context);
    },
  });
  return new Set(Reflect.ownKeys(globalThis));
}

/** Throws once any extension in this host has loaded such a file, or has set a global. */
export function checkNothingIsShared(): void {
  globals ??= watch();
  const added = Reflect.ownKeys(globalThis).find((key) => !globals?.has(key) && !PI_GLOBAL.test(String(key)));
  const shared = sharedFile ?? added;
  if (shared) throw new Error(`the children's extensions would share ${String(shared)}`);
}
