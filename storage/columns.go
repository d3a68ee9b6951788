package storage

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"pitwall/runs"
)

// asJSON reads and writes the value that it points to as JSON text.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", column)
	}
	return json.Unmarshal([]byte(text), j.value)
}

// asMillis reads and writes a time as Unix milliseconds, and the zero time as 0.
type asMillis struct{ *time.Time }

func (m asMillis) Value() (driver.Value, error) {
	if m.IsZero() {
		return int64(0), nil
	}
	return m.UnixMilli(), nil
}

func (m asMillis) Scan(column any) error {
	millis, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time column holds %T", column)
	}
	if millis != 0 {
		*m.Time = time.UnixMilli(millis)
	}
	return nil
}

const usageColumns = "input, output, cache_read, cache_write, cost"

func usageFields(u *runs.Usage) []any {
	return []any{&u.Input, &u.Output, &u.CacheRead, &u.CacheWrite, &u.Cost}
}

// marks gives a placeholder for each of the columns.
func marks(columns string) string {
	return "?" + strings.Repeat(", ?", strings.Count(columns, ","))
}
