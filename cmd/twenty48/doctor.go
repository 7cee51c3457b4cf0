package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"twenty48/cmd/twenty48/settings"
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

func failed(subject string, err error) finding {
	return finding{grade: failure, subject: subject, text: err.Error()}
}

func (f finding) String() string {
	if f.fix == "" {
		return f.text
	}
	return f.text + ": " + f.fix
}

// runDoctor leaves nothing changed and opens no gateway connection, so it is safe
// beside a running bot.
func runDoctor(ctx context.Context, stdout io.Writer) error {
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
	if unused := settings.Unused(); len(unused) > 0 {
		report([]finding{{warning, "settings", "the bot does not read " + strings.Join(unused, ", ") + " in .env", "compare the spelling with .env.example"}})
	}
	report(checkService(ctx, s.Redis))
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

func checkSettings(loadErr error) []finding {
	if loadErr == nil {
		return []finding{{grade: healthy, subject: "settings", text: "all valid"}}
	}
	problems, ok := errors.AsType[settings.Problems](loadErr)
	if !ok {
		problems = settings.Problems{loadErr}
	}
	var findings []finding
	for _, problem := range problems {
		findings = append(findings, failed("settings", problem))
	}
	return findings
}
