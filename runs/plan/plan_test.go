package plan

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"pitwall/runs"
)

// sketch gives each task as id|text|files|needs|checks, with a leading x if it is done.
func sketch(tasks []runs.Task) string {
	var lines []string
	for _, t := range tasks {
		lines = append(lines, map[bool]string{true: "x "}[t.Done]+strings.TrimRight(strings.Join([]string{
			t.ID, t.Text, strings.Join(t.Files, ","), strings.Join(t.Needs, ","), strings.Join(t.Checks, ","),
		}, "|"), "|"))
	}
	return strings.Join(lines, " / ")
}

var written = []struct{ name, source, want string }{
	{"the plain form", "- [ ] T1: One\n- [ ] T2: Two\n  - files: src/**, docs/retry.md\n  - needs: T1\n  - check: go test ./src/...\n",
		"T1|One / T2|Two|src/**,docs/retry.md|T1|go test ./src/..."},
	{"other bullets and boxes", "* [X] T1: One\n+ [x] T2: Two\n\n1. [ ] T3: Three\n2) [ ] T4: Four", "x T1|One / x T2|Two / T3|Three / T4|Four"},
	{"terms indented too little", "1. [ ] T1: One\n  - files: a\n2. [ ] T2: Two\n- files: b\n- needs: 1\n", "T1|One|a / T2|Two|b|T1"},
	{"ids as people mark them", "- [ ] **T1**: a\n- [ ] **T2:** b\n- [ ] **T3: c** d\n- [ ] `T4` e\n- [ ] [AUTH-5] f\n- [ ] Task 6: g\n- [ ] 7.1. h\n- [ ] T008 i\n- [ ] T9 — j",
		"T1|a / T2|b / T3|c d / T4|e / AUTH-5|f / T6|g / 7.1|h / T008|i / T9|j"},
	{"no ids", "- [ ] S3 buckets\n- [ ] 3 retries\n- [ ] T1: c\n- [ ] Docs: d", "T1b|S3 buckets / T2|3 retries / T1|c / T4|Docs: d"},
	{"a word as an id", "- [ ] setup: a\n- [ ] b\n  - Depends on: Setup", "setup|a / T2|b||setup"},
	{"headings and prose", "# Plan\nProse.\n\n## A\n- [ ] T1: a\n\nMore prose.\n- files: not-a-term\n## B\n- Phase\n  - [ ] T2: b\n- [link](x)\n- [x](y)", "T1|a / T2|b"},
	{"code, quotes and comments", "```\n- [ ] T1: no\n```\n\n    - [ ] T2: no\n\n> - [ ] T3: no\n\n<!--\n- [ ] T4: no\n-->\n- [ ] T5: yes", "T5|yes"},
	{"paths", "- [ ] T1: a\n  - **Files:** `a - b.go` (new), and `./src/`\n- [ ] T2: b\n  - file: src\\x.go (new); {a,b}/*.md, app/[id]/**\n- [ ] T3: c\n  - files:\n    - `p`\n    - q\n  - needs: none\n- [ ] T4: d\n  files: [r, \"s\"]",
		"T1|a|a - b.go,src / T2|b|src/x.go,{a,b}/*.md,app/[id]/** / T3|c|p,q / T4|d|r,s"},
	{"checks", "- [ ] T1: a\n  - check: `make a` and `make b`\n  - check: test `cat f` = 1\n- [ ] T2: b\n  - check:\n    ```sh\n    cd x\n    make\n    ```\n  - needs: T1 and t1",
		"T1|a|||make a,make b,test `cat f` = 1 / T2|b||T1|cd x\nmake"},
	{"a task's own detail", "- [ ] T1: a\n  goes on\n  - Note: b\n  - [ ] c\n  - files: f\n\n  ```\n  files: no\n  ```", "T1|a\ngoes on\n- Note: b\n- [ ] c\n```\nfiles: no\n```|f"},
	{"spec-kit", "- [ ] T002 [P] Lint\n- [ ] T012 [P] [US1] Model\n- [ ] T014 Service (depends on T012, T002) now\n- [ ] T015 Retry (depends on the weather)",
		"T002|Lint / T012|[US1] Model / T014|Service now||T012,T002 / T015|Retry (depends on the weather)"},
	{"numbered sections", "- [ ] 2.1 Types\n- [ ]* 2.2 Tests\n  - Blocked by: 2.1\n- [ ] 1.5 seconds is too long", "2.1|Types / 2.2|Tests||2.1 / T3|1.5 seconds is too long"},
	{"terms not indented", "- [ ] T1: a\n\n**Files to modify:** `a.go`\n**Verify:** `make`\nVerify: `f()` is nil\n\nProse.\n\ncheck: no", "T1|a\nVerify: `f()` is nil|a.go||make"},
	{"terms on the task's line", "- [ ] T1: a (files: a.go, b.go; check: make)\n- [ ] T2: b — needs: T1, files: `c`\n- [ ] T3: Health check: add it", "T1|a|a.go,b.go||make / T2|b|c|T1 / T3|Health check: add it"},
	{"wrapped terms", "- [ ] T1: a\n  - files: a.go,\n    b.go\n  - check: go test \\\n    ./...\n- [ ] T2: b\n  check:\n  make\n  More.", "T1|a|a.go,b.go||go test ./... / T2|b\nMore.|||make"},
	{"paths in a sentence", "- [ ] T1: a\n  - files: a.go b/** and c.go (new, small), [d](x/d.go), e.go:12-40, f.go - the handler, my docs/g.md, (h)/i.go, and j.go.",
		"T1|a|a.go,b/**,c.go,x/d.go,e.go,f.go,my docs/g.md,(h)/i.go,j.go"},
	{"remarks", "- [ ] T1: a\n  - needs: None (first)\n  - files: TBD\n  - check: Run `make` twice\n- [ ] T2: b\n  - needs: T1 (types, mostly)", "T1|a|||make / T2|b||T1"},
	{"front matter without a list", "---\ntitle: x\n---\n- [ ] T1: a", "T1|a"},
	{"front matter in blocks", "---\ntodo:\n  - id: 1.10\n    task: Größe\n    status: In Progress # soon\n    files: [a, \"b/**\"]\n  - task: |\n      two\n      lines\n    needs: [1.10]\n    check: make\n  - id: z\n    task: c\n    status: 'done'\n---\n- [ ] prose",
		"1.10|Größe|a,b/** / T2|two\nlines||1.10|make / x z|c"},
	{"front matter in a line", "---\ntodo: [{id: T1, task: \"é: a\", status: pending}, {\"id\": \"T2\", task: b}, {id: T3, task: c, \"status\": \"completed\"}]\n---\n", "T1|é: a / T2|b / x T3|c"},
}

