package settings

import (
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestDotenvSetsTheVariablesThatGoReads(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("SSL_CERT_FILE", "")
	t.Setenv("NO_PROXY", "from.environment")
	if err := os.WriteFile(".env", []byte("SSL_CERT_FILE=/etc/ca.pem\nNO_PROXY=from.file\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISCORD_TOKEN", "a.b.c")
	s, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	if file, hosts := os.Getenv("SSL_CERT_FILE"), os.Getenv("NO_PROXY"); file != "/etc/ca.pem" || hosts != "from.environment" {
		t.Errorf("got %q and %q", file, hosts)
	}
	if len(s.Unused) > 0 {
		t.Errorf("%q are called unused", s.Unused)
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

// inEmptyFolder clears the settings and moves to a folder with no .env.
func inEmptyFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); slices.Contains(allSettings, name) || otherRedisSetting.MatchString(name) {
			t.Setenv(name, "")
		}
	}
}

func TestTheEnvironmentWinsUnlessEmpty(t *testing.T) {
	inEmptyFolder(t)
	if err := os.WriteFile(".env", []byte("DISCORD_TOKEN=from.file\nLOG_LEVEL=debug\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("LOG_LEVEL", "\"error\"\r")
	if s, err := Load(); err != nil || s.Token != "from.file" || s.LogLevel != slog.LevelError {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAValueIsReadHoweverItArrives(t *testing.T) {
	inEmptyFolder(t)
	file := filepath.Join(t.TempDir(), "token")
	for _, value := range []string{
		"a.b.c\n", "\ufeffa.b.c\r\n", `"a.b.c"`, "“a.b.c”", "a.b.c # the bot's", `'a.b.c'  # it's "new"`, "\u200ba.b.c\u00a0",
	} {
		if err := os.WriteFile(file, []byte(value), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, given := range [][2]string{{value, ""}, {"", file}} {
			t.Setenv("DISCORD_TOKEN", given[0])
			t.Setenv("DISCORD_TOKEN_FILE", given[1])
			if s, err := Load(); err != nil || s.Token != "a.b.c" {
				t.Errorf("%q as %q: got %+v, %v", value, given, s, err)
			}
		}
	}
}

func TestAnEmptySecretFileDoesNotMeanTheDefault(t *testing.T) {
	inEmptyFolder(t)
	if err := os.WriteFile("url", []byte("\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("REDIS_URL_FILE", "url")
	if config, err := LoadRedis(); err == nil || !strings.Contains(err.Error(), "is empty") {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestAFolderNamedDotenvIsIgnored(t *testing.T) {
	inEmptyFolder(t)
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISCORD_TOKEN", "a.b.c")
	if s, err := Load(); err != nil || !reflect.DeepEqual(s, defaults()) {
		t.Errorf("got %+v, %v", s, err)
	}
}
