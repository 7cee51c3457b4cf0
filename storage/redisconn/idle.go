package redisconn

import (
	"context"
	"crypto/tls"
	"net"
	"syscall"

	"github.com/redis/go-redis/v9"
)

// checkIdleTLS is a hook that lets the pool see when the server has closed an idle TLS connection,
// as hosted Redis soon does. go-redis looks before it uses a connection, but only at one that is a
// [syscall.Conn]. Without this, each dead connection in the pool would fail one command.
type checkIdleTLS struct{}

func (checkIdleTLS) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := next(ctx, network, addr)
		if secure, ok := conn.(*tls.Conn); ok && err == nil {
			return visibleSocket{secure, secure.NetConn().(syscall.Conn)}, nil
		}
		return conn, err
	}
}

func (checkIdleTLS) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (checkIdleTLS) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

// visibleSocket is a TLS connection that shows its socket. The pool only peeks at that, and in
// RESP2 drops a connection on which anything has arrived unasked.
type visibleSocket struct {
	net.Conn
	socket syscall.Conn
}

func (c visibleSocket) SyscallConn() (syscall.RawConn, error) { return c.socket.SyscallConn() }

func withIdleCheck(client *redis.Client) *redis.Client {
	client.AddHook(checkIdleTLS{})
	return client
}
