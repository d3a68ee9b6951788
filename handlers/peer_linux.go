package handlers

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"syscall"

	"github.com/vishvananda/netlink"
)

// stranger stands for a socket that the kernel does not list, which any user can arrange.
const stranger = -2

// connectingUser asks the kernel whose socket a request came from.
func connectingUser(r *http.Request) int {
	ours, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	remote, err := netip.ParseAddrPort(r.RemoteAddr)
	if ours == nil || err != nil {
		return stranger
	}
	theirs := net.TCPAddrFromAddrPort(remote)
	socket, err := netlink.SocketGet(theirs, ours)
	if _, unsupported := errors.AsType[syscall.Errno](err); unsupported {
		return unknownUser
	}
	// The search goes by ports alone, and a closed socket passes for root's.
	if err != nil || !socket.ID.Source.Equal(theirs.IP) || !socket.ID.Destination.Equal(ours.IP) || socket.INode == 0 {
		return stranger
	}
	return int(socket.UID)
}
