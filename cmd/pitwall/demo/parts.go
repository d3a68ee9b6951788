package demo

import "time"

func mapRequests() part {
	return part{"scout", "Map how a request travels from the server to the store", []step{
		{says: "I will start from the entry point.", calls: calls(list("src"), read("src/server.js"))},
		{thinks: "The handler delegates to Store, so that is next.", calls: calls(read("src/store.js"), read("src/slug.js"))},
		{calls: calls(read("src/config.js"))},
		{says: ticks(`## The path of a request

| Place | What happens |
|---|---|
| ´src/server.js:9-13´ | ´POST /links´ checks the URL and stores it |
| ´src/server.js:14-16´ | Any other path is looked up as a slug |
| ´src/store.js:7-11´ | ´add´ draws a slug and keeps the link in a map |
| ´src/slug.js:3´ | Slugs use all 62 letters and digits |

Nothing limits how many links a client can add, and **no link is ever removed**, so memory only grows.`)},
	}}
}

func findGaps() part {
	return part{"scout", "Find the behaviour that no test covers", []step{
		{calls: calls(list("test"), read("package.json"))},
		{says: "There is one test file. I will compare it with the sources.", calls: calls(read("test/store.test.js"), read("src/store.js"))},
		{pause: 2 * time.Second, calls: calls(read("src/slug.js"))},
		{pause: 2 * time.Second, calls: calls(read("src/server.js"))},
		{says: ticks(`One test exists, for storing and finding a link. These have none:

1. ´src/slug.js:3-7´: the alphabet holds ´0´, ´O´, ´1´, ´l´ and ´I´, which people misread.
2. ´src/store.js:8-9´: a slug that is drawn twice replaces the earlier link.
3. ´src/server.js:11´ and ´:15´: the 400 and 404 answers.`)},
	}}
}

func limitRate() part {
	return part{"artisan", "Limit each client to 30 new links a minute, with a test", []step{
		{thinks: "A fixed window for each address is enough here, and needs no dependency.", calls: calls(read("src/server.js"), read("src/config.js"))},
		{says: "I will put the limiter in a module of its own, with the clock passed in so that a test needs no timers.", calls: calls(write("src/limiter.js",
			`const minute = 60_000;

// Counts each client's requests in fixed windows of one minute.
export class Limiter {
  #counts = new Map();
  #window = 0;

  constructor(limit) {
    this.limit = limit;
  }

  allows(client, now = Date.now()) {
    const window = Math.floor(now / minute);
    if (window !== this.#window) this.#counts.clear();
    this.#window = window;
    const count = (this.#counts.get(client) ?? 0) + 1;
    this.#counts.set(client, count);
    return count <= this.limit;
  }
}
`))},
		{calls: calls(edit("src/config.js", lastSetting, lastSetting+rateSetting))},
		{says: "Now the server. Only new links are limited; redirects stay free.", calls: calls(edit("src/server.js",
			"import { Store }", "import { Limiter } from \"./limiter.js\";\nimport { Store }",
			"const store = new Store();\n", "const store = new Store();\nconst limiter = new Limiter(config.linksPerMinute);\n",
			"    const url = await text(request);\n", `    if (!limiter.allows(request.socket.remoteAddress)) {
      return response.writeHead(429, { "retry-after": "60" }).end("Too many links\n");
    }
    const url = await text(request);
`))},
		{pause: 2 * time.Second, calls: calls(write("test/limiter.test.js", testImports+`import { Limiter } from "../src/limiter.js";

test("a client past its limit is refused until the next minute", () => {
  const limiter = new Limiter(2);
  const answers = [0, 1, 2, 60_000].map((now) => limiter.allows("client", now));
  assert.deepEqual(answers, [true, true, false, true]);
});
`))},
		{calls: calls(test())},
		{says: ticks(`**Outcome:** done. A client's 31st link in a minute gets ´429´, with ´Retry-After´.

´´´js
if (!limiter.allows(request.socket.remoteAddress)) {
  return response.writeHead(429, { "retry-after": "60" }).end("Too many links\n");
}
´´´

- **Changed:** ´src/limiter.js´ (new), ´src/server.js´, ´src/config.js´, and a test.
- **Checks:** ran ´node --test´.
- **Open:** behind a proxy, all clients share one address.`)},
	}}
}

