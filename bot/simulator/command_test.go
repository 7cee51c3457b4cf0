package simulator

import (
	"fmt"
	"strings"
	"testing"

	"twenty48/engine/expect"
)

func TestBadCommandsAreRefused(t *testing.T) {
	options := func(inner string) string { return `{"name":"a","description":"d","options":[` + inner + `]}` }
	long := strings.Repeat("x", 100)
	for reason, commands := range map[string]string{
		"not a valid name":       `{"name":"Play","description":"d"}`,
		"description of a":       `{"name":"a","description":"` + long + `x"}`,
		"description of a in de": `{"name":"a","description":"d","description_localizations":{"de":"` + long + `x"}}`,
		"unknown locale":         `{"name":"a","description":"d","description_localizations":{"es":"d"}}`,
		"command: 8214": options(list(4, `{"type":3,"name":"o#","description":"d","choices":[`+
			list(25, `{"name":"n","value":"v","name_localizations":{"de":"`+long[:81]+`","fr":"`+long[:50]+`"}}`)+`]}`)),
		"listed twice":            list(2, `{"name":"a","description":"d"}`),
		"not a decimal":           `{"name":"a","description":"d","default_member_permissions":"admin"}`,
		"needs user installs":     `{"name":"a","description":"d","integration_types":[0,1]}`,
		"options: 26":             options(list(26, `{"type":3,"name":"o#","description":"d"}`)),
		"follows an optional":     options(`{"type":3,"name":"x","description":"d"},{"type":3,"name":"y","description":"d","required":true}`),
		"cannot stand there":      options(`{"type":1,"name":"x","description":"d"},{"type":3,"name":"y","description":"d"}`),
		"does not have the type":  options(`{"type":4,"name":"x","description":"d","choices":[{"name":"n","value":"4"}]}`),
		"characters in a command": options(list(4, `{"type":3,"name":"o#","description":"d","choices":[`+list(25, `{"name":"n","value":"`+long+`"}`)+`]}`)),
	} {
		r := newRig(t, Config{NoUserInstall: true})
		expect.Contains(t, r.call("PUT", r.app("/commands"), "["+commands+"]").is(400, 50035).body, reason)
		expect.Equal(t, "commands kept", len(r.Commands()), 2)
		r.broke(InvalidRequest)
	}
}

func TestTheEntryPointMustBeKept(t *testing.T) {
	r := newRig(t, Config{EntryPoint: true})
	listed, id := r.call("GET", r.app("/commands"), "").body, r.Commands()[0].ID
	r.call("PUT", r.app("/commands"), testCommands).is(400, 50240)
	r.call("PUT", r.app("/commands"), strings.TrimSuffix(listed, "]")+","+testCommands[1:]).is(200, 0)
	expect.Equal(t, "its id", r.Commands()[0].ID, id)
	expect.Equal(t, "commands on offer", len(r.ada.Commands()), 1)
}

func TestTypedCommands(t *testing.T) {
	r := newRig(t, Config{})
	ada, general := r.ada.User.ID, r.ada.Channel.ID
	for typed, want := range map[string]string{
		"/2048 play":                              `"options":[{"type":1,"name":"play"}]`,
		" /2048  play size: 5  private:True":      `[{"type":4,"name":"size","value":5},{"type":5,"name":"private","value":true}]`,
		"/2048 play period:this week":             `"value":"week"`,
		"/2048 play period:week":                  `"value":"week"`,
		"/2048 move moves:l d x:y quiet:false":    `"value":"l d x:y"},{"type":5`,
		"/2048 play user:@ada":                    fmt.Sprintf(`"members":{"%s":{"nick":"Countess"`, ada),
		"/2048 play user:<@" + ada.String() + ">": fmt.Sprintf(`"users":{"%s":{"id":"%[1]s","username":"ada"`, ada),
		"/2048 play channel:#general":             fmt.Sprintf(`"channels":{"%s":`, general),
	} {
		expect.Contains(t, string(must(r.ada.Run(typed)).payload), want)
	}

	r.ada.Channel.AddThread("side")
	for typed, reason := range map[string]string{
		"hello":                    "starts with /",
		"/chess":                   "no command",
		"/2048":                    "play, move",
		"/2048 play 4":             "name:value",
		"/2048 play size:9":        "the most is 8",
		"/2048 play size:2":        "the least is 3",
		"/2048 play size:4.5":      "whole number",
		"/2048 play size:NaN":      "whole number",
		"/2048 play size:4 size:4": "twice",
		"/2048 play period:year":   "This week",
		"/2048 play private:maybe": "neither true",
		"/2048 play user:@nobody":  "no user",
		"/2048 play channel:#side": "no channel",
		"/2048 move":               "needs the option moves",
		"/2048 move moves:":        "1 to 20",
	} {
		_, err := r.ada.Run(typed)
		refusedWith(t, err, reason)
	}
}

