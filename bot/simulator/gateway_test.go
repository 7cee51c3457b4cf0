package simulator

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"twenty48/engine/expect"
)

// peer is the bot's end of a gateway connection.
type peer struct {
	rig      *rig
	conn     *websocket.Conn
	session  string
	sequence int
}

func (r *rig) dial() *peer {
	conn, resp, err := new(websocket.Dialer).DialContext(r.ctx, r.gatewayURL()+"/?v=9&encoding=json", nil)
	if err != nil {
		r.t.Fatal(err)
	}
	resp.Body.Close()
	r.t.Cleanup(func() { conn.Close() })
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	return &peer{rig: r, conn: conn}
}

func (p *peer) send(op int, data string) *peer {
	expect.Equal(p.rig.t, "write", p.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op":%d,"d":%s}`, op, data)), nil)
	return p
}

// expect reads a frame, which must have that opcode and event name, and returns its data.
func (p *peer) expect(op int, name string) string {
	p.rig.t.Helper()
	var frame struct {
		Op, S int
		T     string
		D     json.RawMessage
	}
	if err := p.conn.ReadJSON(&frame); err != nil || frame.Op != op || frame.T != name {
		p.rig.t.Fatalf("got op %d %s (%v), want op %d %s", frame.Op, frame.T, err, op, name)
	}
	p.sequence = max(p.sequence, frame.S)
	return string(frame.D)
}

func (p *peer) expectClose(code int) {
	p.rig.t.Helper()
	if _, frame, err := p.conn.ReadMessage(); !websocket.IsCloseError(err, code) {
		p.rig.t.Fatalf("got %s (%v), want close %d", frame, err, code)
	}
}

func (r *rig) identify(fields string) *peer {
	p := r.dial()
	p.expect(opHello, "")
	return p.send(opIdentify, fmt.Sprintf(`{"token":"Bot %s",%s}`, r.Token(), fields))
}

func (r *rig) connect(fields string) *peer {
	r.t.Helper()
	p := r.identify(fields)
	var ready credentials
	expect.Equal(r.t, "decoding", json.Unmarshal([]byte(p.expect(0, "READY")), &ready), nil)
	p.session = ready.SessionID
	return p
}

func (p *peer) resume() *peer {
	next := p.rig.dial()
	next.session, next.sequence = p.session, p.sequence
	next.expect(opHello, "")
	return next.send(opResume, fmt.Sprintf(`{"token":%q,"session_id":%q,"seq":%d}`, p.rig.Token(), p.session, p.sequence))
}

func TestServersComeAndGo(t *testing.T) {
	r := newRig(t, Config{})
	p := r.connect(`"intents":1`)
	expect.Contains(t, p.expect(0, "GUILD_CREATE"), r.server.ID.String())
	expect.Equal(t, "ready", r.WaitReady(r.ctx), nil)
	p.send(opHeartbeat, "2").expect(opHeartbeatAck, "")

	r.server.SetUnavailable(true)
	expect.Contains(t, p.expect(0, "GUILD_DELETE"), `"unavailable":true`)
	r.server.SetUnavailable(false)
	p.expect(0, "GUILD_CREATE")
	r.server.RemoveBot()
	expect.Equal(t, "removal", p.expect(0, "GUILD_DELETE"), fmt.Sprintf(`{"id":"%s"}`, r.server.ID))
	r.broke()
}

func TestReactionsFollowIntents(t *testing.T) {
	r := newRig(t, Config{})
	dm := r.ada.User.In(r.ada.User.DM())
	board, dmBoard := r.board(), r.postFor(dm, testBoard)
	p := r.connect(`"intents":1024`)

	must(dm.React(dmBoard, "⬅️"))
	r.call("PUT", arrowPath(board), "").is(204, 0)
	expect.Contains(t, p.expect(0, "MESSAGE_REACTION_ADD"), `"user_id":"`+r.bot.ID.String())
	must(r.ada.React(board, "⬅")).Redeliver()
	for range 2 {
		expect.Contains(t, p.expect(0, "MESSAGE_REACTION_ADD"), `{"id":null,"name":"⬅️"}`, `"member":`)
	}
	expect.Equal(t, "reacted", r.Current(board).Reacted(r.ada.User, "⬅️"), true)
	must(r.ada.React(board, "⬅️"))
	expect.Equal(t, "member in a removal", strings.Contains(p.expect(0, "MESSAGE_REACTION_REMOVE"), "member"), false)
	expect.Equal(t, "users left", len(r.Current(board).Reactions[0].Users), 1)
}

func TestAResumeReplaysWhatWasMissed(t *testing.T) {
	for name, upset := range map[string]func(*Gateway){
		"drop":      (*Gateway).Drop,
		"silence":   (*Gateway).Silence,
		"op 7":      (*Gateway).RequestReconnect,
		"op 9":      func(g *Gateway) { g.InvalidateSessions(true) },
		"code 4000": func(g *Gateway) { g.CloseWith(4000) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Config{})
			p := r.connect(`"intents":0`)
			upset(r.Gateway())
			expect.Equal(t, "connected shards", len(r.Gateway().Stats().Shards), 0)
			missed := r.command()

			p = p.resume()
			expect.Contains(t, p.expect(0, "INTERACTION_CREATE"), missed.ID.String())
			p.expect(0, "RESUMED")
			expect.Equal(t, "resumes", r.Gateway().Stats().Resumes, 1)
		})
	}
}

