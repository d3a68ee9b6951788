package dotenv

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// drawFile gives a file's text and the keys in it. Values and comments look like assignments.
func drawFile(t *rapid.T, name string) (string, []string) {
	var lines []string
	keys := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"A", "B", "C_1", "D", "E", "export_F"}), rapid.ID).Draw(t, name)
	for _, key := range keys {
		lines = append(lines, rapid.SliceOfN(rapid.SampledFrom([]string{"", "# B=it's off", "  # \"é"}), 0, 2).Draw(t, "above")...)
		value := rapid.SampledFrom([]string{"", "%", "% # why", "'% b'", `"% \" b" # "why"`, "\"%\nA=inner\n# no comment\nend\"", "'%\n\nD=1'", "%=é", "%'s"}).Draw(t, "value")
		lines = append(lines, rapid.SampledFrom([]string{"", "  ", "export "}).Draw(t, "prefix")+key+rapid.SampledFrom([]string{"=", " = "}).Draw(t, "sign")+strings.ReplaceAll(value, "%", name))
	}
	return strings.Join(lines, "\n") + rapid.SampledFrom([]string{"", "\n", "\n\n", "\n# end"}).Draw(t, "end"), keys
}

func TestCompletingOnlyAddsWhatIsMissing(t *testing.T) {
	path := filepath.Join(t.TempDir(), ".env")
	encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		save := func(text string) ([]byte, encoding.Encoding) {
			as := rapid.SampledFrom(encodings).Draw(t, "encoding")
			data, err := as.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline"))))
			must(err)
			return data, as
		}
		own, ownKeys := drawFile(t, "mine")
		sample, sampleKeys := drawFile(t, "sample")
		before, as := save(own)
		sampleData, _ := save(sample)
		must(os.WriteFile(path, before, 0o600))

		gap, err := Complete(path, parse("example", sampleData))
		must(err)
		if want := slices.DeleteFunc(sampleKeys, func(key string) bool { return slices.Contains(ownKeys, key) }); !slices.Equal(gap.Keys, want) {
			t.Fatalf("added %q, want %q", gap.Keys, want)
		}
		again, err := Complete(path, parse("example", sampleData))
		must(err)
		after, err := os.ReadFile(path)
		must(err)
		if !bytes.HasPrefix(after, before) || len(again.Keys) > 0 || len(gap.Keys) == 0 && len(after) > len(before) {
			t.Fatalf("%q became %q; a second run added %q", before, after, again.Keys)
		}

		// Another parser is the judge of what the files mean.
		text, err := as.NewDecoder().String(string(after))
		must(err)
		want, err := godotenv.Unmarshal(sample)
		must(err)
		mine, err := godotenv.Unmarshal(own)
		must(err)
		maps.Copy(want, mine)
		if got, err := godotenv.Unmarshal(text); err != nil || !maps.Equal(got, want) {
			t.Fatalf("%q means %q, %v; want %q", text, got, err, want)
		}
		if crlf := strings.Count(text, "\r\n"); crlf > 0 && crlf != strings.Count(text, "\n") {
			t.Fatalf("mixed line ends in %q", text)
		}
	})
}

func TestOddFiles(t *testing.T) {
	for _, c := range []struct{ own, example, want string }{
		{"# A=1\nexport B\nnot a line", "A=\nB=2\nC\nD=1\nD=''\nE=1", "[A D E] [A D] []"},
		{"port=1\nhttp_proxy=1", "PORT=2\nhttp_proxy=\nHTTP_PROXY=3", "[HTTP_PROXY] [] [PORT]"},
		{"A=caf\xe9\rB=1", "A=\nB=", "[] [] []"},
		{"A=\"hush\nB=1", "C=\"\"", "A in .env has a quote"},
		{"", "A='hush\nB=1", "A in example has a quote"},
	} {
		gap, err := parse(".env", []byte(c.own)).Lacks(parse("example", []byte(c.example)))
		got := fmt.Sprint(gap.Keys, gap.Blank, gap.Recased)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "hush") {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func BenchmarkParseAMegabyte(b *testing.B) {
	data := bytes.Repeat([]byte("# why\nSOME_KEY=\"a value\"\n"), maxBytes/25)
	for b.Loop() {
		parse(".env", data)
	}
}
