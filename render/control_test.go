package render_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"testing"

	"twenty48/engine"
	"twenty48/engine/match"
	"twenty48/render"
)

const maxCustomID = 100

// The ids in posted, which has them in base 36.
const (
	postedServer = 1100000000000000001 // 8cv1gfspn1fl
	postedOwner  = 1200000000000000002 // 947ohxli5hxe
	postedGame   = 1300000000000000003 // 9vkbjfeanyf7
	postedView   = 1400000000000000004 // amwykx736ex0
)

func onGame(verb render.Verb) render.Control {
	return render.Control{Verb: verb, Server: postedServer, Owner: postedOwner, Game: postedGame}
}

func onBoard(verb render.Verb) render.Control {
	control := onGame(verb)
	control.View = postedView
	return control
}

func aboutPlayer(verb render.Verb) render.Control {
	return render.Control{Verb: verb, Server: postedServer, Owner: postedOwner, Player: postedGame}
}

func onDuelCard(verb render.Verb) render.Control {
	return render.Control{Verb: verb, Server: postedServer, Game: postedGame}
}

// posted stands for the custom ids on messages that are already in Discord, where they stay for
// ever. Add lines, and never change or remove one.
var posted = map[string]render.Control{
	"1:left:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbLeft),
	"1:up:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":      onBoard(render.VerbUp),
	"1:down:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbDown),
	"1:right:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":   onBoard(render.VerbRight),
	"1:forward:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0": onBoard(render.VerbForward),
	"1:undo:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbUndo),
	"1:undo!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":   onBoard(render.VerbUndoYes),
	"1:hint:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbHint),
	"1:hint!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":   onBoard(render.VerbHintYes),
	"1:new:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":     onBoard(render.VerbNew),
	"1:new!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbNewYes),
	"1:keep:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0":    onBoard(render.VerbKeep),

	"1:left:0:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0": {
		Verb: render.VerbLeft, Owner: postedOwner, Game: postedGame, View: postedView,
	},
	"1:undo:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0:1": {
		Verb: render.VerbUndo, Server: postedServer, Owner: postedOwner, Game: postedGame, View: postedView, Controls: match.Reactions,
	},

	"1:play":     {Verb: render.VerbPlay},
	"1:commands": {Verb: render.VerbCommands},
	"1:controls": {Verb: render.VerbControls},
	"1:privacy":  {Verb: render.VerbPrivacy},
	"1:theme":    {Verb: render.VerbTheme},
	"1:language": {Verb: render.VerbLanguage},

	"1:review:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":    onGame(render.VerbReview),
	"1:replay:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":    onGame(render.VerbReplay),
	"1:standings:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7": onGame(render.VerbStandings),
	"1:hintgame!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7": onGame(render.VerbHintGame),
	"1:share:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":     onGame(render.VerbShare),
	"1:result:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":    onGame(render.VerbResult),
	"1:try:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:0:0:0:0:5cwg": {
		Verb: render.VerbTry, Server: postedServer, Owner: postedOwner, Game: postedGame, Number: 250_000,
	},

	"1:previous:8cv1gfspn1fl:947ohxli5hxe:0:0:0:4":   {Verb: render.VerbPrevious, Server: postedServer, Owner: postedOwner, Size: 4, Period: match.AllTime},
	"1:previous:8cv1gfspn1fl:947ohxli5hxe:0:0:0:3:3": {Verb: render.VerbPrevious, Server: postedServer, Owner: postedOwner, Size: 3, Period: match.Yesterday},
	"1:next:8cv1gfspn1fl:947ohxli5hxe:0:0:0:8:1:z":   {Verb: render.VerbNext, Server: postedServer, Owner: postedOwner, Size: 8, Period: match.ThisWeek, Number: 35},
	"1:next:8cv1gfspn1fl:947ohxli5hxe:0:0:0:3:2:1":   {Verb: render.VerbNext, Server: postedServer, Owner: postedOwner, Size: 3, Period: match.Today, Number: 1},

	"1:puzzle":                  {Verb: render.VerbPuzzle},
	"1:puzzle:0:0:0:0:0:0:0:a7": {Verb: render.VerbPuzzle, Number: 367},
	"1:retry:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0": onBoard(render.VerbRetry),
	"1:another:8cv1gfspn1fl:947ohxli5hxe:0:0:0:0:0:a7":            {Verb: render.VerbAnother, Server: postedServer, Owner: postedOwner, Number: 367},
	"1:sharepuzzle:8cv1gfspn1fl:947ohxli5hxe:0:0:0:0:0:a7":        {Verb: render.VerbSharePuzzle, Server: postedServer, Owner: postedOwner, Number: 367},

	"1:relay":                    {Verb: render.VerbRelay},
	"1:turn:8cv1gfspn1fl":        {Verb: render.VerbTurn, Server: postedServer},
	"1:cardturn:8cv1gfspn1fl":    {Verb: render.VerbTurnOnCard, Server: postedServer},
	"1:relayreplay:8cv1gfspn1fl": {Verb: render.VerbRelayReplay, Server: postedServer},

	"1:accept:8cv1gfspn1fl:0:9vkbjfeanyf7":  onDuelCard(render.VerbAccept),
	"1:decline:8cv1gfspn1fl:0:9vkbjfeanyf7": onDuelCard(render.VerbDecline),
	"1:duel:8cv1gfspn1fl:0:9vkbjfeanyf7":    onDuelCard(render.VerbDuel),
	"1:refresh:8cv1gfspn1fl:0:9vkbjfeanyf7": onDuelCard(render.VerbRefresh),

	"1:daily:8cv1gfspn1fl":                             {Verb: render.VerbDaily, Server: postedServer},
	"1:event:8cv1gfspn1fl:0:9vkbjfeanyf7":              {Verb: render.VerbEvent, Server: postedServer, Game: postedGame},
	"1:reviewday:8cv1gfspn1fl:0:0:0:0:0:0:g2g":         {Verb: render.VerbReviewDay, Server: postedServer, Day: 20824},
	"1:ranking:8cv1gfspn1fl:0:0:0:0:4:4":               {Verb: render.VerbRanking, Server: postedServer, Size: 4, Period: match.LastWeek},
	"1:ranking:8cv1gfspn1fl:0:g2e:0:0:0:5":             {Verb: render.VerbRanking, Server: postedServer, Day: 20822, Period: match.Champions},
	"1:remove!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7": aboutPlayer(render.VerbRemove),
	"1:block!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":  aboutPlayer(render.VerbBlock),
	"1:end!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":    onGame(render.VerbEndEvent),
	"1:void!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":   onGame(render.VerbCancelEvent),

	"1:playweek:8cv1gfspn1fl:0:0:0:0:4":              {Verb: render.VerbPlayWeek, Server: postedServer, Size: 4},
	"1:ranking:8cv1gfspn1fl:0:0:0:0:0:6":             {Verb: render.VerbRanking, Server: postedServer, Period: match.League},
	"1:rematch:8cv1gfspn1fl:0:9vkbjfeanyf7":          onDuelCard(render.VerbRematch),
	"1:open!:8cv1gfspn1fl:947ohxli5hxe:0:0:0:4:0:m8": {Verb: render.VerbOpenEvent, Server: postedServer, Owner: postedOwner, Size: 4, Cap: 800},

	"1:setup":                     {Verb: render.VerbSetup},
	"1:postin:8cv1gfspn1fl":       {Verb: render.VerbResultsChannel, Server: postedServer},
	"1:role:8cv1gfspn1fl":         {Verb: render.VerbResultsRole, Server: postedServer},
	"1:rolefor:8cv1gfspn1fl":      {Verb: render.VerbResultsWinner, Server: postedServer},
	"1:postlanguage:8cv1gfspn1fl": {Verb: render.VerbResultsLanguage, Server: postedServer},
	"1:zone:8cv1gfspn1fl":         {Verb: render.VerbResultsZone, Server: postedServer},
	"1:on:8cv1gfspn1fl":           {Verb: render.VerbResultsOn, Server: postedServer},
	"1:off:8cv1gfspn1fl":          {Verb: render.VerbResultsOff, Server: postedServer},

	"1:cancel:0:947ohxli5hxe":                    {Verb: render.VerbCancel, Owner: postedOwner},
	"1:forget!:0:947ohxli5hxe":                   {Verb: render.VerbForget, Owner: postedOwner},
	"1:reset!:8cv1gfspn1fl:947ohxli5hxe":         {Verb: render.VerbReset, Server: postedServer, Owner: postedOwner, Size: match.AllSizes},
	"1:reset!:8cv1gfspn1fl:947ohxli5hxe:0:0:0:5": {Verb: render.VerbReset, Server: postedServer, Owner: postedOwner, Size: 5},
	"1:channels:8cv1gfspn1fl:947ohxli5hxe":       {Verb: render.VerbChannels, Server: postedServer, Owner: postedOwner},
	"1:anywhere:8cv1gfspn1fl:947ohxli5hxe":       {Verb: render.VerbAnywhere, Server: postedServer, Owner: postedOwner},

	"1:resume:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":              onGame(render.VerbResume),
	"1:retry!:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:amwykx736ex0": onBoard(render.VerbRetryYes),
	"1:watch:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7":               aboutPlayer(render.VerbWatch),
	"1:solution:8cv1gfspn1fl:947ohxli5hxe:0:0:0:0:0:2u0":           {Verb: render.VerbSolution, Server: postedServer, Owner: postedOwner, Number: 3672},
	"1:period:8cv1gfspn1fl:947ohxli5hxe:0:0:0:0:7":                 {Verb: render.VerbPeriod, Server: postedServer, Owner: postedOwner, Period: match.LastLeague},
	"1:size:8cv1gfspn1fl:947ohxli5hxe:0:0:0:5:1":                   {Verb: render.VerbSize, Server: postedServer, Owner: postedOwner, Size: 5, Period: match.ThisWeek},
	"1:open!:8cv1gfspn1fl:947ohxli5hxe:1c:0:0:4:0:m8":              {Verb: render.VerbOpenEvent, Server: postedServer, Owner: postedOwner, Hours: 48, Size: 4, Cap: 800},
	"1:reviewmove:8cv1gfspn1fl:947ohxli5hxe:9vkbjfeanyf7:0:0:0:0:z": {
		Verb: render.VerbReviewMove, Server: postedServer, Owner: postedOwner, Game: postedGame, Number: 35,
	},

	"1:relayrefresh:8cv1gfspn1fl":        {Verb: render.VerbRelayRefresh, Server: postedServer},
	"1:remind:8cv1gfspn1fl":              {Verb: render.VerbRemind, Server: postedServer},
	"1:hour:8cv1gfspn1fl":                {Verb: render.VerbResultsHour, Server: postedServer},
	"1:ping:8cv1gfspn1fl":                {Verb: render.VerbResultsPing, Server: postedServer},
	"1:ping:8cv1gfspn1fl:0:9vkbjfeanyf7": {Verb: render.VerbResultsPing, Server: postedServer, Choice: postedGame},
	"1:panel:8cv1gfspn1fl:0:0:0:0:0:0:1": {Verb: render.VerbResultsPage, Server: postedServer, Number: 1},
}

