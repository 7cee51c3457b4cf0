package chat

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"twenty48/bot/simulator/chat/chattest"
)

func says(content string) string { return fmt.Sprintf(`{"type":4,"data":{"content":%q}}`, content) }

func open(t *testing.T, deadline time.Duration, canned map[string]string) *chattest.Browser {
	t.Helper()
	browser := chattest.Launch(t)
	browser.Open(newStage(t, deadline, canned).url)
	return browser
}

func TestMarkdown(t *testing.T) {
	cases := [][2]string{
		{"**a** *b* _c_ __d__ ~~e~~", "<div><strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s></div>"},
		{"***a*** snake_case_name 2 * 3 * 4", "<div><strong><em>a</em></strong> snake_case_name 2 * 3 * 4</div>"},
		{`**\*\*a\_\\** \<@1> \# b`, `<div><strong>**a_\</strong> &lt;@1&gt; # b</div>`},
		{"`**a**` b", "<div><code>**a**</code> b</div>"},
		{"a\n```go\n# b\n- c\n```", "<div>a\n<pre># b\n- c</pre></div>"},
		{"# a\nb\n-# c", "<h2>a</h2><div>b\n</div><small>c</small>"},
		{"> a\n> b\nc", "<blockquote><div>a\nb\n</div></blockquote><div>c</div>"},
		{"- a\n- b\n3. c", `<ul><li class="">a</li><li class="">b</li></ul><ol start="3"><li class="">c</li></ol>`},
		{"<img src=x onerror=y> [a](javascript:b)", "<div>&lt;img src=x onerror=y&gt; [a](javascript:b)</div>"},
		{"<@1>", `<div><span class="mention">@unknown</span></div>`},
	}
	canned := map[string]string{
		"time":  says("<t:1000000000:D>"),
		"few":   says(strings.Repeat("<:t2:1>", 29) + "\n🎲"),
		"many":  says(strings.Repeat("<:t2:1>", 31)),
		"mixed": says("<:t2:1> wins"),
	}
	for i, c := range cases {
		canned[fmt.Sprint(i)] = says(c[0])
	}
	b := open(t, time.Minute, canned)
	for i, c := range cases {
		b.Command(fmt.Sprint("/say what:", i))
		if got := b.Eval(`document.querySelector("article:last-child .content").innerHTML`); got != c[1] {
			t.Errorf("%q became\n%s, want\n%s", c[0], got, c[1])
		}
	}
	for what, want := range map[string]string{"few": "48px", "many": "22px", "mixed": "22px"} {
		b.Command("/say what:" + what)
		if got := b.Eval(`getComputedStyle(document.querySelector("article:last-child img.emoji")).width`); got != want {
			t.Errorf("%s emojis are %s wide, want %s", what, got, want)
		}
	}
	b.Command("/say what:time")
	b.Await(chattest.Last+" time", "2001")
}

func TestEmbedsFilesAndSelects(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 7, 7))); err != nil {
		t.Fatal(err)
	}
	b := open(t, time.Minute, map[string]string{
		"hello": withFile(`{"type":4,"data":{"attachments":[{"id":"0","description":"A grey square"}],"embeds":[{"color":255,"author":{"name":"**A**"},"footer":{"text":"F"},
			"image":{"url":"attachment://p.png"},"fields":[{"name":"N","value":"V","inline":true},{"name":"M","value":"W","inline":true}]}]}}`,
			"p.png", picture.String()),
		"file":  withFile(`{"type":4,"data":{}}`, "data.json", "{}"),
		"slow":  `{"type":5,"data":{"flags":64}}`,
		"menu":  `{"type":4,"data":{"components":[{"type":1,"components":[{"type":8,"custom_id":"where","max_values":2}]}]}}`,
		"where": `{"type":7,"data":{"content":"VALUES"}}`,
	})
	b.Click(".welcome .starter", "")
	b.Await(".embed .author", "**A**")
	b.Await(".embed dl", "NVMW")
	b.Await(`.embed .picture[alt="A grey square"]`, "")
	b.AwaitTrue(`document.querySelector(".embed .picture").naturalWidth === 7`)
	b.AwaitTrue(`getComputedStyle(document.querySelector(".embed")).borderLeftColor === "rgb(0, 0, 255)"`)

	b.Command("/say what:file")
	b.Await(`a[download="data.json"]`, "data.json")

	b.Command("/say what:slow")
	b.Await(".private .thinking", "is thinking")
	b.Click(".private button", "Dismiss")
	b.AwaitGone(".private")

	b.Command("/say what:menu")
	b.Click(".select", "")
	b.Keys(kb.Enter + kb.ArrowDown + kb.Enter)
	b.Click("#menu .button", "Apply")
	b.Await(chattest.Last+" .content", "#general #games")
	b.Await(".select:focus", "#general, #games")
}

