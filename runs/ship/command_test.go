package ship

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"pitwall/runs"
)

func TestSplitKnowsOnlyQuotes(t *testing.T) {
	for line, want := range map[string][]string{
		``:                             {},
		`-m "it's fixed" --force`:      {"-m", "it's fixed", "--force"},
		`a;b | c > d && e`:             {"a;b", "|", "c", ">", "d", "&&", "e"},
		"#12 $HOME `id` $(id) ~ *":     {"#12", "$HOME", "`id`", "$(id)", "~", "*"},
		"--reason='two\r\nlines'\r\nx": {"--reason=two\nlines", "x"},
		`my\ plan.md ""`:               {"my plan.md", ""},
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, %v; want %q", line, got, err, want)
		}
	}
	for _, line := range []string{`-m it's`, `"open`, `end\`, strings.Repeat("a", maxLine+1)} {
		if got, err := Split(line); runs.CodeOf(err) == "" {
			t.Errorf("Split(%.20q) = %q, %v; want a refusal", line, got, err)
		}
	}
}

func TestPiOffersEachCommandAndOnlyItsOwnWords(t *testing.T) {
	var surface struct {
		Commands []struct {
			Name  string
			Words []string
		}
	}
	text, err := os.ReadFile("../../agents/extension/surface.json")
	if err = errors.Join(err, json.Unmarshal(text, &surface)); err != nil {
		t.Fatal(err)
	}
	offered, want := map[string][]string{}, map[string][]string{}
	for _, c := range surface.Commands {
		if _, delivers := Find(c.Name); delivers {
			offered[c.Name] = slices.Sorted(slices.Values(c.Words))
		}
	}
	for _, c := range Commands() {
		words := slices.Clone(c.Choices)
		c.Flags().VisitAll(func(flag *pflag.Flag) { words = append(words, "--"+flag.Name) })
		if slices.Sort(words); c.Slash != "" {
			want[c.Slash] = words
		}
	}
	if !reflect.DeepEqual(offered, want) {
		t.Errorf("surface.json has\n%v\nand the commands are\n%v", offered, want)
	}
}

func FuzzArguments(f *testing.F) {
	for _, seed := range []string{`-m "a b" --force`, `--wp=12 --reason 'x;y'`, `SWEEP --json`, `-- -h`, `'`, "a\x00b", `---=`, `-fm`} {
		f.Add(seed)
	}
	commands := Commands()
	f.Fuzz(func(t *testing.T, line string) {
		words, err := Split(line)
		if err != nil {
			return
		}
		if !strings.ContainsAny(line, "'\"\\ \t\n") && strings.Join(words, "") != line {
			t.Fatalf("Split(%q) lost something: %q", line, words)
		}
		if again, err := shellquote.Split(shellquote.Join(words...)); !strings.ContainsRune(line, '\uFFFD') && strings.ToValidUTF8(line, "") == line && (err != nil || !slices.Equal(again, words)) {
			t.Fatalf("%q became %q, %v", words, again, err)
		}
		for _, c := range commands {
			o, err := c.parse("/"+c.Slash, words)
			if err != nil && runs.CodeOf(err) == "" {
				t.Fatalf("%s %q: %v is no refusal", c.Words, words, err)
			} else if err == nil && !o.help && (len(o.args) < c.Least || c.Most >= 0 && len(o.args) > c.Most) {
				t.Fatalf("%s %q took the arguments %q", c.Words, words, o.args)
			}
		}
	})
}
