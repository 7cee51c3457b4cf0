package redisconn

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"
)

// explain turns a failed first contact into a cause and a fix. A server's own
// words are never passed on: "unknown command" replies quote the arguments,
// and those of the handshake include the password.
func explain(config Config, err error) error {
	says := func(text string) bool { return strings.Contains(err.Error(), text) }
	var (
		lookup      *net.DNSError
		certificate *tls.CertificateVerificationError
		plainText   tls.RecordHeaderError
		network     *net.OpError
		slow        net.Error
	)
	var problem string
	switch {
	case says("NOAUTH"):
		problem = "wants a password: " + passwordFix(config.Mode)
	case says("WRONGPASS"), says("invalid password"), says("without any password configured"):
		problem = "refused the login: " + passwordFix(config.Mode)
	case says("NOPERM"):
		problem = "denies this user's commands: widen its ACL"
	case says("DENIED"):
		problem = "is in protected mode: give it a password, and put that in REDIS_URL"
	case says("LOADING"):
		problem = "is still loading its data: start the bot when it has finished"
	case says("DB index is out of range"), says("SELECT is not allowed"):
		problem = "has no such database: remove the number from the end of REDIS_URL"
	case config.Mode == Cluster && (says("cluster support disabled") || says("unknown command")):
		problem = "is not a Cluster node: correct REDIS_MODE"
	case config.Mode == Sentinel && says("unknown command"):
		problem = "is not a Sentinel: point REDIS_URL at one (usually port 26379), or correct REDIS_MODE"
	case config.Mode == Sentinel && errors.Is(err, redis.Nil):
		problem = "watches no master of that name: correct master_name in REDIS_URL"
	case errors.As(err, &lookup):
		problem = "has a host name that cannot be found: correct REDIS_URL"
	case errors.As(err, &certificate):
		problem = "has a TLS certificate that is not trusted: check the host name, or name its authority in SSL_CERT_FILE"
	case errors.As(err, &plainText):
		problem = "does not speak TLS: use redis:// in REDIS_URL"
	case errors.As(err, &slow) && slow.Timeout():
		problem = "does not answer: check REDIS_URL (rediss:// is for TLS only) and any firewall"
	case errors.As(err, &network) && network.Op == "dial":
		problem = "cannot be reached: start it or correct REDIS_URL (REDIS_URL=memory is a trial that needs no Redis)"
	case errors.Is(err, io.EOF), errors.As(err, &network):
		problem = "closed the connection: if it needs TLS, use rediss:// in REDIS_URL"
	default:
		problem = "does not answer as a working Redis would: check REDIS_URL, REDIS_MODE and the server's log"
	}
	return fmt.Errorf("the Redis at %s %s", config, problem)
}

func passwordFix(mode Mode) string {
	if mode == Sentinel {
		return "write REDIS_URL as redis://:sentinel-password@host:26379?master_name=name&password=redis-password"
	}
	return "write REDIS_URL as redis://:password@host:6379, or with user:password for an ACL user"
}