func TestPlansAsPeopleWriteThem(t *testing.T) {
	for _, c := range written {
		for _, source := range []string{c.source, "\ufeff" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			list, err := Parse("plan.md", []byte(source))
			if got := sketch(list.Tasks); err != nil || got != c.want {
				t.Errorf("%s:\n got %q, %v\nwant %q", c.name, got, err, c.want)
			} else if clean, _ := Parse("plan.md", []byte(c.source)); clean.Digest() != list.Digest() {
				t.Errorf("%s: the digest depends on line endings", c.name)
			}
			checkTicks(t, []byte(source))
		}
	}
}

func TestProblemsNameTheirLines(t *testing.T) {
	for source, want := range map[string]string{
		"# Nothing": "plan.md: It has no tasks",
		"- [ ] T1: a\n  - needs: T3\n- [ ] T2: b\n  - needs: T1\n- [ ] T3: c\n  - needs: T2": "plan.md:1: These need each other, so none can start: T1, T3, T2.",
		"- [ ] T1: a\n  - needs: T1":                            "plan.md:1: These need each other",
		"- [ ] T1: a\n\n- [ ] t1: b":                            "plan.md:3: The id t1 is already that of line 1",
		"- [ ] T1: a\n  - needs: T7":                            "plan.md:1: T1 needs T7, and no task has that id",
		"- [ ] a\n  - files: ../x":                              `plan.md:1: The path "../x" is not inside`,
		"- [ ] a\n  - files: a/{b,..}/x":                        "is not inside",
		"- [ ] a\n  - files: /etc/x":                            "is not inside",
		"- [ ] a\n  - files: C:\\x":                             "is not inside",
		"- [ ] a\n  - files: .GIT/hooks/*":                      "git's own folder",
		"- [ ] a\n  - files: a{b":                               "not a valid pattern",
		"- [ ] a\n- [] b":                                       "plan.md:2: This box is neither",
		"- [ ] a\n- [~] b":                                      "plan.md:2: This box is neither",
		"- [ ] a\n-[ ] b":                                       "plan.md:2: Markdown does not read this",
		"Prose\n2. [ ] b":                                       "plan.md:2: Markdown does not read this",
		"- [ ] T1: a\n  - [ ] T2: b":                            "plan.md:2: This task is inside the one on line 1",
		"- [ ] a\n\n## [ ] b":                                   "plan.md:3: Markdown does not read this",
		"- [ ] a\n-\u00a0[ ] b":                                 "plan.md:2: Markdown does not read this",
		"<details>\n- [ ] a\n</details>\n\n- [ ] b":             "plan.md:2: Markdown does not read this",
		"- [ ] ~~a~~":                                           "struck out",
		"- [ ] a\n  - files: whatever it takes":                 "does not look like a path",
		"- [ ] a\n  - check: `make a` || `make b`":              "unclear what to run",
		"- [ ] T1:":                                             "plan.md:1: Say what",
		"\xff\xfe-\x00":                                         "Save it as UTF-8",
		strings.Repeat("- [ ] a\n", MaxTasks+1):                 "limit of 1000 tasks",
		strings.Repeat("- ", 500) + "[ ] a":                     "nested too deeply",
		"---\ntodo:\n  - id: a\n    task: b: c\n---\n":          "plan.md:4: The front matter is not valid YAML",
		"---\ntodo:\n  - task: b\n    status: maybe\n---\n":     `plan.md:4: "maybe" is no status`,
		"---\ntodo:\n  - just text\n---\n":                      "plan.md:3: Write each entry",
		"---\ntodo:\n  - {id: a b, task: c}\n---\n":             `plan.md:3: "a b" cannot be an id`,
		"---\ntodo: " + strings.Repeat("[\n", 9999) + "\n---\n": "nested too deeply",
	} {
		if _, err := Parse("plan.md", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", source, err, want)
		}
	}
}