func TestWhoMayRunACommand(t *testing.T) {
	r := newRig(t, Config{})
	_, err := r.ada.Run("/admin")
	refusedWith(t, err, "lacks the permission")
	_, err = r.ada.User.In(r.ada.User.DM()).Run("/admin")
	refusedWith(t, err, "cannot be used here")

	boss := r.AddUser("boss").In(r.ada.Channel)
	r.server.Join(boss.User, Membership{Admin: true})
	expect.Contains(t, string(must(boss.Run("/admin")).payload), (DefaultPermissions | ManageServer).decimal())
	r.server.OpenCommand("admin")
	expect.Equal(t, "commands once opened", len(r.ada.Commands()), 2)

	r.server.Leave(boss.User)
	_, err = boss.Run("/admin")
	refusedWith(t, err, "is not in")
}

func TestInteractionsSayWhereTheyHappen(t *testing.T) {
	r := newRig(t, Config{})
	ada := r.ada.User
	payload := func(c *Channel) string { return string(must(ada.In(c).Run("/2048 play")).payload) }
	expect.Contains(t, payload(r.ada.Channel.AddThread("side")), `"context":0`, `"member":{"user":`,
		fmt.Sprintf(`"parent_id":"%s"`, r.ada.Channel.ID), fmt.Sprintf(`owners":{"0":"%s"}`, r.server.ID))
	expect.Contains(t, payload(ada.DM()), `"context":1`, `"en-US","user":`, `owners":{"0":"0"}`)
	ada.InstallApp()
	expect.Contains(t, payload(r.AddGroupDM(ada)), `"context":2`, fmt.Sprintf(`owners":{"1":"%s"}`, ada.ID))
}

func TestComponents(t *testing.T) {
	r := newRig(t, Config{})
	board := r.board()
	r.ada = r.ada.PastClient() // nobody answers here
	expect.Contains(t, string(must(r.ada.ClickID(board, "left")).payload), `"data":{"custom_id":"left","component_type":2}`, `"content":"board"`, `"name":"Score"`)
	expect.Contains(t, string(must(r.ada.Choose(board, "", "Plain text")).payload), `"values":["text"]`)
	expect.Contains(t, string(must(r.ada.Choose(board, "", "#general")).payload), `"component_type":8`, `"resolved":{"channels"`)
	expect.Contains(t, string(must(r.ada.Choose(board, "where")).payload), `"values":[]`)
	expect.Contains(t, string(must(r.ada.ForceClick(board, "gone")).payload), `"custom_id":"gone"`)

	_, err := r.ada.ClickID(board, "gone")
	refusedWith(t, err, "no button")
	_, err = r.ada.Click(board, "Off")
	refusedWith(t, err, "disabled")
	_, err = r.ada.Choose(board, "theme", "text", "text")
	refusedWith(t, err, "choose 1 to 1")
	r.server.RemoveBot()
	_, err = r.ada.ClickID(board, "left")
	refusedWith(t, err, "installed neither")
}

func TestStableIDsRepeat(t *testing.T) {
	first, second := newRig(t, Config{StableIDs: true}), newRig(t, Config{StableIDs: true})
	expect.Equal(t, "user", first.ada.User.ID, second.ada.User.ID)
	expect.Equal(t, "server", first.server.ID, second.server.ID)
	expect.Equal(t, "channel", first.ada.Channel.ID, second.ada.Channel.ID)
}
