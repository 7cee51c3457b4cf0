// Package simulator is a strict local Discord, served over real HTTP and
// WebSocket on loopback. A bot is pointed at [Simulator.APIURL] with
// [Simulator.Token]; Go code plays the people, each through a [Seat].
//
// Tests should use package simtest, which has an example, turns errors into failures,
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
// the live service. It has only what this bot uses: no Components V2, subcommand groups
// or private threads, for example.
// Everything in it is safe for concurrent use.
package simulator
