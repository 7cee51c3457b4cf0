package settings

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// TokenFix tells a host where a working token comes from.
const TokenFix = "copy it from https://discord.com/developers/applications (your application, Bot, Reset Token)"

var (
	botPrefix  = regexp.MustCompile(`^(?i:bot)\s+`)
	tokenShape = regexp.MustCompile(`^[\w.+/=-]+$`)
	idShape    = regexp.MustCompile(`^\d{17,20}$`)
	keyShape   = regexp.MustCompile(`^[[:xdigit:]]{64}$`)
	hostShape  = regexp.MustCompile(`^[\w.-]*$`)
)

func parseToken(value string) (string, error) {
	token := botPrefix.ReplaceAllString(value, "")
	switch {
	case token == "":
		return "", errors.New(notSet("DISCORD_TOKEN") + ": " + TokenFix)
	case idShape.MatchString(token):
		return "", errors.New("DISCORD_TOKEN holds the application's id, not its token: " + TokenFix)
	case keyShape.MatchString(token):
		return "", errors.New("DISCORD_TOKEN holds the application's public key, not its token: " + TokenFix)
	case !tokenShape.MatchString(token):
		return "", errors.New("DISCORD_TOKEN holds a space or another character that no token has: " + TokenFix)
	}
	return token, nil
}

func parseAPIURL(value string) (string, error) {
	value = strings.TrimRight(cmp.Or(value, defaultAPIURL), "/")
	u, err := url.Parse(value)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || strings.ContainsAny(value, "?#@") {
		return "", errors.New("DISCORD_API_URL is not an http or https address without a login or query: write it like " + defaultAPIURL + ", or unset it")
	}
	return value, nil
}

// maxLinkLength is Discord's limit for the address of a link button.
const maxLinkLength = 512

// parseSupportURL also takes an invite as Discord shows it, such as discord.gg/name.
func parseSupportURL(value string) (string, error) {
	if value == "" {
		return "", nil
	}
	if !strings.Contains(value, ":") {
		value = "https://" + value
	}
	u, err := url.Parse(value)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || !strings.Contains(u.Hostname(), ".") || u.User != nil ||
		strings.ContainsAny(value, " <>\"") || len(u.String()) > maxLinkLength {
		return "", fmt.Errorf("SUPPORT_URL is not a web address of at most %d characters: give a page or a server's invite, like https://discord.gg/name", maxLinkLength)
	}
	return u.String(), nil
}

func parseLogLevel(value string) (slog.Level, error) {
	switch strings.ToLower(value) {
	case "debug":
		return slog.LevelDebug, nil
	case "", "info":
		return slog.LevelInfo, nil
	case "warn", "warning":
		return slog.LevelWarn, nil
	case "error":
		return slog.LevelError, nil
	}
	return 0, errors.New("LOG_LEVEL is not a level: use debug, info, warn or error")
}

// parseListenAddr takes host:port, :port or a bare port.
func parseListenAddr(name, value string) (string, error) {
	if value == "" {
		return "", nil
	}
	if !strings.Contains(value, ":") {
		value = ":" + value
	}
	host, port, splitErr := net.SplitHostPort(value)
	_, portErr := strconv.ParseUint(port, 10, 16)
	_, ipErr := netip.ParseAddr(host)
	if splitErr != nil || portErr != nil || (ipErr != nil && !hostShape.MatchString(host)) {
		return "", fmt.Errorf("%s is not an address to listen on: write it like :8080 or 127.0.0.1:8080", name)
	}
	return value, nil
}

// PublicKeyFix tells a host where the public key comes from.
const PublicKeyFix = "copy it from https://discord.com/developers/applications (your application, General Information, Public Key)"

func parsePublicKey(value string, required bool) (string, error) {
	switch {
	case value == "" && required:
		return "", errors.New("DISCORD_PUBLIC_KEY is not set, and INTERACTIONS_ADDR needs it: " + PublicKeyFix)
	case value != "" && !keyShape.MatchString(value):
		return "", errors.New("DISCORD_PUBLIC_KEY is not 64 hexadecimal digits: " + PublicKeyFix)
	}
	return value, nil
}

func parseRateLimit(value string) (float64, error) {
	if value == "" {
		return DefaultUserRateLimit, nil
	}
	limit, err := strconv.ParseFloat(value, 64)
	if err != nil || limit < 0 || math.IsNaN(limit) || math.IsInf(limit, 0) {
		return 0, errors.New("USER_RATE_LIMIT is not a number of inputs a second: write it like 20 or 2.5, or 0 to turn off the limit, the cooldowns and the double-click guard")
	}
	return limit, nil
}
