package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// fileSettings are the settings whose value is the path of a file to read.
var fileSettings = []string{"DISCORD_TOKEN_FILE", "REDIS_URL_FILE", "SSL_CERT_FILE"}

// File is a setting that names a file.
type File struct{ Setting, Path string }

// Files lists the files that the settings name.
func Files() []File {
	get, _ := sources() // Load reports a broken .env
	var files []File
	for _, name := range fileSettings {
		if path := get(name); path != "" {
			files = append(files, File{name, path})
		}
	}
	return files
}

// credential returns the path of the copy that systemd made of a setting's file, or "". It wins
// over the setting, so that .env can name the original for doctor, backup and restore.
func credential(name string) string {
	dir := os.Getenv("CREDENTIALS_DIRECTORY")
	if dir == "" || !slices.Contains(fileSettings, name) {
		return ""
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// CredentialFix tells a host how to hand a setting's file to the packaged service.
func CredentialFix(setting, path string) string {
	return fmt.Sprintf(`run "systemctl edit twenty48" and add "LoadCredential=%s:%s" under [Service]`, setting, path)
}
