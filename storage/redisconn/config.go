package redisconn

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Memory is the URL of an embedded store that forgets everything on Close.
const Memory = "memory"

// Mode is the way a Redis is deployed. The zero value is Standalone.
type Mode int

// The deployments that the bot can use.
const (
	Standalone Mode = iota
	Sentinel
	Cluster
)

var modeNames = []string{Standalone: "standalone", Sentinel: "sentinel", Cluster: "cluster"}

// ParseMode reads a mode's name, in any case. An empty name is Standalone.
func ParseMode(name string) (Mode, error) {
	if mode := slices.Index(modeNames, strings.ToLower(name)); mode >= 0 || name == "" {
		return Mode(max(mode, 0)), nil
	}
	return 0, errors.New("REDIS_MODE is not a mode: use standalone, sentinel or cluster")
}

// String returns the name that ParseMode reads, which is also Redis's own.
func (m Mode) String() string { return modeNames[m] }

// Config says where Redis is.
type Config struct {
	// URL is a redis://, rediss:// or unix:// URL, a bare host:port, or Memory.
	// Sentinel needs ?master_name=. Sentinel and Cluster take more nodes as
	// addr=host:port parameters.
	URL  string
	Mode Mode
	// Origin says why this URL is used, if the host did not choose it.
	Origin string
	// Timeout bounds each step of a command, unless the URL does. Zero is one second.
	Timeout time.Duration
}

// Validate reports what Open would refuse without contacting anything.
func (c Config) Validate() error {
	if c.URL == Memory {
		if c.Mode != Standalone {
			return errors.New("REDIS_URL=memory is a single embedded store: unset REDIS_MODE")
		}
		return nil
	}
	_, err := c.clientFactory()
	return err
}

// String describes the Redis for a message, with its origin. It leaves out the login.
func (c Config) String() string {
	if c.URL == Memory {
		return Memory
	}
	u, err := c.parseURL()
	switch {
	case err != nil:
		return "(invalid URL)"
	case u.Scheme == "unix":
		return u.Path
	case c.Origin != "":
		return u.Host + " (" + c.Origin + ")"
	default:
		return u.Host
	}
}

// errBadURL replaces the parsers' errors, which quote the password.
var errBadURL = errors.New("REDIS_URL cannot be read: write it as redis://:password@host:6379/0, or with rediss:// for TLS; " + EncodingFix)

func (c Config) parseURL() (*url.URL, error) {
	raw := c.URL
	if err := checkNotPasted(raw); err != nil {
		return nil, err
	}
	if !strings.Contains(raw, "://") {
		raw = "redis://" + raw
	}
	u, err := url.Parse(raw)
	// An unescaped # / or ? in a password ends the host early. The start of the
	// password would then be dialled, and logged, as an address.
	if err != nil || strings.Contains(raw, "#") || strings.Contains(u.RawQuery, "@") {
		return nil, errBadURL
	}
	if password, _ := u.User.Password(); password != "" && strings.Trim(password, "*") == "" {
		return nil, errMasked
	}
	if strings.ContainsAny(u.Host, `$"'`) {
		return nil, errBadURL
	}
	switch u.Scheme = strings.Replace(u.Scheme, "valkey", "redis", 1); u.Scheme {
	case "http", "https":
		return nil, errors.New("REDIS_URL is a web address, such as a provider's REST API: copy the one that begins with redis:// or rediss://")
	case "unix":
		return u, nil
	case "redis", "rediss":
		if u.Hostname() == "" || strings.Contains(u.Path, "@") {
			return nil, errBadURL
		}
		return u, nil
	}
	return nil, errors.New("REDIS_URL has an unknown scheme: use redis://, rediss:// for TLS, or unix://")
}

var errMasked = errors.New("REDIS_URL has stars or dots in place of the password: reveal it in the provider's console, and copy the URL again")

// checkNotPasted names the other things that a provider's console offers for copying.
func checkNotPasted(raw string) error {
	switch {
	case strings.HasPrefix(raw, "redis-cli "), strings.HasPrefix(raw, "valkey-cli "):
		return errors.New("REDIS_URL is a command line: keep only the URL, as redis://user:password@host:6379, with rediss:// where the command has --tls")
	case !strings.Contains(raw, "://") && strings.Contains(strings.ToLower(raw), ",password="):
		return errors.New("REDIS_URL is a connection string for .NET: write it as rediss://:password@host:6380, with redis:// where it has ssl=False")
	case strings.Contains(raw, "•"):
		return errMasked
	}
	return nil
}