func TestPostedCustomIDsKeepTheirMeaning(t *testing.T) {
	for id, want := range posted {
		if got, err := render.ParseControl(id); err != nil || got != want || want.String() != id {
			t.Errorf("%s means %+v, with error %v; want %+v", id, got, err, want)
		}
	}
}

func TestEveryVerbHasAPostedCustomID(t *testing.T) {
	var frozen []render.Verb
	for _, control := range posted {
		frozen = append(frozen, control.Verb)
	}
	slices.Sort(frozen)
	if frozen, declared := slices.Compact(frozen), declaredVerbs(t); !slices.Equal(frozen, declared) {
		t.Errorf("posted has %v\ncontrol.go declares %v", frozen, declared)
	}
}

// declaredVerbs reads the source, since Go cannot list a type's constants.
func declaredVerbs(tb testing.TB) (verbs []render.Verb) {
	file, err := parser.ParseFile(token.NewFileSet(), "control.go", nil, 0)
	if err != nil {
		tb.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && types.ExprString(spec.Type) == "Verb" {
			verb, err := strconv.Unquote(types.ExprString(spec.Values[0]))
			if err != nil {
				tb.Fatal(err)
			}
			verbs = append(verbs, render.Verb(verb))
		}
	}
	slices.Sort(verbs)
	return verbs
}

