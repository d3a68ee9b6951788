// Importing node:http also loads Node's WebSocket client, which pi never uses and which slows each start.
export const { Agent, createServer, request } = process.getBuiltinModule("node:http");
