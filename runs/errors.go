package runs

import (
	"errors"
	"fmt"
)

// Code sorts the errors that a caller can do something about.
type Code string

// The codes.
const (
	Invalid  Code = "invalid"
	NotFound Code = "not-found"
	Refused  Code = "refused" // well formed, but not possible now
	TooLarge Code = "too-large"
	Closing  Code = "closing" // nothing was done; ask the next server
)

// Error has a message for a person or a model: what happened, and what to do next.
type Error struct {
	Code Code
	// Field names the argument or form field at fault, where there is one.
	Field   string
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// FieldErrorf makes an Invalid error about one field.
func FieldErrorf(field, format string, args ...any) error {
	return &Error{Code: Invalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// CodeOf gives the error's code, or "" for a fault of the server.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}
