// Package edit keeps Discord messages in step with the store.
//
// A handler stores a change, and tells the [Editor] with one of four verbs. None of them waits for Discord.
//
//   - [Editor.Show]: here is the new content.
//   - [Editor.Refresh]: load the content from the store, and show it.
//   - [Editor.Verify]: load the content, and show it only if it has changed.
//   - [Editor.AfterUnsureWrite]: a write timed out. Find out what became of it, then refresh.
//
// Discord may apply two concurrent edits in either order, so the editor has at most one in flight
// for each message. Of the updates that arrive meanwhile it keeps only the newest. It retries
// a transient failure, with back-off, for 15 minutes.
//
// An edit goes through an interaction's token if there is one, and otherwise through the message's
// channel, where Discord's rate limit is tight. [Channels] makes all edits of the second kind.
//
// # How a stale board catches up
//
// A board that is behind by an edit in flight is normal: reactions can run ahead of the display,
// as can a click after a deferred answer.
// A board is stale when a failure may have left it behind, so that its player would move on
// a position that they have never seen. For example, Ada's board shows 8 moves:
//
//  1. She clicks ⬅️. Redis stores move 9, but its reply is lost. The handler tells her that the move
//     may not have been taken, and calls AfterUnsureWrite. The board is now stale.
//  2. The editor resolves the write, loads the game and sends move 9. Discord answers 502. The board
//     stays stale, and the editor waits to retry.
//  3. She clicks ⬇️ on the board that still shows 8 moves. The handler asks [Editor.ClickedStale], and
//     hands the answer to package play as part of a [play.Displayed]. Play sees a stale board with 8 moves
//     and a stored game with 9, so it makes no move and returns the game as it is.
//  4. The handler calls Show with that game. This replaces the pending retry and ends its wait, since
//     a click must be answered now. The edit succeeds, and the board is no longer stale. Had she not
//     clicked, the retry would have done the same.
//  5. A click that she made on the old board just before that edit arrives after it. ClickedStale
//     still says yes, because it shows fewer moves than the edit did. Her next click moves.
//
// A reaction does not say what its board showed. Its handler first waits to see whether the previous
// edit succeeds ([Editor.AwaitAttempt]), and then asks what was shown when it was made ([Editor.ShownAt]).
//
// All of this is in memory. After a restart, or once the editor has given up, the board catches up
// at the next press: play also makes no move if the count of moves on the board differs from that of
// a game which has not changed for a moment.
package edit
