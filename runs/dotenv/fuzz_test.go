package dotenv

import (
	"maps"
	"slices"
	"testing"
)

// Completing a file changes none of its values, and leaves nothing to add.
func FuzzCompleting(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbf# mine\r\nexport A='s3 cret' # why\r\nB: \"two\nlines\"\r\nC"), []byte("A=1\n# about\nD=`x`\nE=\"a\\\"b\"\n"))
	f.Add([]byte("\xff\xfeA\x00=\x001\x00"), []byte("a=2\nB=${A}"))
	f.Add([]byte("\xff\xfe0"), []byte("A=")) // half a character
	f.Fuzz(func(t *testing.T, own, sample []byte) {
		file, example := parse(".env", own), parse(".env.example", sample)
		_ = maps.Collect(file.Readings()) // it must not panic
		gap, err := file.Lacks(example)
		if err != nil || len(gap.Keys) == 0 {
			return
		}
		addition, err := file.addition(gap)
		if err != nil {
			return
		}
		after := parse(".env", slices.Concat(own, addition))
		if left, err := after.Lacks(example); err != nil || len(left.Keys) > 0 {
			t.Fatalf("%q still lacks %q: %v", after.text, left.Keys, err)
		}
		if len(after.entries) != len(file.entries)+len(gap.Keys) || !slices.Equal(after.entries[:len(file.entries)], file.entries) {
			t.Fatalf("%v became %v", file.entries, after.entries)
		}
	})
}
