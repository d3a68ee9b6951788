package world

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

// scratch holds the binary, the worlds, and the caches that make pi start quickly.
var scratch string

// shortLived tunes V8 for a pi that lives for seconds: no optimising compilers, and fewer collections.
// Node's own modules that pi uses load first, since their precompiled code is not valid under other flags.
const shortLived = `NODE_OPTIONS=--import=data:text/javascript,` +
	`'assert,child_process,crypto,dns,fs/promises,http,http2,perf_hooks,readline,stream/web,tty,worker_threads,zlib'.split(',').map(process.getBuiltinModule);` +
	`process.getBuiltinModule('v8').setFlagsFromString('--no-turbofan%20--no-maglev%20--no-wasm-tier-up%20--no-wasm-dynamic-tiering` +
	`%20--no-incremental-marking%20--semi-space-growth-factor=16')`

// Main runs the tests, and removes what they shared.
func Main(m *testing.M) {
	code := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

// prepare builds the binary for the first world, with the race detector if the tests have it.
var prepare = sync.OnceValue(func() (err error) {
	if _, err := exec.LookPath("pi"); err != nil {
		return errors.New("these tests need pi. Run them with `make test`, or as `.ci/with go test ...`")
	}
	if scratch, err = os.MkdirTemp("", "pitwall-test-"); err != nil {
		return err
	}
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-ldflags=-w", "-o", Binary())
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		build.Args = append(build.Args, "-race")
	}
	build.Args, build.Stderr = append(build.Args, "pitwall/cmd/pitwall"), os.Stderr
	return build.Run()
})

// warmUp fills Node's compile cache before the first benchmark. Node saves it only when it exits by itself, and a world kills its pi.
var warmUp = sync.OnceValue(func() error {
	install := exec.Command(Binary(), "install")
	install.Dir, install.Env = filepath.Dir(Binary()), []string{"PATH=" + os.Getenv("PATH"), "HOME=" + scratch, "TMPDIR=" + scratch, "PI_OFFLINE=1"}
	return install.Run()
})

// Binary is the pitwall under test, once there is a world.
func Binary() string { return filepath.Join(scratch, "bin", "pitwall") }

// takeRoot makes an empty folder at the first of a few paths that is free. pi caches compiled extensions
// by their path, so a world where an earlier one stood saves a second for each pi.
func takeRoot(t testing.TB) string {
	t.Helper()
	if err := prepare(); err != nil {
		t.Fatal(err)
	}
	trash := t.TempDir()
	for n := 0; ; n++ {
		root := filepath.Join(scratch, fmt.Sprint("world", n))
		if err := os.Mkdir(root, 0o700); errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Rename(root, filepath.Join(trash, "world")) }) // if it stays, it is only passed over
		return root
	}
}
