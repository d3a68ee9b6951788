package main

import (
	"runtime/debug"
	"testing"
)

func TestLittleDiskSpaceWarnsAndNoneFails(t *testing.T) {
	for free, want := range map[uint64]verdict{0: failed, 500 << 20: warned, 2 << 30: passed} {
		if got := judgeDisk("agent", 1, free); got.Status != want {
			t.Errorf("%d bytes free: %+v", free, got)
		}
	}
}

func TestOnlyAReleaseIsDatedByItsCommit(t *testing.T) {
	for _, c := range []struct {
		trimmed, modified string
		want              bool
	}{{"true", "false", true}, {"true", "true", false}, {"", "false", false}, {"true", "", false}} {
		committed, ok := releaseTime(&debug.BuildInfo{Settings: []debug.BuildSetting{
			{Key: "-trimpath", Value: c.trimmed}, {Key: "vcs.modified", Value: c.modified}, {Key: "vcs.time", Value: "2027-01-02T03:04:05Z"},
		}})
		if ok != c.want || committed.Second() != 5 {
			t.Errorf("%+v gives %v, %v", c, committed, ok)
		}
	}
}