func expireLinks() part {
	return part{"artisan", "Expire links after 90 days, so that memory stops growing", []step{
		{says: "First I will confirm that nothing removes a link today.", calls: calls(read("src/store.js"), read("src/config.js"))},
		{
			pause: 2 * time.Second, thinks: "A Map keeps insertion order, so the oldest links are always first and a sweep can stop early.",
			calls: calls(edit("src/config.js", lastSetting, lastSetting+expirySetting)),
		},
		{pause: 3 * time.Second, says: "Each link gets an expiry time, and adding one sweeps out those that have passed it.", calls: calls(edit("src/store.js",
			"export class Store {", "const day = 24 * 60 * 60 * 1000;\n\nexport class Store {",
			"  add(url) {\n", "  add(url, now = Date.now()) {\n    this.#sweep(now);\n",
			"{ url });", "{ url, expires: now + config.linkDays * day });",
			"  find(slug) {\n    return this.#links.get(slug)?.url;\n  }\n", `  find(slug, now = Date.now()) {
    const link = this.#links.get(slug);
    return link && link.expires > now ? link.url : undefined;
  }

  // Links are in order of age, so the first one that is alive ends the sweep.
  #sweep(now) {
    for (const [slug, link] of this.#links) {
      if (link.expires > now) return;
      this.#links.delete(slug);
    }
  }
`))},
		{pause: 3 * time.Second, calls: calls(write("test/expiry.test.js", testImports+`import { Store } from "../src/store.js";

test("a link is gone after 90 days", () => {
  const day = 24 * 60 * 60 * 1000;
  const store = new Store();
  const slug = store.add("https://example.com", 0);
  assert.ok(store.find(slug, 89 * day));
  assert.equal(store.find(slug, 90 * day), undefined);
});
`))},
		{pause: 3 * time.Second, calls: calls(test())},
		{pause: 3 * time.Second, says: "I will read the result once more before I report.", calls: calls(read("src/store.js"))},
		{pause: 2 * time.Second, says: ticks(`**Outcome:** done. Links expire after ´LINK_DAYS´ days, 90 unless set.

- **Changed:** ´src/store.js´ stamps and sweeps links, ´src/config.js´ has the setting, and ´test/expiry.test.js´ is new.
- **Checks:** ran ´node --test´.
- **Open:** an expired link answers 404. A 410 would need the store to remember it.`)},
	}}
}

func fixSlugs() part {
	return part{"artisan", "Stop using characters that look alike in slugs", []step{
		{calls: calls(read("src/slug.js"))},
		{says: "I will show the defect with a failing test before I change anything.", calls: calls(write("test/slug.test.js", testImports+`import { newSlug } from "../src/slug.js";

test("no slug holds characters that look alike", () => {
  assert.doesNotMatch(newSlug(2000), /[0O1lI]/);
});
`), test())},
		{pause: 2 * time.Second, says: "Now the alphabet.", calls: calls(edit("src/slug.js",
			`const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";`,
			"// Without 0, O, 1, l and I, which are misread on paper.\n"+`const alphabet = "23456789abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";`))},
		{pause: 4 * time.Second, calls: calls(test())},
		{pause: 5 * time.Second, calls: calls(read("src/store.js"))},
		{pause: 6 * time.Second, says: ticks(`**Outcome:** done. New slugs leave out ´0´, ´O´, ´1´, ´l´ and ´I´, and old ones still work.

With 57 characters, six places still give about 34 billion slugs.`)},
	}}
}