func TestCompletionByKeyboard(t *testing.T) {
	b := open(t, time.Minute, nil)
	for _, step := range [][2]string{
		{"/s" + kb.Tab, "/say "},
		{kb.Enter, "/say what:"},
		{"two words m" + kb.Tab, "/say what:two words mood:"},
		{"very " + kb.Enter, "/say what:two words mood:very glad "},
		{kb.Tab + kb.ArrowDown + kb.Enter, "/say what:two words mood:very glad to:@Bashir "},
	} {
		b.Keys(step[0])
		if got := b.Eval(`document.getElementById("slash").value`); got != step[1] {
			t.Fatalf("after %q the box holds %q, want %q", step[0], got, step[1])
		}
	}
	b.Await("#hint", "Repeat a canned message")
	b.Keys("mood:sad" + kb.Enter)
	b.Await("#problem", "mood is given twice")
}

func TestFocusSurvivesEditsAndSilenceIsShown(t *testing.T) {
	const rows = `"components":[{"type":1,"components":[%s{"type":2,"style":1,"custom_id":"edit","label":"Edit"}]}]`
	b := open(t, 5*time.Second, map[string]string{
		"hello": `{"type":4,"data":{` + fmt.Sprintf(rows, "") + `}}`,
		"edit":  `{"type":7,"data":{"content":"edited",` + fmt.Sprintf(rows, `{"type":2,"style":1,"custom_id":"void","label":"Void"},`) + `}}`,
	})
	b.Click("#starter", "")
	b.Click(".button", "Edit")
	b.Await(".content", "edited")
	b.Await(".button:focus", "Edit")

	b.Click(".button", "Void")
	b.Await("article .failure", "This interaction failed")
}

func TestSuggestionsFromTheBotAndTheServer(t *testing.T) {
	b := open(t, time.Minute, map[string]string{
		"":     `{"type":8,"data":{"choices":[]}}`,
		"york": `{"type":8,"data":{"choices":[{"name":"New York (UTC−5)","value":"America/New_York"}]}}`,
	})
	b.SetLocale("de")
	b.Keys("/z")
	b.Await("#suggestions li", "Zone wählen")
	b.Keys(kb.Tab + "name:york")
	b.Await("#suggestions li", "New York (UTC−5)")
	b.Keys(kb.Enter + "role:cha" + kb.Enter + "channel:gam" + kb.Enter + "span:" + kb.Enter)
	const want = "/zone name:America/New_York role:@Champion channel:#games span:Woche "
	if got := b.Eval(`document.getElementById("slash").value`); got != want {
		t.Errorf("the box holds %q, want %q", got, want)
	}
}

func TestAPostOfTheBotsOnANewDay(t *testing.T) {
	b, s := chattest.Launch(t), newStage(t, time.Minute, map[string]string{"theme": `{"type":7,"data":{"content":"chosen"}}`})
	b.Open(s.url)
	v := s.view("")
	champion := v.Roles[slices.IndexFunc(v.Roles, func(r role) bool { return r.Name == "Champion" })]
	s.asBot("POST", "/channels/"+v.Place+"/messages", fmt.Sprintf(`{"content":"<@&%s> <t:%d:R>","components":[
		{"type":1,"components":[{"type":2,"style":5,"label":"Allow","url":"https://example.com/allow"}]},
		{"type":1,"components":[{"type":8,"custom_id":"where","max_values":2,"default_values":[{"id":"%s","type":"channel"}]}]},
		{"type":1,"components":[{"type":3,"custom_id":"theme","options":[{"label":"Tiles","value":"a","default":true},{"label":"Text","value":"b"}]}]}]}`,
		champion.ID, time.Now().Add(75*time.Hour).Unix(), v.Places[1].ID))
	b.Await(".content", "@Champion in 3 days")
	b.Await(`a.button[href="https://example.com/allow"]`, "Allow")
	if header := b.Eval(`document.querySelector("article header").innerText`); strings.Contains(header, "undefined") {
		t.Errorf("a post is headed %q", header)
	}

	b.NextDay()
	b.Await(".content", "in 2 days")
	b.SetLocale("fr")
	b.Await(".content", "dans 2 jours")
	b.SetServerLocale("ja")
	if other := s.view("member=" + v.Members[1].ID.String()); other.Locale != "en-US" || other.ServerLocale != "ja" || s.sim.Ahead() != 24*time.Hour {
		t.Errorf("another member has %s in a server of %s, %s ahead", other.Locale, other.ServerLocale, s.sim.Ahead())
	}

	b.Click(".select", "#games")
	b.Await(`.entry[aria-pressed="true"]`, "#games")
	b.Keys(kb.Escape)
	b.Click(".select", "Tiles")
	b.Click(".entry", "Text")
	b.Await(".content", "chosen")

	s.asBot("PUT", fmt.Sprintf("/guilds/%s/members/%s/roles/%s", v.Roles[0].ID, v.Members[2].ID, champion.ID), "")
	b.Await("#members button", "ChloeChampion")
}

