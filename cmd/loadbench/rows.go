package main

// Beginnings that rows share.
const (
	playing   = "/2048 play > /2048 move moves:ldru > "
	played    = "/2048 play size:3 > (finish) > "
	daily     = "/2048 daily > (finish) > "
	solved    = "/2048 puzzle number:4 > /2048 move moves:urdlu > "
	invited   = "/2048 duel opponent:@bob size:3 > "
	duelling  = invited + "bob: accept > duel > (finish) > ada: duel > "
	relayOpen = "(hour) > /2048 relay > "
	relayWon  = "(hour) > (nearwin) > /2048 relay > cardturn > /2048 move moves:l > "
	eventOpen = "(hour) > admin: /2048-admin event hours:1 moves:10 > "
	eventOver = eventOpen + "ada: event > (finish) > admin: /2048-admin event > end! > "
	panel     = "admin: /2048-admin results > "
)

// rows has a line for every route and scheduled post. A row is steps with " > " between them, and the
// last step is measured. A step is one of these:
//
//	/2048 stats user:@bob   a command
//	/Duel at 2048           a user command, on bob
//	share                   a button, by its verb, on the newest message that has one
//	try as reviewmove       a button that is not always offered, made from the custom id of another
//	theme=text              a choice in a select
//	zone form=UTC           the answer to a form
//	(finish)                one of the actions in steps.go
//
// Every play of a row has a new channel and two new members, ada and bob. Ada takes the steps until one
// begins with "bob: " or "admin: ". "post: " marks a step in which the bot must post or edit by itself.
// "once: " marks work that is done once for a whole table, which only has to keep Redis free.
//
// The rows share a server. So a row that needs the relay or the event to be free begins with (hour),
// which ends them, and those that change the server's settings come last. A select sends nothing for
// the choice that it already shows, so its row makes another choice first.
var rows = []string{
	"/2048 play",
	"/2048 help",
	"/2048 help > commands",
	"/2048 help > play",
	playing + "/2048 move moves:ld",
	playing + "right > left",
	playing + "left > right",
	playing + "down > up",
	playing + "up > down",
	playing + "forward",
	playing + "undo",
	playing + "undo > undo!",
	playing + "undo > keep",
	playing + "new",
	playing + "new > new!",
	playing + "hint",
	playing + "hint > hint!",
	playing + "/2048 hint",
	playing + "undo > undo! > /2048 hint",
	playing + "left as hintgame!",
	playing + "left as resume",
	"/2048 play controls:reactions > (react)",
	"/2048 play size:3 > (finish)",
	played + "review",
	played + "review > try",
	played + "review > try as reviewmove",
	played + "replay",
	played + "/2048 review",
	played + "/2048 replay",
	played + "/2048 replay game:record",
	"bob: " + played + "admin: /2048 replay user:@bob",

	playing + "/2048 leaderboard",
	playing + "/2048 leaderboard > next",
	playing + "/2048 leaderboard > next > previous",
	playing + "/2048 leaderboard period:week",
	daily + "/2048 leaderboard > period=league",
	playing + "/2048 leaderboard > size=3",
	"/2048 leaderboard period:lastweek",
	"/2048 leaderboard period:yesterday",
	"/2048 leaderboard period:champions",
	"/2048 leaderboard period:champions > next",
	"/2048 leaderboard period:lastleague",
	daily + "/2048 leaderboard period:daily",
	daily + "/2048 leaderboard period:league",
	"/2048 leaderboard period:league > next",
	"once: (league)",
	daily + playing + "/2048 stats",
	"bob: " + daily + "ada: /Stats at 2048",

	"/2048 daily",
	"/2048 help > daily",
	"/2048 daily > right > left",
	"/2048 daily > (finish)",
	daily + "/2048 daily",
	daily + "standings",
	daily + "share",
	"bob: " + daily + "admin: /2048 replay user:@bob game:league > watch=today",
	daily + "post: (hour)",
	daily + "(hour) > post: (midnight)",
	daily + "reviewday",
	daily + "(hour) > playweek",
	daily + "(hour) > ranking",
	daily + "(champions) > post: (monday)",

	"/2048 puzzle",
	"/2048 help > puzzle",
	"/2048 puzzle > (finish)",
	"/2048 puzzle > (finish) > retry",
	"/2048 puzzle number:4 > up > retry as retry!",
	"/2048 puzzle > (finish) > retry > (finish) > retry > (finish) > solution",
	solved + "sharepuzzle",
	solved + "another",

	"/2048 duel opponent:@bob",
	"/Duel at 2048",
	invited + "bob: accept",
	invited + "bob: decline",
	invited + "bob: accept > duel",
	invited + "bob: accept > refresh",
	duelling + "(finish)",
	duelling + "(finish) > result",
	duelling + "(finish) > rematch",
	invited + "post: (day)",

	"/2048 relay",
	"/2048 help > relay",
	relayOpen + "relayrefresh",
	relayOpen + "cardturn",
	relayOpen + "cardturn > (finish)",
	relayOpen + "cardturn > post: (hour)",
	"(hour) > (nearwin) > /2048 relay > cardturn > post: /2048 move moves:l",
	relayWon + "relayreplay",
	relayWon + "bob: turn",

	"(hour) > admin: /2048-admin event hours:1",
	eventOpen + "ada: /2048 event",
	eventOpen + "ada: event > (finish)",
	eventOpen + "ada: event > (finish) > standings",
	eventOpen + "ada: event > (finish) > post: (hour)",
	eventOpen + "/2048-admin event > end!",
	eventOpen + "/2048-admin event > void!",
	eventOver + "ada: event",
	eventOver + "/2048-admin event hours:1 > ada: standings",
	"(day) > admin: /2048-admin event > open!",

	"/2048 settings",
	"/2048 settings > controls=reactions",
	"/2048 settings > privacy=private",
	"/2048 settings > theme=text",
	"/2048 settings > language=de",
	daily + playing + "/2048 export",
	"/2048 forget",
	"/2048 forget > cancel",
	daily + playing + "/2048 forget > forget!",

	"admin: /2048-admin remove user:@bob",
	"admin: /2048-admin block user:@bob",
	"bob: " + daily + "admin: /2048-admin remove user:@bob > remove!",
	"bob: " + daily + "admin: /2048-admin block user:@bob > block!",
	"admin: /2048-admin block user:@bob > block! > /2048-admin unblock user:@bob",
	"admin: /2048-admin results",
	"admin: /2048 help > setup",
	panel + "postin=#other > postin=#results",
	panel + "rolefor=nobody > role=@winner",
	panel + "rolefor=league > rolefor=week",
	panel + "panel > postlanguage=de > postlanguage=fr",
	panel + "panel",
	panel + "panel > hour=8 > hour=9",
	panel + "panel > ping=@other > ping=@early",
	"admin: /2048-admin results hour:0 ping:@early > ada: " + daily + "(day) > remind",
	panel + "panel > zone",
	panel + "panel > zone > zone form=UTC",
	"admin: /2048-admin results channel:#results > off",
	"admin: /2048-admin results off:true > on",
	"admin: /2048-admin channels",
	"admin: /2048-admin channels > channels=#other > channels=#results",
	"admin: /2048-admin channels > channels=#other > anywhere",
	"admin: /2048-admin reset",
	"(champions) > admin: /2048-admin reset > reset!",
	"post: (rejoin)",
}
