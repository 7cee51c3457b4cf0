//go:build unix

package main_test

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
	"twenty48/storage/redistest"
)

// shell runs a script in the host's folder, with the program as twenty48, and returns all that it printed.
func (h *host) shell(wantCode int, script string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-euc", `twenty48() { "$PROGRAM" "$@"; }; `+script)
	cmd.Dir, cmd.Env = h.dir, []string{"PATH=" + os.Getenv("PATH"), "REDIS_URL=" + h.redis.URL(), "PROGRAM=" + programPath(h.t)}
	cmd.WaitDelay = patience
	output, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code != wantCode {
		h.t.Fatalf("%s exited with %d, want %d:\n%s", script, code, wantCode, output)
	}
	return string(output)
}

func (h *host) wantType(name string, want fs.FileMode) {
	h.t.Helper()
	info, err := os.Lstat(filepath.Join(h.dir, name))
	h.must(err)
	if got := info.Mode().Type(); got != want {
		h.t.Errorf("%s is now of type %v, want %v", name, got, want)
	}
}

func TestABackupFollowsLinks(t *testing.T) {
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	// games leads through a linked folder, and then up from that folder's real place, to a file not yet there.
	h.shell(0, "mkdir -p disk/links; ln -s disk/links folder; ln -s folder/latest games; ln -s ../real folder/latest")
	for _, players := range []int{3, 5} {
		h.storePlayers(players)
		h.wantRun(nil, 0, "backup", "games")
		h.wantType("games", fs.ModeSymlink)
		h.wantType("disk/links/latest", fs.ModeSymlink)
		h.wantPlayers("disk/real", players)
	}
	h.storePlayers(1)
	expect.Contains(t, h.wantRun(nil, 0, "backup", "games"), "kept as")
	h.wantPlayers(strings.TrimSpace(h.shell(0, "ls disk/real.*")), 5)

	h.shell(0, "ln -s loop loop; echo notes >notes; ln -s notes to-notes")
	h.wantRun(nil, 1, "backup", "loop")
	expect.Contains(t, h.wantRun(nil, 1, "backup", "to-notes"), "not a backup to replace")
	h.wantFiles("disk", "folder", "games", "loop", "notes", "to-notes")
}

func TestBackupAndRestoreThroughPipes(t *testing.T) {
	const players = 300
	h := newHostWith(t, simulator.Config{}, redistest.StartReal(t))
	h.shell(0, "mkfifo pipe; ln -s pipe link")
	for name, c := range map[string]struct{ backup, restore string }{
		"standard streams":    {"twenty48 backup - | gzip >games", "gzip -d <games | twenty48 restore -"},
		"a named pipe":        {"cat pipe >games & twenty48 backup pipe; wait", "cat games >pipe & twenty48 restore pipe; wait"},
		"a link to a pipe":    {"cat pipe >games & twenty48 backup link; wait", "cat games >pipe & twenty48 restore link; wait"},
		"its standard output": {"twenty48 backup games >games", "twenty48 restore - <games"},
	} {
		h.storePlayers(players)
		expect.Contains(t, h.shell(0, c.backup), "backed up", "players: 300")
		h.storePlayers(0)
		expect.Contains(t, h.shell(0, c.restore), "restored", "players: 300")
		if got := h.storedPlayers(); got != players {
			t.Errorf("%s: %d players of %d were restored", name, got, players)
		}
		h.wantType("pipe", fs.ModeNamedPipe)
		h.wantFiles("games", "link", "pipe")
	}

	h.storePlayers(0)
	expect.Contains(t, h.shell(1, "head -c $(($(wc -c <games) - 1)) games | twenty48 restore -"), "cut short")
	expect.Contains(t, h.shell(1, "yes | twenty48 restore -"), "not a backup")
	expect.Contains(t, h.shell(1, ": | twenty48 restore -"), "not a backup")
	if size := h.redis.Client(t).DBSize(t.Context()).Val(); size > 0 {
		t.Errorf("the refused restores wrote %d keys", size)
	}
}
