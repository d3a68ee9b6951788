import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { config } from "./config.js";
import { Store } from "./store.js";

const store = new Store();

async function handle(request, response) {
  if (request.method === "POST" && request.url === "/links") {
    const url = await text(request);
    if (!URL.canParse(url)) return response.writeHead(400).end("Not a URL\n");
    return response.writeHead(201).end(`/${store.add(url)}\n`);
  }
  const url = store.find(request.url.slice(1));
  if (!url) return response.writeHead(404).end("No such link\n");
  response.writeHead(302, { location: url }).end();
}

createServer(handle).listen(config.port, "127.0.0.1");
