package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"pitwall/agents/scripted"
	"pitwall/cmd/pitwall/demo"
	"pitwall/handlers"
	"pitwall/runs"
	"pitwall/storage/config"
)

// demoIdleLife is how long a demo that the dashboard started stays with no browser.
const demoIdleLife = 10 * time.Minute

func demoCommand() *cobra.Command {
	var onlyPrint, tethered bool
	var speed float64
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch sample agents work, with no key and no cost",
		Long: "Watch real pi agents work on a sample repository, with a scripted model. The demo has its own server and scratch folder, " +
			"sees none of your keys, and leaves nothing behind.",
		Example: "  pitwall demo\n  pitwall demo --print --speed 2",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !(speed >= 0.1 && speed <= 100) { // this form refuses NaN too
				return errors.New("--speed must be from 0.1 to 100")
			}
			ctx, cancel := context.WithCancel(cmd.Context())
			defer cancel()
			s := service{addr: "127.0.0.1:0", demo: true}
			if tethered {
				s.idleLife = demoIdleLife
				go func() {
					_, _ = io.Copy(io.Discard, os.Stdin) // it ends when the starter does, however that goes
					cancel()
				}()
			}
			usual := os.Environ()
			return runDemo(ctx, s, speed, func(site *handlers.Server) {
				link := site.Link(handlers.LinkOrder{SameUser: !onlyPrint && !tethered})
				if fmt.Println(link); tethered {
					return
				}
				fmt.Fprintln(os.Stderr, "The demo is running, and spends nothing. Ctrl-C ends it and removes its files.")
				if !onlyPrint {
					openFrom(usual, link)
				}
			})
		},
	}
	cmd.Flags().BoolVar(&onlyPrint, "print", false, "only print the one-use link")
	cmd.Flags().Float64Var(&speed, "speed", 1, "how fast the agents work; at 1 they take about a minute")
	cmd.Flags().BoolVar(&tethered, "tethered", false, "end when standard input does, or when idle")
	_ = cmd.Flags().MarkHidden("tethered")
	return cmd
}

func runDemo(ctx context.Context, s service, speed float64, announce func(*handlers.Server)) error {
	usual, err := findHome()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "pitwall-demo-")
	if err != nil {
		return fmt.Errorf("make the demo's folder: %w", err)
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it is in the system's own scratch folder
	s.home = home(filepath.Join(scratch, "agent"))
	show := demo.Show{Repository: filepath.Join(scratch, "shortlink"), Speed: speed}
	model, err := scripted.Start()
	if err != nil {
		return err
	}
	defer model.Close()
	model.Default(show.Answer)
	err = errors.Join(isolate(scratch, s.home, usual), model.Configure(string(s.home)), os.WriteFile(config.Path(string(s.home)), []byte(demo.Settings), 0o600))
	if err == nil {
		err = show.Prepare(ctx)
	}
	if err != nil {
		return err
	}
	var failure error
	s.ready = func(ctx context.Context, site *handlers.Server) {
		if err := show.Play(ctx, site.Engine, func() { announce(site) }); err != nil && ctx.Err() == nil {
			failure = err
			site.Shutdown()
		}
	}
	err = s.run(ctx)
	return errors.Join(err, failure)
}

// isolate leaves this process, and so its children, no key and no way to the user's own files of credentials.
func isolate(scratch string, agentDir, usual home) error {
	env := map[string]string{
		"HOME": scratch, "USERPROFILE": scratch, "TMPDIR": scratch, "PI_CODING_AGENT_DIR": string(agentDir), "PI_OFFLINE": "1",
		// pi keeps the search tools that it has downloaded in its own folder.
		"PATH": os.Getenv("PATH") + string(os.PathListSeparator) + filepath.Join(string(usual), "bin"),
	}
	for _, name := range []string{"LANG", "TZ", "SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP", "PROGRAMFILES", "VOLTA_HOME", "ASDF_DATA_DIR", "MISE_DATA_DIR"} {
		if value, set := os.LookupEnv(name); set {
			env[name] = value
		}
	}
	os.Clearenv()
	for name, value := range env {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	return nil
}

// openFrom opens the link in a process that has the user's own environment, which a browser needs and this one has given up.
func openFrom(env []string, link string) {
	self, err := ownBinary()
	if err == nil {
		opener := exec.Command(self.path, "browse", link)
		opener.Env = env
		if err = opener.Start(); err == nil {
			go func() { reportOpening(opener.Wait()) }() // a browser that was not running yet may keep it waiting
		}
	}
	reportOpening(err)
}

func reportOpening(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "No browser opened. Paste the link into one; it works once.")
	}
}

func browseCommand() *cobra.Command {
	return &cobra.Command{
		Use: "browse <link>", Short: "Open a link in the browser", Example: "  pitwall browse http://127.0.0.1:7433", Hidden: true, Args: takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return browser.OpenURL(args[0]) },
	}
}

// demoStarter gives Server.StartDemo, or nil in a demo. Starting a demo ends the one before.
func (s service) demoStarter(self binary) func(context.Context) (string, error) {
	if s.demo {
		return nil
	}
	var mu sync.Mutex
	var tether io.Closer
	return func(context.Context) (string, error) {
		cmd := exec.Command(self.path, "demo", "--tethered")
		var complaint bytes.Buffer
		cmd.Stderr = &complaint
		in, err := cmd.StdinPipe()
		if err != nil {
			return "", err
		}
		out, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			return "", fmt.Errorf("start the demo: %w", err)
		}
		mu.Lock()
		if tether != nil {
			_ = tether.Close() // that demo may have ended by itself
		}
		tether = in
		mu.Unlock()
		link, err := bufio.NewReader(out).ReadString('\n')
		if err != nil {
			_ = cmd.Wait() // it says why on stderr
			return "", runs.Errorf(runs.Refused, "The demo did not start: %s", strings.TrimSpace(strings.TrimPrefix(complaint.String(), "pitwall: ")))
		}
		go func() { _ = cmd.Wait() }() // only so that it leaves no zombie
		return strings.TrimSpace(link), nil
	}
}
