// Where a child's edit and write tools may not reach.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export interface Fences {
  home: string;
  fenced: string[];
}

/** Gives the fenced directory that a write to this path would reach, under any way that a pi spells paths. */
export function fenceAround(written: string, cwd: string, { home, fenced }: Fences): string | undefined {
  const within = (file: string, dir: string): boolean => {
    const below = path.relative(realPath(dir), file);
    return !path.isAbsolute(below) && below.split(path.sep)[0] !== "..";
  };
  const plain = written.replace(/\p{Zs}/gu, " ");
  const targets = [written, plain, plain.replace(/^@/, "")]
    .map((p) => (p.startsWith("file://") ? fileURLToPath(p) : p.replace(/^~(?=$|[\\/])/, homedir)))
    .map((p) => realPath(path.resolve(cwd, p)))
    .filter((file) => !home || !within(file, home));
  return fenced.find((dir) => targets.some((file) => within(file, dir)));
}

/** Follows links as a write would, through parts that do not exist yet. A loop throws, and so blocks the call. */
function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || path.dirname(file) === file) throw error;
    const dir = realPath(path.dirname(file));
    const leaf = path.join(dir, path.basename(file));
    if (!lstatSync(leaf, { throwIfNoEntry: false })?.isSymbolicLink()) return leaf;
    const target = readlinkSync(leaf);
    return realPath(path.isAbsolute(target) ? target : `${dir}${path.sep}${target}`);
  }
}
