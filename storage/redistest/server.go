// Package redistest starts Redis servers of their own for tests and benchmarks:
// standalone, a Cluster, a Sentinel group, and a proxy that injects faults.
// Everything listens on loopback, and nothing outlives the program.
package redistest

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"twenty48/storage/redisconn"
	"twenty48/storage/redistest/process"
)

const (
	redisProgram  = "redis-server"
	valkeyProgram = "valkey-server"
)

var inCI = os.Getenv("CI") == "true"

// Server is one Redis. Stop, Kill, Restart and Close must not run concurrently.
type Server struct {
	Address

	addr string

	// A real server has these.
	program  string
	dir      string
	sentinel bool
	process  *process.Process

	// mini is set when miniredis is used instead.
	mini *miniredis.Miniredis
}

// Start starts a real Redis where one is installed, and miniredis elsewhere.
func Start(tb testing.TB) *Server {
	tb.Helper()
	if Installed() || inCI {
		return StartReal(tb)
	}
	return closeWithTest(tb)(onFreePort(startMini))
}

// StartReal starts a real Redis, with any extra lines of redis.conf. Where none
// is installed it skips the test, or fails it when CI=true.
func StartReal(tb testing.TB, config ...string) *Server {
	tb.Helper()
	if !Installed() && !inCI {
		tb.Skip("needs a real Redis: install redis-server")
	}
	return closeWithTest(tb)(Launch(config...))
}

// Launch is StartReal for programs that are not tests. The caller must Close
// the server.
func Launch(config ...string) (*Server, error) {
	return launchData(redisProgram, config)
}

// StartValkey is StartReal for Valkey. Few systems package it, so without it
// the test skips even when CI=true.
func StartValkey(tb testing.TB, config ...string) *Server {
	tb.Helper()
	if _, err := exec.LookPath(valkeyProgram); err != nil {
		tb.Skip("needs Valkey: install valkey-server")
	}
	return closeWithTest(tb)(launchData(valkeyProgram, config))
}

func launchData(program string, config []string) (*Server, error) {
	return launch(program, false, append([]string{
		"appendonly yes",
		// Every write reaches the system before its reply, which is all that
		// surviving Kill takes.
		"appendfsync no",
		`save ""`,
		"repl-diskless-sync-delay 0",
	}, config...))
}

// Installed reports whether redis-server is on the PATH.
func Installed() bool {
	_, err := exec.LookPath(redisProgram)
	return err == nil
}

// closeWithTest fails the test if a launch failed, and else closes the server when the test ends.
func closeWithTest(tb testing.TB) func(*Server, error) *Server {
	return func(s *Server, err error) *Server {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(s.Close)
		return s
	}
}

// onFreePort starts a server, and tries again if another program took the port first.
func onFreePort(start func(*Server) error) (*Server, error) {
	var failure error
	for range 5 {
		addr, err := FreeAddr()
		if err != nil {
			return nil, err
		}
		s := &Server{Address: Address{redisconn.Config{URL: "redis://" + addr}}, addr: addr}
		if failure = start(s); failure == nil {
			return s, nil
		}
		s.Close()
	}
	return nil, failure
}

func startMini(s *Server) error {
	s.mini = miniredis.NewMiniRedis()
	s.mini.ClockTTL(true)
	return s.mini.StartAddr(s.addr)
}

func launch(program string, sentinel bool, config []string) (*Server, error) {
	return onFreePort(func(s *Server) (err error) {
		s.program, s.sentinel = program, sentinel
		if s.dir, err = os.MkdirTemp("", "redistest"); err != nil {
			return err
		}
		host, port := s.hostPort()
		lines := append([]string{"bind " + host, "port " + port}, config...)
		if err := os.WriteFile(filepath.Join(s.dir, "redis.conf"), []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			return err
		}
		return s.run()
	})
}

// run starts the process and waits for its log to say that it listens. A ping
// could be answered by some other server that got to the port first.
func (s *Server) run(args ...string) error {
	ready := "Ready to accept connections"
	if s.sentinel {
		args, ready = append(args, "--sentinel"), "+monitor master"
	}
	log, err := os.Create(filepath.Join(s.dir, "redis.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command(s.program, append([]string{"redis.conf"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, log, log
	if s.process, err = process.Start(cmd); err != nil {
		return err
	}
	logged := func() string {
		text, _ := os.ReadFile(log.Name()) // it was made a moment ago
		return string(text)
	}
	deadline := time.After(startTimeout)
	for {
		select {
		case <-s.process.Done():
			return errors.New("redis-server ended:\n" + logged())
		case <-deadline:
			s.Kill()
			return errors.New("redis-server did not start:\n" + logged())
		case <-time.After(5 * time.Millisecond):
			if strings.Contains(logged(), ready) {
				return nil
			}
		}
	}
}

func (s *Server) hostPort() (host, port string) {
	host, port, _ = net.SplitHostPort(s.addr)
	return host, port
}

// admin returns a client of this one node, whatever its role, with go-redis's default retries.
func (s *Server) admin() *redis.Client {
	return redis.NewClient(&redis.Options{Addr: s.addr, DisableIdentity: true})
}

// Addr returns the server's host:port, which a restart keeps.
func (s *Server) Addr() string { return s.addr }

// Dir returns a real server's data directory.
func (s *Server) Dir() string { return s.dir }

// PID returns a real server's process id.
func (s *Server) PID() int { return s.process.PID() }

// Stop shuts the server down in good order.
func (s *Server) Stop() {
	if s.process != nil {
		s.process.Terminate()
		select {
		case <-s.process.Done():
		case <-time.After(startTimeout):
		}
	}
	s.Kill()
}

// Kill ends the server as kill -9 does.
func (s *Server) Kill() {
	if s.process != nil {
		s.process.Kill()
	}
	if s.mini != nil {
		s.mini.Close()
	}
}

// Restart starts the server again with its data, stopping it first if it runs.
// A real server comes back with an empty script cache.
func (s *Server) Restart() error {
	s.Stop()
	if s.mini != nil {
		return s.mini.Restart()
	}
	return s.run()
}

// Close kills the server and deletes its data. Tests need not call it.
func (s *Server) Close() {
	s.Kill()
	if s.dir != "" {
		_ = os.RemoveAll(s.dir)
	}
}
