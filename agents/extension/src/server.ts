// The way to the server. node:http, because pi sends fetch through the user's proxy and cuts off long waits.
import { execFile } from "node:child_process";
import type { IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { Agent, request } from "./http.ts";

interface Address {
  url: string;
  token: string;
}

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {}

/** A server that hangs must not hang pi. */
function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", reject));
    signal?.throwIfAborted();
    signal?.addEventListener("abort", reject);
  });
}

export class Server {
  private address?: Promise<Address>;
  // Idle sockets are dropped before the server drops them.
  private readonly agent = new Agent({ keepAlive: true, timeout: 50_000 });
  private readonly binary: string;
  private readonly agentDir: string;

  constructor(binary: string, agentDir: string) {
    this.binary = binary;
    this.agentDir = agentDir;
  }

  /** Has the binary find or start the server, so that no secret goes to a port that a dead server has left. */
  private find(): Promise<Address> {
    const env = { ...process.env, PI_CODING_AGENT_DIR: this.agentDir };
    return new Promise((resolve, reject) => {
      execFile(this.binary, ["connect"], { env }, (error, stdout, stderr) => {
        if (!error) return resolve(JSON.parse(stdout));
        const missing = `${this.binary} is gone. Run \`pitwall install\` again, then /reload.`;
        const reason = error.code === "ENOENT" ? missing : stderr.trim() || error.message;
        reject(error.signal ? error : new Refusal(`Pitwall cannot start: ${reason}`));
      });
    });
  }

  forget(): void {
    this.address = undefined;
  }

  private async open(path: string, body: object, signal?: AbortSignal): Promise<IncomingMessage> {
    this.address ??= this.find();
    let response: IncomingMessage;
    try {
      const { url, token } = await unlessAborted(this.address, signal);
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      response = await new Promise((resolve, reject) => {
        request(`${url}/api/v1/parent/${path}`, { method: "POST", headers, signal, agent: this.agent }, resolve)
          .on("error", reject)
          .end(JSON.stringify(body));
      });
      if ([401, 503].includes(response.statusCode ?? 0)) throw new Error("the Pitwall server is being replaced");
    } catch (error) {
      if (!signal?.aborted) this.forget();
      throw error;
    }
    if (response.statusCode !== 200) throw new Refusal(((await json(response)) as { error: string }).error);
    return response;
  }

  async post<T>(path: string, body: object, signal?: AbortSignal): Promise<T> {
    return (await json(await this.open(path, body, signal))) as T;
  }

  /** Like post, for a request that is safe to repeat: it outlasts restarts of the server. */
  async insist<T>(path: string, body: object, signal?: AbortSignal): Promise<T> {
    for (let quickFailures = 0; ;) {
      const began = Date.now();
      try {
        return await this.post(path, body, signal);
      } catch (error) {
        quickFailures = Date.now() - began < 1000 ? quickFailures + 1 : 0;
        if (error instanceof Refusal || signal?.aborted || quickFailures > 20) throw error;
        await new Promise((resolve) => setTimeout(resolve, 25 * quickFailures));
      }
    }
  }

  /** Yields each line of a streamed answer. A background stream does not keep pi from exiting. */
  async *stream<T>(path: string, body: object, background?: AbortSignal): AsyncGenerator<T> {
    const response = await this.open(path, body, background);
    if (background) response.socket.unref();
    try {
      for await (const line of createInterface(response)) yield JSON.parse(line);
    } finally {
      response.destroy();
    }
  }
}
