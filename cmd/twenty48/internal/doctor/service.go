package doctor

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"twenty48/cmd/twenty48/internal/settings"
	"twenty48/storage/redisconn"
)

// Permission bits for users who are neither a file's owner nor in its group.
const (
	othersRead   fs.FileMode = 0o004
	othersWrite  fs.FileMode = 0o002
	othersSearch fs.FileMode = 0o001
	groupWrite   fs.FileMode = 0o020
)

// hiddenFolders are those that the unit's DynamicUser and ProtectHome replace with empty ones.
var hiddenFolders = []string{"/home", "/root", "/run/user", "/tmp", "/var/tmp"}

// checkService finds the files that doctor can open under sudo and the packaged service cannot.
// It finds nothing on a machine without that service.
func checkService(ctx context.Context, s settings.Settings) []finding {
	const subject = "service"
	unit, _ := exec.CommandContext(ctx, "systemctl", "cat", "twenty48.service").Output()
	unitHas := func(start string) bool { return strings.Contains(string(unit), "\n"+start) }
	if !unitHas("DynamicUser=yes") {
		return nil
	}
	var findings []finding
	for _, setting := range slices.Sorted(maps.Keys(s.Files)) {
		if closedToService(s.Files[setting], othersRead) && !unitHas("LoadCredential="+setting+":") {
			path, _ := filepath.Abs(s.Files[setting])
			findings = append(findings, finding{failure, subject, "the systemd service cannot read " + setting, settings.CredentialFix(setting, path)})
		}
	}
	if socket := s.Redis.String(); filepath.IsAbs(socket) && closedToService(socket, othersWrite) &&
		(!unitHas("SupplementaryGroups=") || !hasPermission(socket, groupWrite)) {
		findings = append(findings, finding{failure, subject, "the systemd service cannot open " + socket, redisconn.SocketFix})
	}
	return findings
}

// closedToService reports whether a file exists that the service's user cannot open. The service
// runs in /, so a relative path counts as closed.
func closedToService(path string, permission fs.FileMode) bool {
	if _, err := os.Stat(path); err != nil {
		return false // reported by the check of the setting itself
	}
	if !filepath.IsAbs(path) || !hasPermission(path, permission) {
		return true
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if slices.Contains(hiddenFolders, dir) || !hasPermission(dir, othersSearch) {
			return true
		}
	}
	return false
}

func hasPermission(path string, permission fs.FileMode) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&permission != 0
}