// checkTicks ticks each box of a sound plan in turn, and sees that nothing else changes.
func checkTicks(t interface{ Fatalf(string, ...any) }, source []byte) {
	first, err := Parse("plan.md", source)
	if err != nil {
		return
	}
	list, want := first, slices.Clone(first.Tasks)
	for i, task := range slices.Backward(first.Tasks) {
		ticked := list.Tick(task.ID)
		if task.Done != bytes.Equal(ticked, list.source) {
			t.Fatalf("ticking %s of %q gave %q", task.ID, list.source, ticked)
		}
		want[i].Done = true
		if list, err = Parse("plan.md", ticked); err != nil || sketch(list.Tasks) != sketch(want) || list.Digest() != first.Digest() {
			t.Fatalf("after ticking %s of %q:\n got %q, %v\nwant %q", task.ID, source, sketch(list.Tasks), err, sketch(want))
		}
	}
}

func TestAnyWrittenPlanReadsBackAndATickChangesOneByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "pick") }
		var want []runs.Task
		var boxes []int
		eol := pick("\n", "\r\n")
		source := pick("", "\ufeff") + pick("", "---\ntitle: a\n---\n", "# Plan\n\n")
		for i := range rapid.IntRange(1, 8).Draw(t, "tasks") {
			task := runs.Task{ID: fmt.Sprint("T", i+1), Text: rapid.StringMatching(`[A-Z][a-zé]{1,8}( [a-z\[\]*]{1,6}){0,3}`).Draw(t, "text")}
			source += pick("", "\n", "\n## Part\n", "\nProse - [ ] here.\n\n", "\n```\n- [ ] T1: no\n```\n")
			bullet, mark := pick("- ", "* ", "+ ", "1. ", "1) "), pick(" ", " ", "x", "X")
			source += bullet + "["
			boxes, task.Done = append(boxes, len(strings.ReplaceAll(source, "\n", eol))), mark != " "
			source += mark + "] " + strings.ReplaceAll(pick("ID: ", "**ID**: ", "**ID:** ", "ID. ", "`ID` ", ""), "ID", task.ID) + task.Text + pick("", " ") + "\n"
			term := func(label, value string) {
				source += strings.Repeat(" ", len(bullet)) + pick("- ", "* ") + strings.ReplaceAll(pick("L: ", "**L**: ", "**L:** "), "L", label) + value + "\n"
			}
			if task.Files = rapid.SliceOfN(rapid.StringMatching(`[a-m]{1,5}(/[a-z]{1,3}|/\*\*|\.go)`), 0, 3).Draw(t, "files"); len(task.Files) > 0 {
				quote := pick("", "`")
				term(pick("files", "Files"), quote+strings.Join(task.Files, quote+", "+quote)+quote)
			}
			if i > 0 && rapid.Bool().Draw(t, "needs") {
				task.Needs = []string{want[rapid.IntRange(0, i-1).Draw(t, "need")].ID}
				term(pick("needs", "Depends on"), task.Needs[0])
			}
			if rapid.Bool().Draw(t, "check") {
				task.Checks = []string{"go test ./... -run 'A|B'"}
				term("check", strings.ReplaceAll(pick("C", "`C`"), "C", task.Checks[0]))
			}
			want = append(want, task)
		}
		text := []byte(strings.ReplaceAll(source, "\n", eol))
		list, err := Parse("plan.md", text)
		if err != nil || sketch(list.Tasks) != sketch(want) {
			t.Fatalf("%q:\n got %q, %v\nwant %q", text, sketch(list.Tasks), err, sketch(want))
		}
		for i, task := range want {
			expected := bytes.Clone(text)
			if !task.Done {
				expected[boxes[i]] = 'x'
			}
			if got := list.Tick(task.ID); !bytes.Equal(got, expected) {
				t.Fatalf("ticking %s gave %q", task.ID, got)
			}
		}
		checkTicks(t, text)
		if edited, _ := Parse("plan.md", append(text, "\nmore"...)); edited.Digest() == list.Digest() {
			t.Fatal("an edit left the digest as it was")
		}
	})
}

