import assert from "node:assert/strict";
import { test } from "node:test";
import { Store } from "../src/store.js";

test("a stored link is found by its slug", () => {
  const store = new Store();
  assert.equal(store.find(store.add("https://example.com")), "https://example.com");
});
