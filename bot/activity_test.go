package bot

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"twenty48/bot/discord"
	"twenty48/engine/expect"
)

// logLines takes each line of a log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestEachHourWithPlayLogsOneLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines, m := make(logLines, 10), newMetrics(nil, &bot{transport: &discord.Gateway{}})
		go m.logActivity(t.Context(), slog.New(slog.NewTextHandler(lines, nil)))
		for _, r := range []result{served, served, refused, throttled, unavailable, failed} {
			m.count("move", r)
		}
		m.countMoves(7)
		time.Sleep(2*time.Hour + time.Minute)
		m.count("help", served)
		time.Sleep(5 * time.Hour)

		expect.Equal(t, "lines", len(lines), 2)
		for _, want := range []string{"inputs=6 moves=7 failures=2\n", "inputs=1 moves=0 failures=0\n"} {
			line := <-lines
			expect.Equal(t, "the line's end", line[len(line)-len(want):], want)
		}
	})
}
