package gitiso

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// BenchmarkFourWriters times four parallel runs, each from Prepare to Land with one edit, on a copy of Go's own source.
func BenchmarkFourWriters(b *testing.B) {
	w := worldIn(b, b.TempDir(), nil)
	goroot := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	ok(b, os.CopyFS(w.dir, os.DirFS(filepath.Join(goroot, "src"))))
	w.git("config", "gc.auto", "0")
	w.commit(nil).git("gc", "-q")
	w.write(files{"dirty": "1\n"})

	var last int64
	four := func(do func(Job) error) {
		var group errgroup.Group
		for run := last - 3; run <= last; run++ {
			group.Go(func() error { return do(w.job(run)) })
		}
		ok(b, group.Wait())
	}
	round := func(b *testing.B) (releasing time.Duration) {
		last += 4
		asked := time.Now()
		four(func(job Job) error {
			tree := must(w.yard.Prepare(ctx, job, Provision{Asked: asked}))
			must(0, os.WriteFile(filepath.Join(tree.Dir, "fmt", fmt.Sprint("writer", job.Run%4)), fmt.Appendln(nil, job.Run), 0o666))
			must(w.yard.Checkpoint(ctx, job))
			_, err := w.yard.Land(ctx, job, LandOptions{})
			return err
		})
		b.StopTimer()
		defer b.StartTimer()
		began := time.Now()
		four(func(job Job) error { return w.yard.Release(ctx, job) })
		return time.Since(began)
	}
	for _, pool := range []string{"cold", "warm"} {
		b.Run(pool, func(b *testing.B) {
			var releasing time.Duration
			for b.Loop() {
				if pool == "cold" {
					b.StopTimer()
					w.yard.limits.poolCount = 0
					ok(b, w.yard.Trim(ctx))
					w.yard.limits = defaultLimits
					b.StartTimer()
				}
				releasing += round(b)
			}
			b.ReportMetric(float64(releasing.Milliseconds())/float64(b.N), "release-ms/op")
		})
	}
}