func TestParseControlRefusesWhatTheBotNeverPosts(t *testing.T) {
	for why, id := range map[string]string{
		"empty":             "",
		"no verb":           "1",
		"another version":   "2:left:1:1:1:1",
		"another bot's":     "game_left",
		"an empty number":   "1:left::1",
		"a negative number": "1:left:-1",
		"over 64 bits":      "1:left:3w5e11264sgsg",
		"unknown controls":  "1:left:1:1:1:1:2",
		"too large a board": "1:next:1:1:0:0:0:9",
		"an unknown period": "1:next:1:1:0:0:0:4:8",
		"too large a page":  "1:next:1:1:0:0:0:4:0:zik0zk",
		"too many numbers":  "1:next:1:1:0:0:0:4:0:1:1",
	} {
		if control, err := render.ParseControl(id); err == nil {
			t.Errorf("%s: %q was read as %+v", why, id, control)
		}
	}
}

func FuzzParseControl(f *testing.F) {
	for id := range posted {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		control, err := render.ParseControl(id)
		if err != nil {
			return
		}
		if control.Controls > match.Reactions || control.Size < 0 || control.Size > engine.MaxSize || control.Period > match.LastLeague || control.Number < 0 {
			t.Errorf("%q is out of range: %+v", id, control)
		}
		wantRoundTrip(t, control, len(id))
	})
}

