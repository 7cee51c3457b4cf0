package storage_test

import (
	"testing"
	"time"

	"twenty48/engine/expect"
	"twenty48/storage"
	"twenty48/storage/redistest"
)

func TestProcessesShareOnePaceOfCalls(t *testing.T) {
	server := redistest.Start(t)
	for reserved := range 3 {
		wait := expect.Must(storage.New(server.Client(t)).ReserveCall(t.Context(), theApp, time.Hour))(t)
		expect.Equal(t, "the wait", wait.Round(time.Hour), time.Duration(reserved)*time.Hour)
	}
}
