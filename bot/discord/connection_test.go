package discord

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyAnUnansweredHeartbeatEndsAConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		conn := newConnection(t.Context())
		conn.Conn = ours
		defer conn.Close()
		go func() { _, _ = io.Copy(io.Discard, theirs) }()
		go func() { _, _ = io.Copy(io.Discard, conn) }()
		for _, step := range []struct {
			frame string
			want  error
		}{{"\x8a\x80mask", nil}, {"\x81\x80mask", errNoHeartbeatAck}} {
			if _, err := io.WriteString(conn, step.frame); err != nil {
				t.Fatal(err)
			}
			time.Sleep(2 * answerTimeout)
			if cause := context.Cause(conn.ctx); !errors.Is(cause, step.want) {
				t.Fatalf("after the frame %q the connection ended with %v, want %v", step.frame, cause, step.want)
			}
		}
	})
}
