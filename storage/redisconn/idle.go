package redisconn

import (
	"context"
	"crypto/tls"
	"net"
	"syscall"

	"github.com/redis/go-redis/v9"
)

// checkIdleTLS is a hook that lets the pool see when the server has closed an idle TLS connection,
// as hosted Redis soon does. go-redis checks a connection before using it, but only if it is a
// [syscall.Conn]. Without this, each dead connection in the pool would fail one command.
type checkIdleTLS struct{}

func (checkIdleTLS) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := next(ctx, network, addr)
		if secure, ok := conn.(*tls.Conn); ok && err == nil {
			return tlsSyscallConn{secure, secure.NetConn().(syscall.Conn)}, nil
		}
		return conn, err
	}
}

func (checkIdleTLS) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (checkIdleTLS) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

// tlsSyscallConn is a TLS connection that implements [syscall.Conn]. The pool only peeks at the
// socket, and drops the connection if unread bytes are waiting.
type tlsSyscallConn struct {
	net.Conn
	socket syscall.Conn
}

func (c tlsSyscallConn) SyscallConn() (syscall.RawConn, error) { return c.socket.SyscallConn() }

func withIdleCheck(client *redis.Client) *redis.Client {
	client.AddHook(checkIdleTLS{})
	return client
}