func TestSomeSessionsCannotBeResumed(t *testing.T) {
	for name, upset := range map[string]func(*rig, *peer){
		"op 9":      func(r *rig, _ *peer) { r.Gateway().InvalidateSessions(false) },
		"code 4009": func(r *rig, _ *peer) { r.Gateway().CloseWith(4009) },
		"normal closure": func(r *rig, p *peer) {
			_ = p.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
			r.await(func() bool { return r.Gateway().Stats().Open == 0 })
		},
		"too far behind": func(r *rig, _ *peer) {
			r.Gateway().Drop()
			for range replayBacklog + 1 {
				r.command()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Config{})
			p := r.connect(`"intents":0`)
			upset(r, p)
			expect.Equal(t, "resumable", p.resume().expect(opInvalidSession, ""), "false")
		})
	}
}

func TestBadIdentifiesAreClosed(t *testing.T) {
	for _, c := range []struct {
		fields       string
		budget, code int
		rule         Rule
	}{
		{`"intents":0,"token":"wrong"`, 0, 4004, BadToken},
		{`"intents":0`, -1, 4004, GatewayMisuse},
		{`"intents":0,"shard":[2,2]`, 0, 4010, GatewayMisuse},
		{`"compress":false`, 0, 4013, GatewayMisuse},
		{`"intents":32768`, 0, 4014, GatewayMisuse},
	} {
		r := newRig(t, Config{IdentifyBudget: c.budget})
		r.identify(c.fields).expectClose(c.code)
		r.broke(c.rule)
	}
}

func TestShardsAreRoutedAndPaced(t *testing.T) {
	r := newRig(t, Config{MaxConcurrency: 2, IdentifyWindow: time.Hour})
	peers := []*peer{r.connect(`"intents":0,"shard":[0,2]`), r.connect(`"intents":0,"shard":[1,2]`)}
	expect.Equal(t, "ready", r.WaitReady(r.ctx), nil)
	other := r.AddServer("Other")
	other.Join(r.ada.User, Membership{})
	for shard, channel := range []*Channel{r.ada.Channel, other.AddChannel("general")} {
		in := must(r.ada.User.In(channel).Run("/2048 play"))
		expect.Contains(t, peers[shard].expect(0, "INTERACTION_CREATE"), in.ID.String())
	}
	direct := must(r.ada.User.In(r.ada.User.DM()).Run("/2048 play"))
	expect.Contains(t, peers[0].expect(0, "INTERACTION_CREATE"), direct.ID.String())
	r.broke()

	r.identify(`"intents":0,"shard":[2,4]`).expect(opInvalidSession, "")
	r.broke(GatewayMisuse)
}

func TestSpoiledHandshakes(t *testing.T) {
	r := newRig(t, Config{})
	r.Gateway().SpoilHandshakes(Handshake{Reconnect: true}, Handshake{CloseCode: 4004}, Handshake{NoReady: true}, Handshake{NoHello: true})
	r.identify(`"intents":0`).expect(opReconnect, "")
	r.identify(`"intents":0`).expectClose(4004)
	hung := []*peer{r.identify(`"intents":0`), r.dial()}
	r.await(func() bool { stats := r.Gateway().Stats(); return stats.Dials == 4 && stats.Identifies == 3 })

	r.Gateway().CloseWith(4000)
	for _, p := range hung {
		p.expectClose(4000)
	}
	r.connect(`"intents":0`)
	r.broke()
}

// BenchmarkClick includes the test's own WebSocket and HTTP clients.
func BenchmarkClick(b *testing.B) {
	r := newRig(b, Config{Lean: true, NoRateLimits: true})
	board := r.board()
	p := r.connect(`"intents":0`)
	b.ReportAllocs()
	for b.Loop() {
		click := must(r.ada.Click(board, "⬅️"))
		if _, _, err := p.conn.NextReader(); err != nil {
			b.Fatal(err)
		}
		expect.Equal(b, "status", r.answer(click, UpdateMessage, testBoard).status, 204)
	}
}
