// Package doctor checks the settings, Discord and Redis, and says how to fix what is wrong.
// [Run] is the doctor command. The start, /readyz, backup and restore use some of the same checks.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"twenty48/cmd/twenty48/internal/settings"
)

// grade is how much a finding matters.
type grade string

const (
	healthy grade = "ok"
	warning grade = "warn"
	failure grade = "FAIL" // The bot cannot work, or can lose games.
)

// finding is the result of one check. All but the healthy ones have a fix,
// either on its own or as part of an error's text.
type finding struct {
	grade   grade
	subject string
	text    string
	fix     string
}

func passed(subject, text string) finding {
	return finding{grade: healthy, subject: subject, text: text}
}

func failed(subject string, err error) finding {
	return finding{grade: failure, subject: subject, text: err.Error()}
}

func (f finding) String() string {
	if f.fix == "" {
		return f.text
	}
	return f.text + ": " + f.fix
}

// Run prints every check. It changes nothing and opens no gateway connection, so it is safe
// beside a running bot.
func Run(ctx context.Context, stdout io.Writer) error {
	failures := 0
	report := func(findings []finding) {
		for _, f := range findings {
			fmt.Fprintf(stdout, "%-4s  %-11s  %s\n", f.grade, f.subject, f)
			if f.grade == failure {
				failures++
			}
		}
	}

	s, err := settings.Load()
	report(checkSettings(err))
	if len(s.Unused) > 0 {
		report([]finding{{warning, "settings", "the bot does not read " + strings.Join(s.Unused, ", ") + " in .env", "compare the spelling with .env.example"}})
	}
	report(checkService(ctx, s))
	// An invalid setting is left empty, and the checks that need it are skipped.
	if s.Token != "" && s.APIURL != "" {
		report(checkDiscord(ctx, s))
	}
	if s.Redis.URL != "" {
		report(checkRedis(ctx, s.Redis))
	}

	if failures > 0 {
		return fmt.Errorf("%d of the checks failed", failures)
	}
	return nil
}

func checkSettings(loadErr error) (findings []finding) {
	if loadErr == nil {
		return []finding{passed("settings", "all valid")}
	}
	for problem := range strings.SplitSeq(loadErr.Error(), "\n") {
		findings = append(findings, failed("settings", errors.New(problem)))
	}
	return findings
}

// failuresOf returns the text and fix of each failure, without repeats.
func failuresOf(findings []finding) (texts []string) {
	for _, f := range findings {
		if f.grade == failure && !slices.Contains(texts, f.String()) {
			texts = append(texts, f.String())
		}
	}
	return texts
}
