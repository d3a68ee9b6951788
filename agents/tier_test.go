package agents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATierIsReadFromEnvFilesAsPeopleSaveThem(t *testing.T) {
	const key = "KEYSTONE_BULK_MODEL"
	home, project, role := t.TempDir(), t.TempDir(), Role{Tier: "bulk"}
	save := func(dir, text string) {
		if err := os.WriteFile(filepath.Join(dir, ".env"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save(home, key+"=p/home")
	wide := "\xff\xfe" + strings.Join(strings.Split(key+"=p/m\r\n", ""), "\x00") + "\x00"
	for text, want := range map[string]string{
		key + "=p/m": "p/m", "\ufeff" + key + "=p/m\r\n": "p/m", wide: "p/m", "  export " + key + " = 'p/m' # why\r\n": "p/m",
		"keystone_bulk_model=p/m:high": "p/m:high", key + "=p/old\n" + key + "=\"p/m\"": "p/m", "SECRET=\"open\n!\n" + key + "=p/m": "p/m",
		"NOTE='one\n" + key + "=p/m\n'": "p/home", "A=\"open\n" + key + "=\"p/m\"": "p/m",
		"# " + key + "=p/m": "p/home", key + "=\r\nA=b": "p/home", key + "= # later": "p/home", "KEYSTONE_TRIVIAL_MODEL=p/m": "p/home",
	} {
		save(project, text)
		if wish, err := role.TierWish(project, home); err != nil || wish.Model != want {
			t.Errorf("%q gives %q, %v", text, wish.Model, err)
		}
	}
	save(project, key+"=\"p/m\nSECRET=hush")
	if _, err := role.TierWish(project, home); err == nil || !strings.Contains(err.Error(), key) || strings.Contains(err.Error(), "hush") {
		t.Errorf("an open quote gives %v", err)
	}
}