func FuzzControlFitsACustomID(f *testing.F) {
	const most = uint64(math.MaxUint64)
	verbs := declaredVerbs(f)
	for i := range verbs {
		f.Add(uint8(i), most, most, most, most, uint8(match.Reactions), uint8(engine.MaxSize), uint8(match.Yesterday), uint32(math.MaxInt32))
	}
	f.Fuzz(func(t *testing.T, verb uint8, server, owner, game, view uint64, controls, size, period uint8, number uint32) {
		numbers := render.Control{
			Verb:   verbs[int(verb)%len(verbs)],
			Server: match.ServerID(server), Owner: match.UserID(owner), Game: match.GameID(game), View: match.ViewID(view),
			Controls: match.Controls(controls) % (match.Reactions + 1), Size: int(size) % (engine.MaxSize + 1),
			Period: match.Period(period) % (match.Yesterday + 1), Number: int(number & math.MaxInt32),
		}
		control, err := render.ParseControl(numbers.String()) // the verb says which fields the numbers fill
		if err != nil || control.String() != numbers.String() {
			t.Fatalf("%s was read as %s, with error %v", numbers, control, err)
		}
		wantRoundTrip(t, control, maxCustomID)
	})
}

func wantRoundTrip(t *testing.T, control render.Control, longest int) {
	t.Helper()
	id := control.String()
	if read, err := render.ParseControl(id); err != nil || read != control {
		t.Errorf("%+v became %q and then %+v, with error %v", control, id, read, err)
	}
	if len(id) > longest {
		t.Errorf("%q is longer than %d characters", id, longest)
	}
}