func documentAPI() part {
	return part{"steward", "Document the HTTP API in the README", []step{
		{calls: calls(read("README.md"), read("src/server.js"))},
		{pause: 3 * time.Second, says: "The README shows one call, and none of the answers. I will list each route with its statuses.", calls: calls(edit("README.md",
			"## Develop\n", ticks(`## API

| Request | Answer |
|---|---|
| ´POST /links´, with a URL as the body | 201 with the short path, or 400 if it is no URL |
| ´GET /<slug>´ | 302 to the URL, or 404 |

## Develop
`)))},
		{pause: 4 * time.Second, calls: calls(read("src/config.js"))},
		{pause: 3 * time.Second, says: "The settings are not mentioned either.", calls: calls(edit("README.md",
			"## API\n", ticks("´PORT´ (8080) and ´SLUG_LENGTH´ (6) are read from the environment.\n\n## API\n")))},
		{pause: 3 * time.Second, says: ticks("**Outcome:** done. ´README.md´ now lists both routes, their statuses and the two settings. No code changed.")},
	}}
}

func startChangelog() part {
	return part{"steward", "Start a changelog for the next release", []step{
		{calls: calls(read("package.json"), list("src"))},
		{pause: 3 * time.Second, calls: calls(write("CHANGELOG.md", "# Changelog\n\n## Unreleased\n\n- The README describes the HTTP API.\n\n## 0.4.0\n\n- Shorten links, and redirect to them.\n"))},
		{pause: 2 * time.Second, says: ticks("**Outcome:** done. ´CHANGELOG.md´ has the last release, and a section for the next.")},
	}}
}

func testRedraws() part {
	return part{"artisan", "Test that a thousand links get a thousand slugs", []step{
		{thinks: "The store's own interface is enough to show a collision.", calls: calls(read("src/store.js"), read("test/store.test.js"))},
		{pause: 3 * time.Second, says: "I will add many links, and count the slugs that come back.", calls: calls(write("test/unique.test.js", testImports+`import { Store } from "../src/store.js";

test("a thousand links get a thousand slugs", () => {
  const store = new Store();
  const slugs = Array.from({ length: 1000 }, (_, n) => store.add("https://example.com/" + n));
  assert.equal(new Set(slugs).size, 1000);
});
`))},
		{pause: 3 * time.Second, calls: calls(test())},
		{pause: 2 * time.Second, says: ticks(`**Outcome:** done. ´test/unique.test.js´ adds a thousand links and counts their slugs.

**Open:** ´add´ still does not draw again after a collision. That is rare at this size, and the test would then fail.`)},
	}}
}

func checkInput() part {
	return part{"scout", "Check what the server does with hostile input", []step{
		{calls: calls(read("src/server.js"))},
		{pause: 3 * time.Second, says: "The body is read whole before it is checked. I will see whether anything bounds it.", calls: calls(read("src/config.js"))},
		{pause: 3 * time.Second, calls: calls(read("src/store.js"))},
		{pause: 2 * time.Second, says: ticks(`Two leads, both in ´src/server.js´:

1. The body of ´POST /links´ has **no size limit**, so one request can fill the memory.
2. ´URL.canParse´ takes any scheme, so a link can redirect to ´javascript:´ or ´file:´.`)},
	}}
}

func describeSlugs() part {
	return part{"steward", "Describe the new slugs in the changelog", []step{
		{calls: calls(read("src/slug.js"), list("."))},
		{pause: 4 * time.Second, says: "The change needs one line, under Unreleased.", calls: calls(edit("CHANGELOG.md",
			"## Unreleased\n\n", "## Unreleased\n\n- New slugs leave out characters that look alike.\n"))},
		{pause: 2 * time.Second, says: ticks("**Outcome:** done. ´CHANGELOG.md´ mentions the new alphabet.")},
	}}
}

func ignoreFiles() part {
	return part{"steward", "Keep installed packages and logs out of git", []step{
		{calls: calls(write(".gitignore", "node_modules/\n*.log\n"))},
		{says: ticks("**Outcome:** done. There is a ´.gitignore´ now.")},
	}}
}
