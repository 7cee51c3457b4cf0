package redisconn

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"runtime"
	"strings"

	"github.com/redis/go-redis/v9"
)

// ACL holds the rules that let a Redis user run the bot, doctor, backup and restore.
// SELECT is listed because Redis 6.2 does not count it in @connection.
const ACL = "~t48:* +@read +@write +@scripting +@connection -@dangerous +select +info +time +cluster|slots +cluster|shards"

// ACLFix tells a host how to apply [ACL]. Without "reset", Redis refuses the key pattern for a
// user that has ~* already.
const ACLFix = `give the bot a user of its own, and put that login in REDIS_URL: in redis-cli run "ACL SETUSER twenty48 reset on >password ` +
	ACL + `", or enter the rules from ~t48:* on in your provider's console`

// EncodingFix tells a host how to write any password in a URL.
const EncodingFix = "in the password, all but A-Z, a-z and 0-9 must be percent-encoded (a#b^c is a%23b%5Ec)"

// SocketFix tells a host how to open Redis's socket to the bot.
const SocketFix = `set "unixsocketperm 770" in redis.conf, and add the bot's user to Redis's group; for the packaged service, ` +
	`run "systemctl edit twenty48" and add "SupplementaryGroups=redis" (or valkey) under [Service]`

// skipVerifyRisk follows each mention of that option.
const skipVerifyRisk = ", which still encrypts, but lets anyone on the path pose as the Redis and take its password"

// explain turns a failed first contact into a cause and a fix. A server's own
// words are never passed on: "unknown command" replies quote the arguments,
// and those of the handshake include the password.
func explain(config Config, err error) error {
	u, _ := config.parseURL() // Open has validated it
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
		problem = "wants a password: " + passwordFix(u, config.Mode)
	case says("without any password configured"):
		problem = "has no password: remove the one in REDIS_URL"
	case says("WRONGPASS"), says("invalid password"):
		problem = "refused the login: " + passwordFix(u, config.Mode)
	case says("NOPERM"):
		problem = "denies this user's commands: " + ACLFix
	case says("max number of clients"):
		problem = "has no connection to spare: close other clients, or raise its limit"
	case says("tls: certificate required"):
		problem = "wants a client certificate, which the bot cannot show: set tls-auth-clients to no"
	case says("DENIED"):
		problem = "is in protected mode: give it a password, and put that in REDIS_URL"
	case says("LOADING"):
		problem = "is still loading its data: start the bot when it has finished"
	case says("DB index is out of range"), says("SELECT is not allowed"):
		problem = "has no such database: remove its number (as in /3 or db=3) from REDIS_URL"
	case config.Mode == Cluster && (says("cluster support disabled") || says("unknown command")):
		problem = "is not a Cluster node: correct REDIS_MODE"
	case config.Mode == Sentinel && says("unknown command"):
		problem = "is not a Sentinel: point REDIS_URL at one (usually port 26379), or correct REDIS_MODE"
	case config.Mode == Sentinel && errors.Is(err, redis.Nil):
		problem = "watches no master of that name: correct master_name in REDIS_URL"
	case errors.As(err, &lookup):
		problem = "has a host name that cannot be found: correct REDIS_URL"
	case errors.As(err, &certificate):
		problem = "has a TLS certificate " + certificateProblem(certificate) + "; or else add " + skipVerifyOption(u) + skipVerifyRisk
	case errors.As(err, &plainText):
		problem = "does not speak TLS: use redis:// in REDIS_URL"
	case errors.As(err, &slow) && slow.Timeout():
		problem = "does not answer: check REDIS_URL and any firewall or list of allowed addresses; " + otherScheme(u)
	case u.Scheme == "unix" && errors.Is(err, fs.ErrPermission):
		problem = "is closed to the bot's user: " + SocketFix
	case errors.As(err, &network) && network.Op == "dial":
		problem = "cannot be reached: start it or correct REDIS_URL (in a container, localhost is the container itself; REDIS_URL=memory is a trial that needs no Redis)"
	case errors.Is(err, io.EOF), errors.As(err, &network):
		problem = "closed the connection: " + otherScheme(u)
	default:
		problem = "does not answer as a working Redis would: check REDIS_URL, REDIS_MODE and the server's log; " + otherScheme(u)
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
	return "that is not trusted: " + authorityFix()
}

// authorityFix says how to trust a private certificate authority. Go ignores an SSL_CERT_FILE
// that it cannot use, so this says what is wrong with one that is set.
func authorityFix() string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return "add its authority to the system's trusted certificates"
	}
	path := os.Getenv("SSL_CERT_FILE")
	if path == "" {
		return "name its authority's file in SSL_CERT_FILE"
	}
	if _, err := os.ReadFile(path); err != nil {
		return fmt.Sprintf("SSL_CERT_FILE cannot be read (%v), so give the full path of a file that every user can read", errors.Unwrap(err))
	}
	return "SSL_CERT_FILE must hold its authority, as PEM text (-----BEGIN CERTIFICATE-----)"
}

// skipVerifyOption is the text to append to this URL.
func skipVerifyOption(u *url.URL) string {
	if u.RawQuery != "" {
		return "&skip_verify=true"
	}
	return "?skip_verify=true"
}

// otherScheme is for failures that may come of the wrong scheme, to which servers answer in many ways.
func otherScheme(u *url.URL) string {
	if u.Scheme == "rediss" {
		return "if it has no TLS, use redis:// in REDIS_URL"
	}
	return "if it needs TLS, use rediss:// in REDIS_URL"
}

// passwordFix keeps the URL's scheme, or following it would turn TLS off.
func passwordFix(u *url.URL, mode Mode) string {
	if mode == Sentinel {
		return "begin REDIS_URL with " + u.Scheme + "://:password@ for the Sentinels' own password, and add &password= for Redis's; " + EncodingFix
	}
	return "begin REDIS_URL with " + u.Scheme + "://:password@, or with user:password@ for an ACL user; " + EncodingFix
}
