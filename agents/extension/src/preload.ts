// `pitwall install` loads this once, so that pi has all these files compiled in its cache.
// A pi that has to compile them starts a second later, and keeps the compiler in memory.
import "./host.ts";
import "./parent.ts";

export default function (): void {}