// Monospace is wider than any font that the page may fall back on.
func TestThePageFitsAPhoneInAnyFont(t *testing.T) {
	block := "```\\n" + strings.Repeat("8", 32) + "\\n```"
	b := open(t, time.Minute, map[string]string{
		"hello": `{"type":4,"data":{"content":"` + block + `","embeds":[{"description":"` + block + `"}]}}`,
	})
	b.Resize(360, 740, 1, "light")
	b.Eval(`document.documentElement.style.fontFamily = "monospace"`)
	for _, place := range []string{"general", "twenty48"} {
		b.Visit(place)
		b.Click("#starter", "")
		b.Await(".embed pre", "8")
		overflowing := b.Eval(`[...document.querySelectorAll("html, .sidebar, .topbar, .scroller, pre")]
			.filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.className || node.tagName)`)
		if overflowing != "" {
			t.Errorf("in %s these overflow: %s", place, overflowing)
		}
	}
}

func TestMentionsAndSpoilers(t *testing.T) {
	b, s := chattest.Launch(t), newStage(t, time.Minute, nil)
	b.Open(s.url)
	v := s.view("")
	s.asBot("POST", "/channels/"+v.Place+"/messages", fmt.Sprintf(`{"content":"</say:%s> </say:1> ||**left** wins||"}`, v.Commands[0].ID))
	b.Await(".content", "/say </say:1>")
	b.Click("button.mention", "/say")
	b.AwaitTrue(`document.getElementById("slash").value === "/say "`)

	const readable = `document.querySelector(".spoiler strong").checkVisibility({ visibilityProperty: true })`
	b.Keys(kb.Escape)
	b.AwaitTrue("!" + readable)
	b.Click(".spoiler", "")
	b.AwaitTrue(readable)
}

func TestUserCommandsModalsAndRoleSelectsOnAPhone(t *testing.T) {
	b := open(t, time.Minute, map[string]string{
		"hello": `{"type":4,"data":{"components":[{"type":1,"components":[{"type":2,"style":1,"custom_id":"ask","label":"Zone"}]},
			{"type":1,"components":[{"type":6,"custom_id":"role","min_values":0}]}]}}`,
		"ask": `{"type":9,"data":{"custom_id":"zone","title":"Time zone","components":[
			{"type":1,"components":[{"type":4,"style":1,"custom_id":"city","label":"City"}]}]}}`,
		"zone": `{"type":7,"data":{"content":"It is TYPED"}}`,
		"role": `{"type":7,"data":{"content":"role chosen"}}`,
	})
	b.Resize(360, 640, 1, "light")
	b.Click("#starter", "")
	for _, keys := range []string{kb.Escape, "Lima" + kb.Enter} {
		b.Click(".button", "Zone")
		b.Await("#modal[open]", "City")
		b.Keys(keys)
		b.AwaitGone("#modal[open]")
	}
	b.Await(".content", "It is Lima")

	b.Click(".select", "")
	b.Click(".entry", "@twenty48")
	b.Click(".entry", "@Champion")
	b.Click("#menu .button", "Apply")
	b.Await(".content", "role chosen")

	b.RightClick("#members button", "Chloe")
	b.Click(".entry", "Greet")
	b.Await(chattest.Last, "Hello @Chloe")

	b.Visit("welcome")
	b.Click(".welcome button", "Add the bot")
	b.Await(".welcome", "Nothing here yet")
}