func TestATickInFrontMatterKeepsAllElse(t *testing.T) {
	for source, want := range map[string]string{
		"---\ntodo:\n- id: a # why\n  task: b\n  status:   'pending' # soon\n---\n": "---\ntodo:\n- id: a # why\n  task: b\n  status:   done # soon\n---\n",
		"---\r\ntodo:\r\n  - id: a\r\n    task: b\r\n---\r\n":                       "---\r\ntodo:\r\n  - status: done\r\n    id: a\r\n    task: b\r\n---\r\n",
	} {
		if list, err := Parse("plan.md", []byte(source)); err != nil || string(list.Tick("a")) != want {
			t.Errorf("got %q, %v; want %q", list.Tick("a"), err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range written {
		f.Add([]byte(c.source))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		checkTicks(t, source)
		for _, task := range Proposals(string(source)) {
			if Matches(task.Files, "../outside") && !slices.ContainsFunc(task.Files, func(p string) bool { return strings.ContainsAny(p, "*?") }) {
				t.Fatalf("%q reaches outside", task.Files)
			}
		}
		_, _ = Bugs(string(source))
	})
}

func TestOnlyListedPathsAreAllowed(t *testing.T) {
	contract := runs.Contract{Task: runs.Task{Files: []string{"src", "docs/*.md", "app/[id]/**", "*.{js,ts}"}}, Path: "docs/plan.md"}
	strays := []string{"src2/a", "docs/a/b.md", "docs/plan.md", "app/i/x", "lib/a.js", "SRC/a"}
	if got := Strays(contract, append([]string{"src/a/.b", "docs/a.md", "app/[id]/x/y", "a.ts"}, strays...)); !slices.Equal(got, strays) {
		t.Errorf("got %q", got)
	}
}

func TestAPathThroughALinkIsRefused(t *testing.T) {
	checkout := fstest.MapFS{"real/a": {}, "real/out": {Mode: fs.ModeSymlink, Data: []byte("a")}}
	for pattern, refused := range map[string]bool{"real/out": true, "real/out/new/**": true, "real/a": false, "real/**": false, "new/x": false} {
		if err := CheckLinks("plan.md", checkout, []runs.Task{{ID: "T1", Files: []string{pattern}}}); (err != nil) != refused {
			t.Errorf("%s: got %v", pattern, err)
		}
	}
}

func BenchmarkValidate500(b *testing.B) {
	for form, task := range map[string]string{
		"markdown":    "- [ ] T%d: Add the retry test for the client\n  - files: `src/part%[1]d/**`, docs/retry.md\n  - needs: T%d\n  - check: go test ./src/...\n",
		"frontmatter": "  - id: T%d\n    task: Add the retry test for the client\n    status: pending\n    files: [\"src/part%[1]d/**\"]\n    needs: [T%d]\n",
	} {
		source := map[string]string{"markdown": "- [ ] T0: a\n", "frontmatter": "---\ntodo:\n  - {id: T0, task: a}\n"}[form]
		for i := range 499 {
			source += fmt.Sprintf(task, i+1, i)
		}
		b.Run(form, func(b *testing.B) {
			for b.Loop() {
				if list, err := Parse("plan.md", []byte(source+"\n---\n")); err != nil || len(list.Tasks) != 500 {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestBugListsAsPeoplePasteThem(t *testing.T) {
	for list, want := range map[string]string{
		"for (;;) hangs;  `a; b` fails;":           "B1|for (;;) hangs / B2|`a; b` fails",
		"## UI\n- [x] fixed\n- [ ] a\n## API\n- b": "B1|a / B2|b",
		"a\n  at f()\nb":                           "B1|a\n  at f() / B2|b",
	} {
		if bugs, err := Bugs(list); err != nil || sketch(bugs) != want {
			t.Errorf("%q: got %q, %v, want %q", list, sketch(bugs), err, want)
		}
	}
}
