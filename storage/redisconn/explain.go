package redisconn

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/redis/go-redis/v9"
)

// ACL holds the rules that let a Redis user run the bot, doctor, backup and restore.
const ACL = "~t48:* +@read +@write +@scripting +@connection -@dangerous +info +time +cluster|slots +cluster|shards"

const skipVerify = "?skip_verify=true, which still encrypts, but lets anyone on the path pose as the Redis and take its password"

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
		problem = "refused the login: " + passwordFix(config.Mode) + "; Docker Compose cuts a password at a $ unless the value is in single quotes"
	case says("NOPERM"):
		problem = "denies this user's commands: give the user the ACL " + ACL
	case says("max number of clients"):
		problem = "has no connection to spare: close other clients, or raise its limit"
	case says("tls: certificate required"):
		problem = "wants a client certificate, which the bot cannot show: set tls-auth-clients to no"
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
		problem = "has a TLS certificate " + certificateProblem(certificate) + "; or else add " + skipVerify
	case errors.As(err, &plainText):
		problem = "does not speak TLS: use redis:// in REDIS_URL"
	case errors.As(err, &slow) && slow.Timeout():
		problem = "does not answer: check REDIS_URL and any firewall or list of allowed addresses; " + otherScheme(config)
	case errors.As(err, &network) && network.Op == "dial":
		problem = "cannot be reached: start it or correct REDIS_URL (in a container, localhost is the container itself; REDIS_URL=memory is a trial that needs no Redis)"
	case errors.Is(err, io.EOF), errors.As(err, &network):
		problem = "closed the connection: " + otherScheme(config)
	default:
		problem = "does not answer as a working Redis would: check REDIS_URL, REDIS_MODE and the server's log; " + otherScheme(config)
	}
	return fmt.Errorf("the Redis at %s %s", config, problem)
}

func certificateProblem(err error) string {
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "for another name: use the host name that it was made for"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "that is not valid at this time: check this machine's clock, or renew it"
	}
	return "that is not trusted: name its authority's file in SSL_CERT_FILE"
}

// otherScheme is for failures that may come of the wrong scheme, to which servers answer in many ways.
func otherScheme(config Config) string {
	if u, err := config.parseURL(); err == nil && u.Scheme == "rediss" {
		return "if it has no TLS, use redis:// in REDIS_URL"
	}
	return "if it needs TLS, use rediss:// in REDIS_URL"
}

func passwordFix(mode Mode) string {
	if mode == Sentinel {
		return "write REDIS_URL as redis://:sentinel-password@host:26379?master_name=name&password=redis-password"
	}
	return "write REDIS_URL as redis://:password@host:6379, or with user:password for an ACL user"
}
