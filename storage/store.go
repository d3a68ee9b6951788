// Package storage owns the SQLite database: its schema, its migrations and every query.
package storage

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations/*.sql
var migrations embed.FS

// A larger database is not read whole at start; damage in it is reported when a query meets it.
const checkedUpTo = 64 << 20

// Store is one writer and a pool of readers on one file.
type Store struct {
	// ID tells this database from any other, in git refs and process tags.
	ID string
	// Secret signs browsers' cookies, so that they outlast a restart.
	Secret []byte

	path    string
	write   *sql.DB
	read    *sql.DB
	writer  writer
	queries statements
}

// Open opens or makes the database and brings it to the current format. It writes nothing to a
// file that is damaged or from a later version.
func Open(ctx context.Context, path string) (*Store, error) {
	s := &Store{path: path}
	var err error
	if s.write, err = connect(path, 1, "_pragma=journal_mode(wal)&_pragma=synchronous(normal)&_pragma=foreign_keys(on)"); err != nil {
		return nil, err
	}
	if s.read, err = connect(path, 4, "mode=ro"); err != nil {
		return nil, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

func connect(path string, connections int, options string) (*sql.DB, error) {
	file := (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()
	db, err := sql.Open("sqlite", "file:"+file+"?_pragma=busy_timeout(10000)&"+options)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

var errDamaged = errors.New("its integrity check failed")

func (s *Store) prepare(ctx context.Context) error {
	if info, err := os.Stat(s.path); err == nil && info.Size() <= checkedUpTo {
		var verdict string
		if err := s.read.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
			return err
		}
		if verdict != "ok" {
			return errDamaged
		}
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.write, files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("%s has format %d, and this pitwall knows only %d. Use the later pitwall that wrote it", s.path, stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	if s.writer.conn, err = s.write.Conn(ctx); err != nil {
		return err
	}
	s.writer.prepare, s.queries.prepare = s.writer.conn.PrepareContext, s.read.PrepareContext
	return s.read.QueryRowContext(ctx, "SELECT id, secret FROM identity").Scan(&s.ID, &s.Secret)
}

// Close ends the readers first, so that the writer can fold the log into the file.
func (s *Store) Close() error {
	err := s.read.Close()
	if s.writer.conn != nil {
		s.writer.release()
		_ = s.writer.conn.Close()
	}
	return errors.Join(err, s.write.Close())
}

// explain adds the next step to the errors that a person can do something about.
func (s *Store) explain(err error) error {
	code := 0
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		code = e.Code() & 0xff
	}
	switch {
	case errors.Is(err, errDamaged), code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("the database %s is damaged (%w). Restore a backup, or move it and its -wal file aside to start "+
			"with an empty history; sessions, worktrees and patches are stored beside it and stay", s.path, err)
	case code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("cannot write %s (%w). The disk may be full: free some space and try again", s.path, err)
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN:
		return fmt.Errorf("cannot write %s (%w). Make that file and its folder writable, and try again", s.path, err)
	}
	return err
}

// list runs a query on a reader. fields gives the places for one row's columns.
func (s *Store) list[T any](ctx context.Context, fields func(*T) []any, query string, args ...any) ([]T, error) {
	stmt, err := s.queries.get(query)
	if err != nil {
		return nil, s.explain(err)
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, s.explain(err)
		}
		all = append(all, row)
	}
	return all, s.explain(rows.Err())
}

// one is the fields of a row with a single column.
func one[T any](value *T) []any { return []any{value} }

func now() int64 { return time.Now().UnixMilli() }
