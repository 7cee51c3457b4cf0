package discord_test

import (
	"net/http"
	"testing"

	"twenty48/bot/simulator"
	"twenty48/engine/expect"
)

func TestAFollowUpWhoseReplyIsLostIsPostedOnce(t *testing.T) {
	for name, fault := range map[string]simulator.Fault{
		"502":     {Status: http.StatusBadGateway, Applied: true},
		"dropped": {Drop: true, Applied: true},
		"429":     {Status: http.StatusTooManyRequests}, // which posted nothing, so it is sent again
	} {
		t.Run(name, func(t *testing.T) {
			f := connected(t, simulator.Config{})
			f.SetFaults(func(call simulator.Call) simulator.Fault {
				if call.Route == simulator.CreateFollowUp && len(f.Calls(simulator.CreateFollowUp)) == 0 {
					return fault
				}
				return simulator.Fault{}
			})
			sent, got := f.command(f.ada)
			expect.NoError(t, got.Responder.Reply(text("answer", false)))
			_ = got.Responder.Reply(text("warning", true)) // it may fail, since its reply is lost
			expect.Equal(t, "follow-ups", len(sent.FollowUps()), 1)
		})
	}
}
