package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// fileSettings hold the path of a file to read.
	fileSettings = []string{"DISCORD_TOKEN_FILE", "REDIS_URL_FILE", "SSL_CERT_FILE"}
	// librarySettings are read from the environment by Go's own packages.
	librarySettings = []string{"SSL_CERT_FILE", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"}
	// allSettings are the names that the bot reads.
	allSettings = slices.Concat(fileSettings, librarySettings, []string{
		"DISCORD_TOKEN", "DISCORD_API_URL", "DISCORD_PUBLIC_KEY", "REDIS_URL", "REDIS_MODE", "LOG_LEVEL",
		"SHARD_COUNT", "SHARD_IDS", "INTERACTIONS_ADDR", "METRICS_ADDR", "USER_RATE_LIMIT", "SUPPORT_URL",
	})
)

// variables holds values by name. An empty value counts as unset.
type variables map[string]string

// readVariables takes each value from systemd's credentials, else the environment, else .env. It copies
// librarySettings to the environment, where alone they take effect. unused is [Settings.Unused].
func readVariables() (vars variables, unused []string, err error) {
	if vars, err = readDotenv(dotenvFile); err != nil {
		return nil, nil, err
	}
	for name := range vars {
		// A name that is not all letters could be a secret.
		if !slices.Contains(allSettings, name) && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" {
			unused = append(unused, name)
		}
	}
	slices.Sort(unused)
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		name = strings.ToUpper(name) // Windows ignores the case
		vars[name] = cmp.Or(tidy(os.Getenv(name)), vars[name])
	}
	for _, name := range fileSettings {
		vars[name] = cmp.Or(credential(name), vars[name])
	}
	for _, name := range librarySettings {
		if vars[name] != "" {
			err = cmp.Or(err, os.Setenv(name, vars[name]))
		}
	}
	return vars, unused, err
}

// notSet says that a setting was not found, and where it was looked for.
func notSet(name string) string {
	path, _ := filepath.Abs(dotenvFile)
	return name + " is not set in the environment or in " + cmp.Or(path, dotenvFile)
}

var quotedValue = regexp.MustCompile(`(?s)^(?:"(.*?)"|'(.*?)')(?:\s+#.*)?$`)

// tidy strips quotes and a trailing comment, which docker --env-file and hosting panels pass on
// as part of the value.
func tidy(value string) string {
	value = strings.TrimSpace(plainText.Replace(value))
	if quoted := quotedValue.FindStringSubmatch(value); quoted != nil {
		return strings.TrimSpace(quoted[1] + quoted[2])
	}
	return strings.TrimSpace(comment.ReplaceAllString(" "+value, ""))
}

// secret reads a setting that may be kept in the file that NAME_FILE names.
func (vars variables) secret(name string) (string, error) {
	value, path := vars[name], vars[name+"_FILE"]
	if path == "" {
		return value, nil
	}
	if value != "" {
		return "", fmt.Errorf("%s and %[1]s_FILE are both set: unset one", name)
	}
	data, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok { // its path may be the secret itself
		return "", fmt.Errorf("%s_FILE names no file that the bot's user can read (%w): it takes a path, and %[1]s the value itself; "+
			"for the packaged service, %[3]s", name, failure.Err, CredentialFix(name+"_FILE", "/path/of/the/file"))
	}
	text, err := asText(data)
	if err != nil {
		return "", fmt.Errorf("the file in %s_FILE %w", name, err)
	}
	if value = tidy(text); value == "" {
		return "", fmt.Errorf("the file in %s_FILE is empty: put the value in it", name)
	}
	return value, nil
}

// credential returns the path of the copy that systemd made of a setting's file, or "". It wins
// over the setting, so that .env can name the original for doctor, backup and restore.
func credential(name string) string {
	dir := os.Getenv("CREDENTIALS_DIRECTORY")
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); dir == "" || err != nil {
		return ""
	}
	return path
}

// CredentialFix tells a host how to hand a setting's file to the packaged service.
func CredentialFix(setting, path string) string {
	return fmt.Sprintf(`run "systemctl edit twenty48" and add "LoadCredential=%s:%s" under [Service]`, setting, path)
}
