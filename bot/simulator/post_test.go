package simulator

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/engine/expect"
)

func postPath(c *Channel) string { return fmt.Sprintf("/channels/%s/messages", c.ID) }

func TestAPostIsEditedClickedAndDeleted(t *testing.T) {
	r := newRig(t, Config{})
	general := r.ada.Channel
	r.board()
	if body := r.upload("POST", postPath(general), testBoard, "a.txt", "data").is(200, 0).body; strings.Contains(body, "interaction_metadata") {
		t.Errorf("a post looks like a reply: %s", body)
	}
	expect.Equal(t, "posts", len(general.Posts()), 1)
	post := general.Posts()[0]
	expect.Equal(t, "its file", string(post.Attachments[0].Data), "data")

	r.call("PATCH", messagePath(post), `{"content":"edited"}`).is(200, 0)
	expect.Contains(t, r.call("GET", messagePath(post), "").is(200, 0).body, `"edited"`)
	click := must(r.ada.ClickID(post, "left"))
	r.answer(click, UpdateMessage, `{"content":"clicked"}`).is(204, 0)
	expect.Equal(t, "content", r.Current(post).Content, "clicked")

	r.call("DELETE", messagePath(post), "").is(204, 0)
	r.call("PATCH", messagePath(post), `{"content":"late"}`).is(404, 10008)
	r.broke()
}

func TestAnEnforcedNonceMakesOnePost(t *testing.T) {
	now := time.Now()
	r := newRig(t, Config{NoRateLimits: true, Now: func() time.Time { return now }})
	general, other := r.ada.Channel, r.server.AddChannel("other")
	const once = `{"content":"hi","nonce":"day-1","enforce_nonce":true}`
	first := r.call("POST", postPath(general), once).is(200, 0).body
	r.Advance(nonceLife - time.Second)
	expect.Equal(t, "a repeat", r.call("POST", postPath(general), once).body, first)
	expect.Equal(t, "a repeat elsewhere", r.call("POST", postPath(other), once).body, first)
	expect.Equal(t, "posts", len(general.Posts())+len(other.Posts()), 1)

	r.call("POST", postPath(general), `{"content":"hi","nonce":"day-1"}`).is(200, 0)
	r.Advance(2 * time.Second)
	r.call("POST", postPath(general), once).is(200, 0)
	for range 2 {
		r.call("POST", postPath(general), `{"content":"hi","nonce":null,"enforce_nonce":true}`).is(200, 0)
	}
	expect.Equal(t, "posts", len(general.Posts()), 5)

	r.call("POST", postPath(general), `{"content":"hi","nonce":"`+strings.Repeat("n", 26)+`"}`).is(400, 50035)
	r.broke(InvalidRequest)
}

func TestWhereAPostIsRefused(t *testing.T) {
	r := newRig(t, Config{NoRateLimits: true})
	general := r.ada.Channel
	for missing, code := range map[Permissions]int{ViewChannel: 50001, SendMessages: 50013, EmbedLinks: 50013, AttachFiles: 50013} {
		general.SetAppPermissions(DefaultPermissions &^ missing)
		r.upload("POST", postPath(general), testBoard, "a.txt", "data").is(403, code)
	}
	general.SetAppPermissions(DefaultPermissions &^ SendMessagesInThreads)
	thread := general.AddThread("side")
	r.call("POST", postPath(thread), testBoard).is(403, 50013)
	general.SetAppPermissions(DefaultPermissions &^ SendMessages)
	r.call("POST", postPath(thread), testBoard).is(200, 0)
	post := thread.Posts()[0]

	general.Delete()
	r.call("POST", postPath(general), testBoard).is(404, 10003)
	r.call("PATCH", messagePath(post), testBoard).is(404, 10003)
	expect.Equal(t, "the thread's post is deleted", r.Current(post).Deleted, true)
	_, err := r.ada.Run("/2048 play")
	refusedWith(t, err, "was deleted")
	r.broke()

	stage := r.server.AddChannelOfType("stage", StageChannel)
	r.call("POST", postPath(stage), testBoard).is(200, 0)
	r.call("POST", postPath(stage), `{"content":"hi","flags":64}`).is(400, 50035)
	r.call("POST", postPath(r.server.AddChannelOfType("clips", MediaChannel)), testBoard).is(400, 50008)
	r.broke(Ephemerality, InvalidRequest)

	voice := r.server.AddChannelOfType("voice", VoiceChannel)
	r.call("POST", postPath(voice), testBoard).is(200, 0)
	voice.SetOverwrite(r.server.Everyone(), 0, Connect)
	r.call("POST", postPath(voice), testBoard).is(403, 50001)
	r.call("GET", postPath(voice)+"?after=0", "").is(403, 50001)
}

func TestAPostPingsEveryoneUnlessToldNotTo(t *testing.T) {
	r := newRig(t, Config{})
	r.server.BotRole().SetPermissions(MentionEveryone)
	role := r.server.AddRole("Players", RoleTraits{})
	content := `"content":"<@1> <@&` + role.ID.String() + `> @here"`
	r.call("POST", postPath(r.ada.Channel), `{`+content+`}`).is(200, 0)
	r.call("POST", postPath(r.ada.Channel), `{`+content+`,"allowed_mentions":{"parse":[]}}`).is(200, 0)
	posts := r.ada.Channel.Posts()
	if loud, quiet := r.Pinged(posts[0]), r.Pinged(posts[1]); !slices.Equal(loud, []ID{1, role.ID, 0}) || len(quiet) > 0 {
		t.Errorf("the posts pinged %v and %v", loud, quiet)
	}
}

func TestPostsCountInTheGlobalLimit(t *testing.T) {
	r := newRig(t, Config{})
	r.mu.Lock()
	r.limiter.windows[bucket{quota: globalQuota}] = &window{used: globalQuota.calls - 1, ends: time.Now().Add(time.Hour)}
	r.mu.Unlock()
	r.call("POST", postPath(r.ada.Channel), testBoard).is(200, 0)
	expect.Contains(t, r.call("POST", postPath(r.ada.Channel), testBoard).is(429, 0).body, `"global":true`)
}

func TestListingMessagesAndChannels(t *testing.T) {
	r := newRig(t, Config{})
	general := r.ada.Channel
	listed := func(path string) (names string) {
		var items []struct{ Content, Name string }
		expect.Equal(t, "decoding", json.Unmarshal([]byte(r.call("GET", path, "").is(200, 0).body), &items), nil)
		for _, item := range items {
			names += item.Content + item.Name
		}
		return names
	}
	for _, content := range "abcd" {
		r.call("POST", postPath(general), fmt.Sprintf(`{"content":"%c"}`, content)).is(200, 0)
	}
	r.postFor(r.ada, `{"content":"private","flags":64}`)
	expect.Equal(t, "after the first", listed(postPath(general)+"?limit=2&after="+general.Posts()[0].ID.String()), "cb")
	general.SetAppPermissions(DefaultPermissions &^ ReadMessageHistory)
	expect.Equal(t, "without history", listed(postPath(general)+"?after=0"), "")

	general.AddThread("side")
	r.server.AddChannel("old").Delete()
	r.AddServer("Other").AddChannel("foreign")
	expect.Equal(t, "channels", listed("/guilds/"+r.server.ID.String()+"/channels"), "general")
	r.broke()
}
