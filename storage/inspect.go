package storage

import (
	"context"
	"fmt"
	"io/fs"
	"os"
)

// Condition is what a look at a sound database shows.
type Condition struct {
	// Format is that of the file, and Known the latest that this pitwall has.
	Format, Known int
	Runs          int
}

// Inspect checks the whole of a database, which a server may have open, and changes nothing.
func Inspect(ctx context.Context, path string) (c Condition, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return c, fmt.Errorf("%w. Make that file and its folder yours and writable", err)
	}
	_ = file.Close() // nothing was written
	options := "mode=ro"
	if _, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1" // even a reader would make a log, and leave it there
	}
	db, err := connect(path, 1, options)
	if err != nil {
		return c, err
	}
	defer db.Close()
	known, _ := fs.Glob(migrations, "migrations/*.sql")
	c.Known = len(known)
	var verdict string
	if err = db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = errDamaged
	}
	if err == nil {
		err = db.QueryRowContext(ctx, "SELECT max(version_id) FROM goose_db_version").Scan(&c.Format)
	}
	if err == nil && c.Format <= c.Known {
		err = db.QueryRowContext(ctx, "SELECT count(*) FROM runs").Scan(&c.Runs)
	}
	return c, (&Store{path: path}).explain(err)
}
