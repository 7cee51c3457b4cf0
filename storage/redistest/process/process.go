// Package process runs child processes for tests and benchmarks, and makes
// sure that they end with their parent, even if it panics or is killed.
package process

import (
	"fmt"
	"os/exec"
	"strconv"
	"syscall"
)

// Process is a running child.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
}

// Start starts cmd. The caller must not call cmd.Wait.
func Start(cmd *exec.Cmd) (*Process, error) {
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start %s: %w", cmd.Path, err)
	}
	p := &Process{cmd: cmd, done: make(chan struct{})}
	dismiss := watch(p.PID())
	go func() {
		defer close(p.done)
		_ = cmd.Wait() // Wait reports the outcome as an exit code.
		dismiss()
	}()
	return p, nil
}

// watch starts a shell that kills pid when its input closes, which the system
// does for us however this process ends. Without a shell, as on Windows, only
// Kill and Terminate end the child.
func watch(pid int) (dismiss func()) {
	watchdog := exec.Command("/bin/sh", "-c", `trap '' INT; read line || kill -9 "$0"`, strconv.Itoa(pid))
	input, err := watchdog.StdinPipe()
	if err != nil || watchdog.Start() != nil {
		return func() {}
	}
	return func() {
		_, _ = input.Write([]byte("\n"))
		_ = watchdog.Wait()
	}
}

// PID returns the child's process id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed when the child has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait returns the child's exit code once it has ended: -1 if a signal did it.
func (p *Process) Wait() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// Terminate sends SIGTERM, or kills where there is no such signal. It does not wait.
func (p *Process) Terminate() {
	if p.cmd.Process.Signal(syscall.SIGTERM) != nil {
		_ = p.cmd.Process.Kill()
	}
}

// Kill sends SIGKILL and waits. It does nothing to a child that has ended.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}
