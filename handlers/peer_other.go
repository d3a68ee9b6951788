//go:build !linux

package handlers

import "net/http"

func connectingUser(*http.Request) int { return unknownUser }
