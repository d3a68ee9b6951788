// Package static owns the dashboard's stylesheet, script and icons. third_party holds idiomorph 0.8.0
// and the Latin subsets of Inter and JetBrains Mono, unchanged, each with its licence.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed *.css *.js icons third_party
var files embed.FS

// Prefix is where Serve is to be mounted.
const Prefix = "/static/"

// version is in every address, so that a browser can keep a file for good.
var version = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		content, _ := files.ReadFile(name)
		hash.Write(content)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

// URL gives the address of a file.
func URL(name string) string { return Prefix + version() + "/" + name }

// Naming the types spares loading the system's table, which is large and on Windows often wrong.
var types = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
	".woff2": "font/woff2", ".LICENSE": "text/plain; charset=utf-8",
}

// Serve answers a request for a file.
func Serve(w http.ResponseWriter, r *http.Request) {
	asked, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	content, err := files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if asked == version() {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
	}
	w.Header().Set("Content-Type", types[path.Ext(name)])
	_, _ = w.Write(content) // the browser has gone
}
