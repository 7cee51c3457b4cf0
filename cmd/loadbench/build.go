package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func (b *bench) pathOf(p program) string {
	if p == theOtherBot {
		return filepath.Join(b.workDir, string(p))
	}
	return filepath.Join(b.programDir, string(p))
}

// build builds the bot and the baseline from the working tree.
func (b *bench) build(ctx context.Context) error {
	tags := ""
	if b.profileDir != "" {
		tags = "profile"
		if err := os.MkdirAll(b.profileDir, 0o750); err != nil {
			return err
		}
	}
	_, err := command(ctx, "go", "build", "-buildvcs=false", "-tags="+tags, "-o", b.programDir, "twenty48/cmd/twenty48", "twenty48/cmd/loadbench/baseline")
	return err
}

// buildRevision builds the bot from a copy of the revision in -against.
func (b *bench) buildRevision(ctx context.Context) error {
	root, err := command(ctx, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	archive, source := filepath.Join(b.workDir, "source.tar"), filepath.Join(b.workDir, "source")
	for _, step := range [][]string{
		{"git", "-C", root, "archive", "--prefix=source/", "--output=" + archive, "--end-of-options", b.revision},
		{"tar", "-C", b.workDir, "-xf", archive},
		{"go", "-C", source, "build", "-buildvcs=false", "-o", b.pathOf(theOtherBot), "./cmd/twenty48"},
	} {
		if _, err := command(ctx, step[0], step[1:]...); err != nil {
			return err
		}
	}
	return nil
}

// command runs a program and returns its output.
func command(ctx context.Context, name string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("cannot build the bot (%s: %w): run this inside the repository\n%s", name, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}
