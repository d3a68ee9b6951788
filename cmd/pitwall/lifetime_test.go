package main

import (
	"context"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pitwall/handlers"
	"pitwall/runs/engine"
	"pitwall/runs/ship"
)

func TestOnlyADetachedServerEndsWhenNobodyIsThere(t *testing.T) {
	for idle, want := range map[time.Duration]time.Duration{idleLife: 30 * time.Minute, 0: 24 * time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			ctx, shutdown := context.WithTimeout(t.Context(), 24*time.Hour)
			defer shutdown()
			began := time.Now()
			site := &handlers.Server{Engine: engine.New(engine.Config{AgentDir: t.TempDir()}), Shipper: &ship.Shipper{}, Shutdown: shutdown}
			(&lifetime{site: site, idleLife: idle}).watch(ctx)
			if lived := time.Since(began); lived != want {
				t.Errorf("with an idle life of %s it lived %s", idle, lived)
			}
		})
	}
}

func TestATakenPortIsGivenUpOnlyWhenItWasNotAskedFor(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if _, err := listen(taken.Addr().String(), ""); err == nil || !strings.Contains(err.Error(), "PITWALL_ADDR") {
		t.Errorf("a port that was asked for and is taken gives %v", err)
	}
	other, err := listen("", taken.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	_ = other.Close()
}
