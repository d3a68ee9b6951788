package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/shirou/gopsutil/v4/process"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pitwall/agents/extension"
	"pitwall/agents/pi"
	"pitwall/handlers"
	"pitwall/runs"
	"pitwall/runs/engine"
)

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use: "install", Short: "Add Pitwall's extension to pi", Example: "  pitwall install", Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, err := findHome()
			if err != nil {
				return err
			}
			self, err := ownBinary()
			if err != nil {
				return err
			}
			if err := extension.Install(string(h), self.path); err != nil {
				return err
			}
			fmt.Println("Installed the extension in", extension.Dir(string(h)))
			if displace(cmd.Context(), h, self) {
				fmt.Println("The running server is from another binary, and makes way for this one as soon as no run is live.")
			}
			fmt.Println(runs.Plain(nextStep(cmd.Context(), h)))
			return nil
		},
	}
}

// displace tells a server that runs another binary, or one that has been replaced since, to make way.
// Installing says which binary a person wants, whatever the dates of the two.
func displace(ctx context.Context, h home, self binary) (told bool) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	a, ok := h.address()
	if !ok || !h.served() {
		return false
	}
	if path, err := (&process.Process{Pid: int32(a.PID)}).ExeWithContext(ctx); err != nil || path == self.path { // Linux adds " (deleted)"
		return false
	}
	return client{home: h, address: a}.send(ctx, http.MethodPost, "hello", "", handlers.Hello{Built: time.Now()}, nil) == nil
}

// nextStep asks pi itself what stands between the user and a first run.
func nextStep(ctx context.Context, h home) string {
	if err := h.prepare(); err != nil {
		return err.Error()
	}
	if err := extension.Unpack(h.sources()); err != nil {
		return h.explain(err).Error()
	}
	prober := pi.Prober{Place: pi.OwnProcess{Sources: h.sources()}, AgentDir: string(h)}
	for _, dir := range []string{extension.Dir(string(h)), h.sources()} {
		prober.Flags = append(prober.Flags, "--extension", filepath.Join(dir, "preload.ts"))
	}
	me := caller()
	facts, err := prober.Facts(ctx, me.Cwd, me.Env, false)
	switch {
	case err != nil:
		return err.Error()
	case facts.Rival != nil:
		return facts.Rival.Complaint()
	case len(facts.Models) == 0:
		return "pi has no model yet. Open pi and use /login; then ask it to delegate."
	}
	return "Open pi (or use /reload in it) and ask it to delegate. `pitwall open` shows the dashboard."
}

func uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use: "uninstall", Short: "Remove the extension from pi, and keep all data", Example: "  pitwall uninstall", Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			h, err := findHome()
			if err != nil {
				return err
			}
			was, err := extension.Uninstall(string(h))
			if err != nil {
				return err
			}
			fmt.Println(map[bool]string{true: "Removed the extension.", false: "The extension is not installed."}[was])
			if _, err := os.Stat(h.data()); err == nil {
				fmt.Println("History and kept edits stay in", h.data())
			}
			if h.served() {
				fmt.Println("The server is still running; `pitwall shutdown` stops it.")
			}
			return nil
		},
	}
}

func newLink(ctx context.Context, order handlers.LinkOrder) (string, error) {
	link, err := ask[handlers.Link](ctx, "links", order)
	return link.URL, err
}

func openCommand() *cobra.Command {
	var onlyPrint bool
	cmd := &cobra.Command{
		Use: "open", Short: "Open the dashboard in a browser", Example: "  pitwall open\n  pitwall open --print", Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			link, err := newLink(cmd.Context(), handlers.LinkOrder{SameUser: !onlyPrint})
			if err != nil {
				return err
			}
			if fmt.Println(link); !onlyPrint && browser.OpenURL(link) != nil {
				fmt.Fprintln(os.Stderr, "No browser opened. Paste the link into one; it works once.")
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&onlyPrint, "print", false, "only print the one-use link")
	return cmd
}

func trustCommand() *cobra.Command {
	var revoke, force bool
	cmd := &cobra.Command{
		Use:     "trust [dir]",
		Short:   "Let a project's roles and .pi/pitwall.json count",
		Long:    "Let a project's roles and .pi/pitwall.json count. It shows the project's commands and, in a terminal, asks first.",
		Example: "  pitwall trust\n  pitwall trust --revoke ~/src/app",
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := filepath.Abs(strings.Join(args, ""))
			if err != nil {
				return err
			}
			order := handlers.Trust{Dir: dir, Revoke: revoke, Caller: caller()}
			if !revoke {
				project, err := ask[engine.Project](cmd.Context(), "trust?dir="+url.QueryEscape(dir), nil)
				if err != nil {
					return err
				}
				order.Digest = project.Digest
				if fmt.Println(runs.Plain(project.Question())); !force && !agreed() {
					return errors.New("not trusted")
				}
			}
			project, err := ask[engine.Project](cmd.Context(), "trust", order)
			if err == nil {
				fmt.Println(runs.Plain(project.Root), "is", project.Trust+".")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&revoke, "revoke", false, "take the trust back")
	cmd.Flags().BoolVarP(&force, "force", "f", false, "do not ask")
	return cmd
}

// agreed asks the person at the terminal. In a script, the command itself is the consent.
func agreed() bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return true
	}
	fmt.Print("[y/N] ")
	signal.Reset(os.Interrupt)
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}
