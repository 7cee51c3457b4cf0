// Package simulator is a strict local Discord, served over real HTTP and
// WebSocket on loopback. A bot is pointed at [Simulator.APIURL] with
// [Simulator.Token]; Go code plays the people.
//
//	sim, err := simulator.Start(simulator.Config{})
//	server := sim.AddServer("Puzzle Club")
//	ada := sim.AddUser("ada")
//	server.Join(ada, simulator.Membership{})
//	seat := ada.In(server.AddChannel("general"))
//
//	err = sim.WaitReady(ctx)
//	command, err := seat.Run("/2048 play size:4")
//	board, err := command.Reply(ctx)
//	click, err := seat.Click(board, "⬅️")
//	answer, err := click.Answer(ctx)
//
// Tests should use package simtest, which does the same without the errors
// and also checks every request against Discord's OpenAPI description.
//
// Whatever Discord would refuse is refused with Discord's status and code, and
// noted in [Simulator.Violations]. [Simulator.Calls] lists the bot's requests,
// [Simulator.SetFaults] delays or fails them, and [Simulator.Gateway] breaks
// its sockets. [Simulator.Wait] blocks on any condition without polling.
//
// A [Seat] behaves as Discord's app on a computer does: it drops a click while the last one on
// that message is unanswered, and a role or channel select keeps its pick.
//
// The simulator follows Discord's documentation and has not been compared with
// the live service. It has no Components V2, and its modals hold text inputs only.
// Everything in it is safe for concurrent use.
package simulator
