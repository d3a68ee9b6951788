package storage

import (
	"context"
	"database/sql"
	"sync"
)

// statements keeps each query compiled. With the triggers, compiling a write takes longer than running it.
// Values are always arguments, so there are only so many queries.
type statements struct {
	prepare  func(context.Context, string) (*sql.Stmt, error)
	compiled sync.Map
}

func (s *statements) get(query string) (*sql.Stmt, error) {
	if stmt, ok := s.compiled.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := s.prepare(context.Background(), query)
	if err == nil {
		s.compiled.Store(query, stmt)
	}
	return stmt, err
}

// release is needed for those of a sql.Conn: while one is open, SQLite does not close the file.
func (s *statements) release() {
	for _, stmt := range s.compiled.Range {
		_ = stmt.(*sql.Stmt).Close()
	}
}

// writer is the one connection that writes. It runs its own transactions, because a sql.Tx drops its statements as it ends.
type writer struct {
	mu sync.Mutex // held for a whole transaction
	statements
	conn *sql.Conn
}

func (w *writer) Exec(query string, args ...any) (sql.Result, error) {
	stmt, err := w.get(query)
	if err != nil {
		return nil, err
	}
	return stmt.Exec(args...)
}

func (w *writer) QueryRow(query string, args ...any) *sql.Row {
	stmt, err := w.get(query)
	if err != nil {
		return w.conn.QueryRowContext(context.Background(), query, args...) // only this can make a Row that holds the error
	}
	return stmt.QueryRow(args...)
}

// transact takes no context: a write that was decided on is never abandoned half-way.
func (s *Store) transact(work func(*writer) error) error {
	tx := &s.writer
	tx.mu.Lock()
	defer tx.mu.Unlock()
	_, err := tx.Exec("BEGIN IMMEDIATE")
	if err == nil {
		err = work(tx)
	}
	if err == nil {
		_, err = tx.Exec("COMMIT")
	}
	if err != nil {
		_, _ = tx.Exec("ROLLBACK") // SQLite has already rolled back after some errors
	}
	return s.explain(err)
}

func (s *Store) exec(query string, args ...any) error {
	return s.transact(func(tx *writer) error {
		_, err := tx.Exec(query, args...)
		return err
	})
}
