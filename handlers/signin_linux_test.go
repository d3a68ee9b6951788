package handlers

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"pitwall/runs/engine"
	"pitwall/storage"
)

// dialUnprivileged gives a request as it arrives from a real socket, and the account that owns the socket, which is never root.
func dialUnprivileged(t *testing.T) (*http.Request, net.Conn, int) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	user := os.Getuid()
	if user == 0 {
		user = 65534
	}
	runtime.LockOSThread() // for good, so that the thread ends with the test
	if err := unix.Setfsuid(user); err != nil {
		t.Fatal(err)
	}
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	r := httptest.NewRequestWithContext(context.WithValue(t.Context(), http.LocalAddrContextKey, listener.Addr()), http.MethodGet, "/", nil)
	r.RemoteAddr = client.LocalAddr().String()
	return r, client, user
}

func TestACookieWorksOnlyFromTheAccountThatSignedIn(t *testing.T) {
	s := &Server{Engine: &engine.Engine{Store: &storage.Store{ID: "id", Secret: []byte("secret")}}}
	r, client, user := dialUnprivileged(t)
	accepts := func(owner int) bool {
		r.Header.Set("Cookie", s.cookieName()+"="+s.sign(1<<40, owner))
		return s.hasCookie(r)
	}
	for owner, want := range map[int]bool{user: true, user + 1: false, 0: false, unknownUser: false} {
		if accepts(owner) != want {
			t.Errorf("the cookie of %d, sent by %d: accepted is not %v", owner, user, want)
		}
	}
	_ = client.Close()
	if got := connectingUser(r); got != stranger {
		t.Errorf("a closed socket passed for that of %d", got)
	}
}

func TestALinkForTheSameUserIsKeptFromOthers(t *testing.T) {
	s := &Server{}
	code := func(order LinkOrder) string {
		_, code, _ := strings.Cut(s.Link(order), "=")
		return code
	}
	me, other := os.Getuid(), os.Getuid()+1
	own, open := code(LinkOrder{SameUser: true}), code(LinkOrder{})
	for i, step := range []struct {
		code string
		user int
		want bool
	}{{own, other, false}, {own, stranger, false}, {own, me, true}, {own, me, false}, {open, other, true}, {open, me, false}} {
		if s.redeem(step.code, step.user) != step.want {
			t.Errorf("step %d: redeemed is not %v", i, step.want)
		}
	}
}
