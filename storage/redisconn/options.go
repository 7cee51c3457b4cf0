package redisconn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var optionShape = regexp.MustCompile(`^[A-Za-z_]{1,32}$`)

const useTLSScheme = "remove it, and begin the URL with rediss:// if the Redis needs TLS"

// optionFixes are for options that providers write for other clients.
var optionFixes = map[string]string{
	"ssl":           useTLSScheme,
	"tls":           useTLSScheme,
	"skip_verify":   "it works only with rediss://",
	"ssl_cert_reqs": "remove it; in place of ssl_cert_reqs=none write skip_verify=true" + skipVerifyRisk,
	"ssl_ca_certs":  "remove it, and name that file in SSL_CERT_FILE (on macOS and Windows, add it to the system's trusted certificates)",
}

// parseOptions runs one of go-redis's parsers, whose errors may quote a password. To name the
// option at fault, it tries each on its own.
func parseOptions[Options any](u *url.URL, parse func(string) (Options, error)) (Options, error) {
	options, err := parse(u.String())
	if err == nil {
		return options, nil
	}
	try := func(query url.Values) error {
		trial := *u
		trial.RawQuery = query.Encode()
		_, err := parse(trial.String())
		return err
	}
	if try(nil) != nil {
		return options, errors.New("REDIS_URL has something other than a database number after the port: write it like redis://host:6379/0")
	}
	query := u.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch err := try(url.Values{name: query[name]}); {
		case err == nil:
		case !strings.Contains(err.Error(), "unexpected option"):
			return options, fmt.Errorf("REDIS_URL gives the option %s a value that it cannot have: write values like pool_size=20, read_timeout=2s or skip_verify=true", name)
		case optionShape.MatchString(name) && !query.Has("password"): // or it may be what follows an & in that password
			return options, fmt.Errorf("REDIS_URL has the option %s, which the bot does not take: %s", name, cmp.Or(optionFixes[name], "remove it"))
		}
	}
	return options, errors.New("REDIS_URL has an option that the bot does not take: check what follows the ?; " + EncodingFix + ", so & is %26")
}
