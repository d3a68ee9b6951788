import { randomInt } from "node:crypto";

const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export function newSlug(length) {
  return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join("");
}
