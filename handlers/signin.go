package handlers

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	linkLife   = 15 * time.Minute
	cookieLife = 30 * 24 * time.Hour

	// unknownUser stands for the account behind a connection, where the system does not tell.
	unknownUser = -1
)

// LinkOrder asks for a link.
type LinkOrder struct {
	// SameUser is for a link that goes on a browser's command line, which the machine's other users can read.
	SameUser bool `json:"sameUser,omitempty"`
}

// Link gives an address that signs one browser in, once.
func (s *Server) Link(order LinkOrder) string {
	code := rand.Text()
	s.links.Store(code, order)
	time.AfterFunc(linkLife, func() { s.links.Delete(code) })
	return s.URL + "/login?code=" + code
}

// redeem uses a link up. One that is refused stays good for its owner.
func (s *Server) redeem(code string, user int) bool {
	// Root can read the token anyway, and relays connections under WSL.
	own := slices.Contains([]int{os.Getuid(), 0, unknownUser}, user)
	return s.links.CompareAndDelete(code, LinkOrder{}) || own && s.links.CompareAndDelete(code, LinkOrder{SameUser: true})
}

func (s *Server) login(w http.ResponseWriter, r *http.Request) {
	if user := connectingUser(r); s.redeem(r.URL.Query().Get("code"), user) {
		http.SetCookie(w, &http.Cookie{
			Name: s.cookieName(), Value: s.sign(time.Now().Add(cookieLife).Unix(), user), Path: "/",
			MaxAge: int(cookieLife.Seconds()), HttpOnly: true, SameSite: http.SameSiteStrictMode,
		})
	} else if !s.hasCookie(r) {
		s.signedOut(w, r)
		return
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

// Cookies are shared by all ports of a host, so each data folder has its own.
func (s *Server) cookieName() string { return "pitwall-" + s.Engine.Store.ID }

// sign binds a cookie to one account, since the browser also shows it to other users' servers on this host.
func (s *Server) sign(expires int64, user int) string {
	mac := hmac.New(sha256.New, s.Engine.Store.Secret)
	fmt.Fprint(mac, expires, user)
	return fmt.Sprintf("%d.%x", expires, mac.Sum(nil))
}

func (s *Server) hasCookie(r *http.Request) bool {
	cookie, err := r.Cookie(s.cookieName())
	if err != nil {
		return false
	}
	stamp, _, _ := strings.Cut(cookie.Value, ".")
	expires, _ := strconv.ParseInt(stamp, 10, 64)
	return time.Now().Unix() < expires && hmac.Equal([]byte(cookie.Value), []byte(s.sign(expires, connectingUser(r))))
}
