package runs

import (
	"regexp"
	"strconv"
	"time"
)

// WarnAt is the share of a budget at which people are warned.
const WarnAt = 0.8

// Reaches reports whether a spend has reached a share of a cap. A cap of zero is none.
func Reaches(spent, share, limit float64) bool {
	const rounding = 1e-9 // of a sum of prices
	return limit > 0 && spent >= share*limit*(1-rounding)
}

const (
	minCoolDown = 5 * time.Second
	maxCoolDown = 5 * time.Minute
)

var (
	rateLimit  = regexp.MustCompile(`(?i)\b429\b|rate.?limit|too many requests`)
	retryAfter = regexp.MustCompile(`(?i)(?:retry|try again).?(?:after|in)\W{1,3}(\d{1,6}(?:\.\d+)?) ?s`)
)

// CoolDown gives how long new runs should keep away from a provider that gave this error; zero unless it is a rate limit.
// pause is how long pi itself waits before it tries again.
func CoolDown(message string, pause time.Duration) time.Duration {
	if !rateLimit.MatchString(message) {
		return 0
	}
	if asked := retryAfter.FindStringSubmatch(message); asked != nil {
		seconds, _ := strconv.ParseFloat(asked[1], 64)
		pause = max(pause, time.Duration(seconds*float64(time.Second)))
	}
	return min(max(pause, minCoolDown), maxCoolDown)
}
