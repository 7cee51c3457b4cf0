package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"

	"twenty48/storage/redisconn"
)

func TestAnySignInAPasswordWorksOrIsCoveredByTheAdvice(t *testing.T) {
	inEmptyFolder(t)
	server := miniredis.RunT(t)
	connect := func(password string) error {
		t.Setenv("REDIS_URL", "redis://:"+password+"@"+server.Addr())
		config, err := LoadRedis()
		if err != nil {
			return err
		}
		config.Timeout = time.Minute
		conn, err := redisconn.Open(t.Context(), config)
		if err != nil {
			return err
		}
		return conn.Close()
	}
	signs := append(strings.Split(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~é’", ""), "%41", "<x>", "${", "$(", "{{", " #")
	for _, sign := range signs {
		server.RequireAuth("ab" + sign + "cd")
		if err := connect("ab" + sign + "cd"); err != nil && !strings.Contains(err.Error(), redisconn.EncodingFix) {
			t.Errorf("%q: %v", sign, err)
		}
		var encoded strings.Builder
		for _, b := range []byte(sign) {
			fmt.Fprintf(&encoded, "%%%02X", b)
		}
		if err := connect("ab" + encoded.String() + "cd"); err != nil {
			t.Errorf("%q, encoded: %v", sign, err)
		}
	}
}

func TestDotenvSetsTheVariablesThatGoReads(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("SSL_CERT_FILE", "")
	t.Setenv("NO_PROXY", "from.environment")
	if err := os.WriteFile(".env", []byte("SSL_CERT_FILE=/etc/ca.pem\nNO_PROXY=from.file\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := LoadRedis(); err != nil {
		t.Fatal(err)
	}
	if file, hosts := os.Getenv("SSL_CERT_FILE"), os.Getenv("NO_PROXY"); file != "/etc/ca.pem" || hosts != "from.environment" {
		t.Errorf("got %q and %q", file, hosts)
	}
	if unused := Unused(); len(unused) > 0 {
		t.Errorf("%q are called unused", unused)
	}
}

func TestTheAdvisedCredentialReplacesAnUnreadableFile(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("DISCORD_TOKEN_FILE", "missing")
	if _, err := Load(); err == nil || !strings.Contains(err.Error(), "LoadCredential=DISCORD_TOKEN_FILE:") {
		t.Errorf("got %v", err)
	}
	// What systemd does for that line.
	dir := t.TempDir()
	t.Setenv("CREDENTIALS_DIRECTORY", dir)
	if err := os.WriteFile(filepath.Join(dir, "DISCORD_TOKEN_FILE"), []byte("a.b.c\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if s, err := Load(); err != nil || s.Token != "a.b.c" {
		t.Errorf("got %+v, %v", s, err)
	}
}
